"""Whether each set of dice, and each bag, behaved as a fair one would.

The journal cannot tell one physical die from another, so a set is all the dice of one sort at one
station, and a bag is all the draws at one station.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil, erfc, exp, lgamma, log, sqrt
from typing import Any, Literal

from rules.wording import counted
from station.reports.tallying import tallies
from station.store.queries import JournalReader, LikePlays

FALSE_ALARMS = 0.01
"""How often a report on fair dice accuses any of them. It is shared out among the sets."""
LEAST_EXPECTED = 5
"""Below this many of a kind, the chi-squared test is not to be trusted."""
FLAW = 0.5
"""'Looks fair' means that a face or colour off by this much of its share would have shown."""
NOTE = "fairness"
COUNTING_VERSION = 1
"""Grows whenever a release would count the same answers, or name their sets, differently."""

Verdict = Literal["looks fair", "looks unfair", "too few rolls to tell"]


@dataclass
class Sample:
    observed: Counter[str] = field(default_factory=Counter)
    expected: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    bag_variance: float = 0

    @property
    def is_bag(self) -> bool:
        return self.bag_variance > 0


@dataclass(frozen=True)
class SetReport:
    station: str
    what: str
    pieces: int
    needed: int
    """How many pieces it takes before the set can be called fair."""
    p: float | None
    """The chance that a fair set strays this far or further. None if that cannot be said."""
    verdict: Verdict
    reason: str
    bars: tuple[tuple[str, int, float], ...]
    """Each face or colour, how often it came up, and how often it should have."""


class FairnessReport:
    """This run's throws and draws. Each report reads only what has arrived since the last."""

    def __init__(self, note: Mapping[str, Any] | None = None) -> None:
        """It goes on from what `as_note` gave, unless another release counted that differently."""
        self._start_again("")
        if note and note.get("version") == COUNTING_VERSION:
            self._run, self.position = note["run"], note["position"]
            self._left_out.update(note["left_out"])
            for station, what, observed, expected, bag_variance in note["samples"]:
                sample = Sample(Counter(observed), defaultdict(float, expected), bag_variance)
                self._samples[station, what] = sample

    def as_note(self) -> dict[str, Any]:
        return {
            "version": COUNTING_VERSION,
            "run": self._run,
            "position": self.position,
            "left_out": list(self._left_out),
            "samples": [
                [*key, dict(each.observed), dict(each.expected), each.bag_variance]
                for key, each in self._samples.items()
            ],
        }

    def report(self, journal: JournalReader) -> list[SetReport]:
        self._catch_up(journal)
        samples = {key: s for key, s in sorted(self._samples.items()) if s.observed.total()}
        return [_finding(*key, s, FALSE_ALARMS / len(samples)) for key, s in samples.items()]

    def _start_again(self, run: str) -> None:
        self._run, self.position = run, 0
        self._samples: defaultdict[tuple[str, str], Sample] = defaultdict(Sample)
        self._left_out: set[str] = set()

    def _catch_up(self, journal: JournalReader) -> None:
        if (run := journal.current_run()) != self._run:
            self._start_again(run)
        self._run = ""  # If reading fails part of the way, the next report starts again.
        last, undone = journal.last_position(), journal.undone()
        for answered in journal.arrived_answers(self.position, last, run):
            self._count(answered, answered.plays)
        self.position = last
        # A corrected result repeats the throws of the one that it voids.
        for id in undone ^ self._left_out:
            if one := journal.answers_of(id, last, run):
                self._count(one, -1 if id in undone else 1)
                self._left_out ^= {id}
        self._run = run

    def _count(self, answered: LikePlays, weight: int) -> None:
        for answer in answered.answers:
            for seen in tallies(answer.shape, answer.text, *answer.bag, names=answer.names):
                sample = self._samples[answered.station, seen.what]
                sample.bag_variance += weight * seen.bag_variance
                for label, fair in seen.expected.items():
                    sample.observed[label] += weight * seen.observed.get(label, 0)
                    sample.expected[label] += weight * fair


def _finding(station: str, what: str, sample: Sample, alarm_below: float) -> SetReport:
    observed, expected, pieces = sample.observed, sample.expected, sample.observed.total()
    freedom, rarest = len(expected) - 1, min(expected.values())
    if sample.is_bag:
        variance, first = sample.bag_variance, next(iter(expected))
        statistic = (observed[first] - expected[first]) ** 2 / variance
    else:
        variance = rarest * (1 - rarest / pieces)
        statistic = sum((observed[face] - fair) ** 2 / fair for face, fair in expected.items())
    # A flaw adds this much to the statistic, and 11 + 1.5 a degree is seen four times in five.
    flaw_adds = (FLAW * rarest) ** 2 / variance
    needed = ceil(round(pieces * (11 + 1.5 * freedom) / flaw_adds, 6))
    p = chi_squared_tail(statistic, freedom) if rarest >= LEAST_EXPECTED else None
    seen = counted(pieces, "bead") if sample.is_bag else counted(pieces, "die", "dice")
    verdict: Verdict
    if p is not None and p < alarm_below:
        rarity = f"once in {1 / p:,.0f} times" if p > 1e-6 else "less than once in a million times"
        verdict, reason = "looks unfair", f"In {seen}, chance alone strays this far {rarity}."
    elif pieces >= needed:
        verdict, reason = "looks fair", f"In {seen}, nothing strays further than chance does."
    else:
        verdict, reason = "too few rolls to tell", f"{seen} so far. It takes about {needed}."
    bars = tuple((label, observed[label], round(fair, 1)) for label, fair in expected.items())
    return SetReport(station, what, pieces, needed, p, verdict, reason, bars)


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom, which spares a Pi all of SciPy."""
    half = statistic / 2
    powers = [freedom / 2 - step for step in range(1, freedom // 2 + 1)]
    if not half:
        return 1.0
    # By logarithms, since the powers overflow for a die of some hundreds of sides.
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return float(series + (erfc(sqrt(half)) if freedom % 2 else 0))
