"""Values on their way between Python and the engine."""

import dataclasses
import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias, TypeVar

from . import _native
from ._calls import read

Value: TypeAlias = int | bool | str | tuple["Value", ...]
"""A value of the trick language. A card, a suit and a colour are strings such as `"AS"`."""
Setting: TypeAlias = int | bool | str | Sequence["Setting"]
Cards: TypeAlias = str | os.PathLike[str] | Iterable[str | int]
"""A stack's name, cards in any notation that `elmsley deck` reads, a list of cards, or the path of a deck file."""

_LONGEST_SHOWN = 100
_Key = TypeVar("_Key")
_Item = TypeVar("_Item")


def whole(digits: str | int) -> int:
    # `int` and `str` refuse numbers of more than a few thousand digits, and `Decimal` does not.
    return int(digits) if isinstance(digits, int) or len(digits) < 600 else int(Decimal(digits))


def digits(number: int) -> str:
    return format(Decimal(operator.index(number)), "f")


def fraction(text: str) -> Fraction:
    return Fraction(*map(whole, text.split("/")))


def optional_fraction(text: str | None) -> Fraction | None:
    return None if text is None else fraction(text)


def value(sent: Any) -> Value:
    return tuple(map(value, sent)) if isinstance(sent, list) else sent


def setting(given: Setting, is_item: bool = False) -> str:
    """As it would be typed after `--set name=`."""
    if isinstance(given, bool):
        return "true" if given else "false"
    if isinstance(given, str):
        if not is_item or _native.is_literal(given):
            return given
        return '"' + given.translate({ord(mark): "\\" + mark for mark in '\\"{}'}).replace("\n", "\\n") + '"'
    if isinstance(given, Sequence):
        return "[" + ", ".join(setting(item, is_item=True) for item in given) + "]"
    return digits(given)


def cards(given: Cards) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, os.PathLike):
        return read(given)
    # A lone number would be read as the size of a deck.
    return "".join(f"{card},\n" for card in given)


class Frozen(dict[_Key, _Item]):
    """A mapping that cannot be changed. Unlike a `MappingProxyType`, it can be pickled and prints plainly."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("results are read-only")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (dict(self),)


def counts(sent: Mapping[str, str | int]) -> Mapping[int, int]:
    return Frozen({int(key): int(count) for key, count in sent.items()})


def brief(shown: object) -> str:
    """Like `repr`, but of any number, and never long."""
    if isinstance(shown, Fraction):
        return f"Fraction({brief(shown.numerator)}, {brief(shown.denominator)})"
    text = digits(shown) if type(shown) is int else repr(shown)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:60]}…{text[-20:]}"


class Result:
    """Prints the fields that are not hidden and hold something."""

    __slots__ = ()

    def __repr__(self) -> str:
        fields = dataclasses.fields(self)  # type: ignore[arg-type]
        shown = ((field.name, getattr(self, field.name)) for field in fields if field.repr)
        parts = (f"{name}={brief(item)}" for name, item in shown if item is not None and item not in ((), {}))
        return f"{type(self).__name__}({', '.join(parts)})"
