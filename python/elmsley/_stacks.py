"""Procedures as permutations, decks, and the ways from one order to another.

A program is its text or a `Trick`. `n` gives it numbered cards, `deck` any others, and `params` sets its `param`s.
Positions count from 1 at the top, and from -1 at the bottom.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _html
from ._calls import MIB, SECONDS, Error, ask
from ._tricks import Trick, written
from ._values import Cards, Frozen, Result, Setting, cards, counts, digits, whole


@dataclass(frozen=True, repr=False)
class Order(Result):
    """How many rounds restore a deck of `n` cards."""

    order: int
    n: int
    cycle_type: Mapping[int, int]
    """How many cycles there are of each length."""
    factors: Mapping[int, int] = field(repr=False)
    """The power of each prime in the order."""
    parity: Literal["even", "odd"]
    cycles: tuple[tuple[int, ...], ...] | None = field(repr=False)
    """The positions on each cycle, if they were asked for."""
    _sentence: str = field(repr=False, compare=False)
    _written: Any = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return _html.paragraphs(self._sentence + ".") + _html.pictures("draw_order", self._written)


def order(
    program: str | Trick,
    *,
    n: int | None = None,
    deck: Cards | None = None,
    params: Mapping[str, Setting] | None = None,
    cycles: bool = False,
    time_limit: float = SECONDS,
    memory_limit: int = MIB,
) -> Order:
    """How many repeats of the program restore the deck."""
    trick = written(program, n, deck, params)
    sent, sentence = ask("order", {"trick": trick, "cycles": bool(cycles)}, "<program>", time_limit, memory_limit)
    return Order(
        order=whole(sent["order"]),
        n=int(sent["n"]),
        cycle_type=counts(sent["cycle_type"]),
        factors=counts(sent["factors"]),
        parity=sent["parity"],
        cycles=tuple(map(tuple, sent["cycles"])) if cycles else None,
        _sentence=sentence,
        _written=trick,
    )


@dataclass(frozen=True, repr=False)
class Journey(Result):
    """Where one card starts and ends, and whether it is then face up, where that is known."""

    start: int
    end: int
    turned: bool | None


def track(
    program: str | Trick,
    *,
    start: int | None = None,
    end: int | None = None,
    times: int = 1,
    n: int | None = None,
    deck: Cards | None = None,
    params: Mapping[str, Setting] | None = None,
    time_limit: float = SECONDS,
    memory_limit: int = MIB,
) -> Journey:
    """Where the card at `start` goes in so many rounds, or where the card at `end` came from."""
    if (start is None) == (end is None):
        raise Error("give either start or end")
    request = {
        "trick": written(program, n, deck, params),
        "position": end if start is None else start,
        "backwards": start is None,
        "times": digits(times),
    }
    sent, _ = ask("track", request, "<program>", time_limit, memory_limit)
    return Journey(int(sent["from"]), int(sent["to"]), sent["turned"])


@dataclass(frozen=True, repr=False)
class Group(Result):
    """How many orders some moves can reach, and whether they can do what was asked about."""

    order: int
    n: int
    factors: Mapping[int, int] = field(repr=False)
    contains: bool | None


def group(
    *moves: str | Trick,
    n: int | None = None,
    deck: Cards | None = None,
    contains: str | Trick | None = None,
    time_limit: float = SECONDS,
    memory_limit: int = MIB,
) -> Group:
    """The group that the moves generate."""
    asked = None if contains is None else written(contains, n, deck)
    request = {"moves": [written(move, n, deck) for move in moves], "contains": asked}
    sent, _ = ask("group", request, "<program>", time_limit, memory_limit)
    return Group(whole(sent["order"]), int(sent["n"]), counts(sent["factors"]), sent["contains"])


@dataclass(frozen=True, repr=False)
class Deck(Result):
    """A deck, and what is right and wrong with it. It prints as the command's sentences."""

    cards: tuple[str, ...]
    name: str | None
    """The known stack that it is."""
    missing: tuple[str, ...]
    duplicates: Mapping[str, tuple[int, ...]]
    """The positions of each card that repeats."""
    notes: tuple[str, ...]
    """What was decided in reading it."""
    _summary: str = field(repr=False, compare=False)
    _request: Any = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._summary

    def write(self, format: Literal["text", "csv", "json", "svf"] = "text") -> str:
        """The text of a deck file."""
        return str(ask("write_deck", self._request | {"format": format})[0]["text"])


def deck(given: Cards, /, *, letters: Literal["english", "spanish"] = "english") -> Deck:
    """Reads and checks a deck: a stack's name, the cards, or the `Path` of a file."""
    request = {"cards": cards(given), "letters": letters}
    sent, _ = ask("deck", request)
    return Deck(
        cards=tuple(sent["cards"]),
        name=sent["name"],
        missing=tuple(sent["missing"]),
        duplicates=Frozen({twice["card"]: tuple(twice["positions"]) for twice in sent["duplicates"]}),
        notes=tuple(sent["notes"]),
        _summary=sent["summary"],
        _request=request,
    )


@dataclass(frozen=True, repr=False)
class Stack(Result):
    """The order to start from, and the positions in it that the wanted cards take."""

    deck: tuple[str, ...]
    positions: tuple[int, ...]


def stack(
    program: str | Trick,
    want: Cards,
    *,
    n: int | None = None,
    deck: Cards | None = None,
    params: Mapping[str, Setting] | None = None,
    time_limit: float = SECONDS,
    memory_limit: int = MIB,
) -> Stack:
    """Works backwards to the order that the program turns into `want`, in which `?` is any card."""
    request = {"trick": written(program, n, deck, params), "want": cards(want)}
    sent, _ = ask("stack", request, "<program>", time_limit, memory_limit)
    return Stack(tuple(sent["deck"]), tuple(sent["set"]))


@dataclass(frozen=True, repr=False)
class Route(Result):
    """The fewest moves from here to there. It prints as the command's sentences."""

    verdict: Literal["found", "impossible", "unknown"]
    moves: tuple[str, ...] | None
    _summary: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._summary


def find(
    *,
    start: int | str | None = None,
    end: int | str | None = None,
    want: Cards | None = None,
    using: str | Iterable[str] = "faro out, faro in",
    n: int | None = None,
    deck: Cards | None = None,
    max_moves: int | None = None,
    time_limit: float = SECONDS,
    memory_limit: int = MIB,
) -> Route:
    """The fewest moves that take one card from `start` to `end`, or the deck to the order `want`."""
    if want is not None and start is None and end is None:
        goal = {"want": cards(want)}
    elif want is None and start is not None and end is not None:
        goal = {"from": str(start), "to": str(end)}
    else:
        raise Error("give either start and end, or want")
    moves = using if isinstance(using, str) else ", ".join(using)
    request = {"deck": written("", n, deck).get("deck", ""), "using": moves, "goal": goal, "max_moves": max_moves}
    sent, _ = ask("find", request, "<program>", time_limit, memory_limit)
    return Route(sent["verdict"], None if sent["moves"] is None else tuple(sent["moves"]), sent["summary"])
