"""Asking the engine, and what it can refuse."""

import json
import operator
import os
from typing import Any

from . import _native

SECONDS = 60.0
MIB = 2048
_LARGEST_FILE = 64 << 20


class Error(Exception):
    """Bad input. It prints as the command prints it.

    `message` is the cause alone, `line` is where it lies, counted from 1, and `hint` says what to do.
    """

    def __init__(self, text: str, message: str | None = None, line: int | None = None, hint: str | None = None) -> None:
        super().__init__(text)
        self.message = message or text
        self.line = line
        self.hint = hint


class Unfinished(Error):
    """The work was stopped by a limit before it had anything to give."""


def ask(
    kind: str, request: object, name: str = "<program>", time_limit: float = SECONDS, memory_limit: int = MIB
) -> tuple[Any, Any]:
    """The service's reply, and whatever Python is sent besides."""
    if not time_limit > 0:
        raise Error("time_limit is a number of seconds above 0")
    if operator.index(memory_limit) < 1:
        raise Error("memory_limit is a number of MiB, at least 1")
    name = name.encode(errors="replace").decode()
    answer = json.loads(_native.ask(json.dumps({kind: request}), name, time_limit, min(memory_limit, 1 << 40)))
    if "reply" in answer:
        return answer["reply"], answer["extra"]
    error = answer["error"]
    raise (Unfinished if answer["is_unfinished"] else Error)(
        answer["text"], error["message"], error["line"], error["hint"]
    )


def read(path: str | os.PathLike[str]) -> str:
    """A file's text, in whatever encoding it was saved."""
    with open(path, "rb") as file:
        contents = file.read(_LARGEST_FILE + 1)
    try:
        if len(contents) > _LARGEST_FILE:
            raise ValueError(f"it is larger than {_LARGEST_FILE >> 20} MiB")
        return _native.decode(contents)
    except ValueError as cause:
        raise Error(f"cannot read {os.fspath(path)}: {cause}") from None
