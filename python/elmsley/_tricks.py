"""Tricks: proving, playing, explaining and inventing them."""

import json
import os
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from . import _html, _native
from ._calls import MIB, SECONDS, Error, ask, read
from ._proofs import Proof, proof_from
from ._values import (
    Cards,
    Frozen,
    Result,
    Setting,
    Value,
    brief,
    cards,
    digits,
    optional_fraction,
    setting,
    value,
    whole,
)


def catalogue() -> tuple[str, ...]:
    """The names of the tricks that come with Elmsley."""
    return tuple(name for name, _ in _native.catalogue())


def written(
    program: "str | Trick", n: int | None, deck: Cards | None, params: Mapping[str, Setting] | None = None
) -> dict[str, Any]:
    """A program and its settings, as the service takes them."""
    if n is not None and deck is not None:
        raise Error("give either n or deck, not both")
    if not isinstance(program, str | Trick):
        raise TypeError(f"a program is a str or a Trick, not {type(program).__name__}")
    trick: dict[str, Any] = {"source": program} if isinstance(program, str) else dict(program._written)
    if n is not None:
        if not 0 < n < 2**63:
            raise Error("n is a number of cards, from 1 to 2^63 - 1")
        trick["deck"] = digits(n)
    elif deck is not None:
        trick["deck"] = cards(deck)
    if params:
        trick["set"] = trick.get("set", {}) | {name: setting(given) for name, given in params.items()}
    return trick


class Trick:
    """A program in the trick language, checked and ready to play or prove.

    `n` gives it numbered cards, and `deck` any others. Wherever there is a `time_limit` it is in seconds, and a
    `memory_limit` is in MiB.
    """

    __slots__ = ("_checked", "_name", "_written")

    def __init__(self, text: str, *, n: int | None = None, deck: Cards | None = None) -> None:
        self._check(written(text, n, deck), "<program>")

    def _check(self, trick: dict[str, Any], name: str) -> "Trick":
        self._written, self._name = trick, name
        self._checked, _ = ask("check", trick, name)
        return self

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, n: int | None = None, deck: Cards | None = None) -> "Trick":
        """Reads a `.trick` file. The settings that are saved in it apply."""
        return cls.__new__(cls)._check(written(read(path), n, deck), os.fspath(path))

    @classmethod
    def from_catalogue(cls, name: str) -> "Trick":
        """One of the tricks that `catalogue()` names."""
        text = dict(_native.catalogue()).get(name)
        if text is None:
            raise Error(f"the catalogue has no trick called `{name}`", hint="elmsley.catalogue() names them")
        return cls.__new__(cls)._check({"source": text}, name)

    def with_params(self, /, **params: Setting) -> "Trick":
        """The same trick with other values for its `param`s. A string is read as `--set` reads it."""
        return type(self).__new__(type(self))._check(written(self, None, None, params), self._name)

    @property
    def text(self) -> str:
        """The program."""
        return str(self._written["source"])

    @property
    def params(self) -> Mapping[str, Value]:
        """The value of every `param`, set or not."""
        return Frozen({name: value(sent) for name, sent in self._checked["params"]})

    @property
    def warnings(self) -> tuple[str, ...]:
        """What looks like a slip, though it is allowed."""
        notices = self._checked["warnings"]
        return tuple((f"line {each['line']}: " if each["line"] else "") + each["message"] for each in notices)

    def __repr__(self) -> str:
        params = "".join(f", {name}={brief(given)}" for name, given in self.params.items())
        return f"Trick({brief(self._checked['title'] or self.text)}{params})"

    def prove(self, *, fair: bool = False, time_limit: float = SECONDS, memory_limit: int = MIB) -> Proof:
        """Checks every shuffle and every choice. With `fair`, a run also fails where the performer peeks.

        At a limit the verdict is `"unknown"`, unless a failing run has been found.
        """
        request = {"trick": self._written, "fair": "required" if fair else None}
        return proof_from(*ask("prove", request, self._name, time_limit, memory_limit), self.text)

    def estimate(
        self, runs: int, *, seed: int | None = None, time_limit: float = SECONDS, memory_limit: int = MIB
    ) -> Proof:
        """Plays so many random runs. That is no proof, so the verdict is never `"holds"`."""
        request = {"trick": self._seeded(seed), "samples": runs}
        return proof_from(*ask("prove", request, self._name, time_limit, memory_limit), self.text)

    def play(
        self,
        *,
        seed: int | None = None,
        replay: str | None = None,
        time_limit: float = SECONDS,
        memory_limit: int = MIB,
    ) -> "Run":
        """Plays one run: the one that `elmsley run --seed` plays, the one in the text of a replay, or a new one."""
        request = {"trick": self._seeded(seed), "replay": replay}
        sent, extra = ask("play", request, self._name, time_limit, memory_limit)
        return Run(
            outcome=sent["outcome"],
            failure=sent["failure"] and f"line {sent['failure']['line']}: {sent['failure']['message']}",
            piles=Frozen({name: tuple(pile) for name, pile in sent["piles"].items()}),
            face_up=tuple(sent["face_up"]),
            reports=Frozen({label: value(reported) for label, reported in extra["reports"]}),
            seed=None if sent["seed"] is None else int(sent["seed"]),
            replay=json.dumps(extra["replay"]),
            _source=self.text,
        )

    def _seeded(self, seed: int | None) -> dict[str, Any]:
        return self._written | {"seed": digits(secrets.randbits(32) if seed is None else seed)}

    def explain(
        self, *, watch: str | Iterable[str] = (), time_limit: float = SECONDS, memory_limit: int = MIB
    ) -> "Explanation":
        """Finds why the trick works. `watch` names more expressions to follow through its steps."""
        request = {"trick": self._written, "watch": [watch] if isinstance(watch, str) else list(watch)}
        sent, handout = ask("explain", request, self._name, time_limit, memory_limit)
        return Explanation(
            invariants=tuple(
                Invariant(
                    found["expression"], value(found["value"]), found["first_line"], found["last_line"], found["words"]
                )
                for found in sent["invariants"]
            ),
            remarks=tuple(sent["remarks"]),
            unfinished=sent["unfinished"] and sent["unfinished"]["message"],
            handout=handout,
        )


