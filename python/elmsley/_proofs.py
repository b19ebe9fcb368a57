"""What is true of all the runs of a trick, or of a sample of them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Any, Literal

from . import _html
from ._values import Frozen, Result, Value, brief, fraction, optional_fraction, value


@dataclass(frozen=True, repr=False, eq=False)
class Report(Mapping[Value, Fraction]):
    """The share of each value of a `report`. If `is_sampled`, they are the shares in a sample, and prove nothing."""

    label: str
    is_sampled: bool
    mean: Fraction | None
    """For an exact report of numbers."""
    _shares: dict[Value, Fraction]
    _chart: Any

    def __getitem__(self, key: Value) -> Fraction:
        return self._shares[key]

    def __iter__(self) -> Iterator[Value]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    def __repr__(self) -> str:
        shown = [f"{brief(key)}: {brief(share)}" for key, share in islice(self._shares.items(), 20)]
        return f"Report({self.label!r}, {{{', '.join(shown)}{', …' if len(self) > len(shown) else ''}}})"

    def _repr_html_(self) -> str:
        return _html.chart(self._chart)


@dataclass(frozen=True, repr=False)
class Counterexample(Result):
    """A run that fails. `Trick.play(replay=counterexample.replay)` plays it again."""

    line: int
    message: str
    found: Mapping[str, str]
    """Each part of the false claim, and what it turned out to be."""
    story: tuple[tuple[int, str], ...] = field(repr=False)
    """Each shuffle, choice and word, with its line."""
    replay: str = field(repr=False)
    """The text of a replay file."""
    other: "Counterexample | None"
    """For `determines`: a run that looks the same, and has another secret."""
    _source: str = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        told = _html.story(self.story) + _html.paragraphs(f"Line {self.line}: {self.message}.")
        return told + _html.run(self._source, self.replay) + (self.other._repr_html_() if self.other else "")


@dataclass(frozen=True, repr=False)
class Estimate(Result):
    """What sampling found. `mean` is the share of runs that worked, and `low` to `high` its 95% interval."""

    runs: int
    mean: float | None
    low: float | None
    high: float | None
    seed: int


@dataclass(frozen=True, repr=False)
class Proof(Result):
    """Whether a trick works, and how often. It prints as the command's sentences."""

    verdict: Literal["holds", "fails", "unknown"]
    probability: Fraction | None
    """How often it works, among the runs that `assume` keeps."""
    reports: Mapping[str, Report]
    counterexample: Counterexample | None
    estimate: Estimate | None
    unfinished: str | None
    """Why not every run was followed to its end."""
    dropped: Fraction | None = field(repr=False)
    """The share of runs that `assume` left out."""
    endless: Fraction | None = field(repr=False)
    """The probability of never ending."""
    peeks: tuple[int, ...]
    """The lines on which the performer reads what they cannot know."""
    _sentences: tuple[str, ...] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(self._sentences)

    def _repr_html_(self) -> str:
        parts: list[Report | Counterexample] = [
            *self.reports.values(),
            *([self.counterexample] if self.counterexample else []),
        ]
        return _html.paragraphs(self._sentences[0], self._sentences[1:]) + "".join(part._repr_html_() for part in parts)


def proof_from(sent: Any, shares: Any, source: str) -> Proof:
    charts = {chart["label"]: chart for chart in sent["charts"]}
    sample = sent["estimate"]
    return Proof(
        verdict=sent["verdict"],
        probability=optional_fraction(sent["probability"]),
        reports=Frozen({label: _report(values, charts[label]) for label, values in shares}),
        counterexample=_counterexample(sent["counterexample"], source),
        estimate=sample
        and Estimate(int(sample["runs"]), sample["mean"], sample["low"], sample["high"], int(sample["seed"])),
        unfinished=sent["unfinished"] and sent["unfinished"]["message"],
        dropped=optional_fraction(sent["dropped"]),
        endless=optional_fraction(sent["endless"]),
        peeks=tuple(sent.get("peeks") or ()),
        _sentences=(sent["headline"], *sent["details"]),
    )


def _report(values: Any, chart: Any) -> Report:
    shares: dict[Value, Fraction] = {}
    for sent, share in values:
        # Python takes 1 and true for one key.
        key = value(sent)
        shares[key] = shares[key] + fraction(share) if key in shares else fraction(share)
    return Report(chart["label"], chart["is_sampled"], optional_fraction(chart["exact_mean"]), shares, chart)


def _counterexample(sent: Any, source: str) -> Counterexample | None:
    if sent is None:
        return None
    return Counterexample(
        line=sent["line"],
        message=sent["message"],
        found=Frozen({exhibit["expression"]: exhibit["value"] for exhibit in sent["found"]}),
        story=tuple((beat["line"], beat["text"]) for beat in sent["story"]),
        replay=json.dumps(sent["replay"]),
        other=_counterexample(sent.get("other"), source),
        _source=source,
    )