@dataclass(frozen=True, repr=False)
class Run(Result):
    """How one run ended."""

    outcome: str
    """As `elmsley run --json` has it."""
    failure: str | None
    piles: Mapping[str, tuple[str, ...]]
    """Each pile's cards, top first."""
    face_up: tuple[str, ...]
    reports: Mapping[str, Value]
    seed: int | None
    """`None` if nothing was left to chance."""
    replay: str = field(repr=False)
    """The text of a replay file."""
    _source: str = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        reports = (f"{label}: {reported}" for label, reported in self.reports.items())
        told = _html.paragraphs(f"The run: {self.outcome}.", [*filter(None, [self.failure]), *reports])
        return told + _html.run(self._source, self.replay)


@dataclass(frozen=True, repr=False)
class Invariant(Result):
    """An expression that is proved to have one value, in every run, over these lines."""

    expression: str
    value: Value
    first_line: int
    last_line: int
    words: str = field(repr=False)
    """The same as a sentence, with when it holds."""


@dataclass(frozen=True, repr=False)
class Explanation(Result):
    """Why a trick works."""

    invariants: tuple[Invariant, ...]
    remarks: tuple[str, ...]
    unfinished: str | None
    handout: str = field(repr=False)
    """A whole HTML page, with the steps and the pictures."""

    def _repr_html_(self) -> str:
        return _html.page(self.handout)


@dataclass(frozen=True, repr=False)
class Solution(Result):
    """One way to fill the holes. `Trick(solution.program)` is ready to play."""

    holes: tuple[tuple[int, str], ...]
    """The line of each hole, and what fills it."""
    probability: Fraction | None
    program: str = field(repr=False)


@dataclass(frozen=True, repr=False)
class Invention(Result):
    """The ways to make a trick with holes work. It prints as the command's sentences."""

    verdict: Literal["found", "impossible", "unknown"]
    count: int | None
    """`None` unless it was asked for and finished."""
    solutions: tuple[Solution, ...]
    """Simplest first."""
    _sentences: tuple[str, ...] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(self._sentences)


def invent(
    text: str,
    *,
    count: bool = False,
    most: int | None = None,
    best: bool = False,
    fair: bool = False,
    n: int | None = None,
    params: Mapping[str, Setting] | None = None,
    time_limit: float = SECONDS,
    memory_limit: int = MIB,
) -> Invention:
    """Fills the `??` holes of a program so that it holds, and gives the simplest solution, or at `most` so many.

    `count` also counts them all. `best` gives the filling with the best odds, whether or not one holds.
    """
    request = {"trick": written(text, n, None, params), "count": count, "most": most, "best": best, "fair": fair}
    sent, _ = ask("invent", request, "<program>", time_limit, memory_limit)
    solutions = (
        Solution(
            holes=tuple((hole["line"], hole["text"]) for hole in solution["holes"]),
            probability=optional_fraction(solution["probability"]),
            program=solution["program"],
        )
        for solution in sent["solutions"]
    )
    counted = None if sent["count"] is None else whole(sent["count"])
    return Invention(sent["verdict"], counted, tuple(solutions), (sent["headline"], *sent["details"]))
