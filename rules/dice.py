"""Questions answered by a throw of dice."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

from rules.answers import read_counts
from rules.asks import DiceAsk
from rules.die_kinds import MOST_SIDES
from rules.errors import BadInput, BrokenRules
from rules.phrases import _, plural
from rules.pieces import HIT_FACE, PANIC_FACE, ROLES, Group, Tally, dice_in
from rules.questions import Chances, Question

MOST_DICE = 60


@dataclass(slots=True)
class Dice(Question[int]):
    """The total of a throw. Totals outside `allowed` are thrown again."""

    count: int = 1
    sides: int = 6
    prompt: str = ""
    allowed: Collection[int] | None = None

    def __post_init__(self) -> None:
        check_size(self.count, self.sides)
        reach = range(self.count, self.count * self.sides + 1)
        if self.allowed is not None and not any(total in reach for total in self.allowed):
            raise BrokenRules(f"No throw of {self.count}d{self.sides} gives an allowed total.")

    def describe(self) -> DiceAsk:
        prompt = self.prompt or _throw(self.count, self.sides)
        return DiceAsk(prompt, (Group("dice", self.count),), self.sides)

    def read(self, answer: str) -> int | None:
        total = sum(map(int, answer.split()))
        return total if self.allowed is None or total in self.allowed else None

    def chances(self, policies: Mapping[str, str]) -> Chances[int]:
        totals = _totals(self.count, self.sides)
        if self.allowed is None:
            return totals
        return Chances.of({total: ways for total, ways in totals.weights if total in self.allowed})


@dataclass(slots=True)
class Count(Question[int]):
    """How many dice of a throw show one of `faces`."""

    count: int
    faces: tuple[int, ...] = (6,)
    sides: int = 6
    prompt: str = ""

    def __post_init__(self) -> None:
        check_size(self.count, self.sides)

    def describe(self) -> DiceAsk:
        tally = Tally(self.score_label(), self.count, group="dice", faces=self.faces)
        prompt = self.prompt or _throw(self.count, self.sides)
        return DiceAsk(prompt, (Group("dice", self.count),), self.sides, (tally,))

    def read(self, answer: str) -> int:
        if counts := read_counts(answer):
            return counts[0]
        return sum(int(face) in self.faces for face in answer.split())

    def chances(self, policies: Mapping[str, str]) -> Chances[int]:
        hits = sum(face in self.faces for face in range(1, self.sides + 1))
        return Chances.of(dict(enumerate(_ways(self.count, hits, self.sides - hits))))

    def score_label(self) -> str:
        return " or ".join(f"{face}s" for face in self.faces)


class Hits(NamedTuple):
    """All that matters of a pool: the 6s of each colour, and whether a stress die shows a 1."""

    base: int
    stress: int
    stress_one: bool


@dataclass(slots=True)
class Pool(Question[Hits]):
    """Six-sided dice of two colours. `kept` counts the 6s left lying from the throw before."""

    base: int
    stress: int = 0
    kept: int = 0
    prompt: str = ""

    def __post_init__(self) -> None:
        check_size(self.base + self.stress, 6)

    def describe(self) -> DiceAsk:
        _base, stress = groups = Group(ROLES[0], self.base), Group(ROLES[1], self.stress)
        labels = (
            (_("New base 6s"), _("New stress 6s")) if self.kept else (_("Base 6s"), _("Stress 6s"))
        )
        tallies = [
            Tally(label, g.count, group=g.name, faces=(HIT_FACE,))
            for g, label in zip(groups, labels, strict=True)
            if g.count
        ]
        if stress.count:
            tallies.append(
                Tally(_("Any stress 1"), 1, yes_or_no=True, group=stress.name, faces=(PANIC_FACE,))
            )
        prompt = self.prompt or _("Throw {dice}", dice=dice_in(groups))
        return DiceAsk(prompt, groups, 6, tuple(tallies), self.kept, HIT_FACE)

    def read(self, answer: str) -> Hits:
        if counts := read_counts(answer):
            sixes = counts.pop(0) if self.base else 0
            stress_sixes, stress_one = counts or (0, 0)
            return Hits(sixes, stress_sixes, bool(stress_one))
        base, _, stress = answer.partition("|")
        return Hits(base.count("6"), stress.count("6"), "1" in stress)

    def chances(self, policies: Mapping[str, str]) -> Chances[Hits]:
        return _pool(self.base, self.stress)

    def score(self, reading: Hits) -> int:
        return reading.base + reading.stress

    def score_label(self) -> str:
        return _("6s")


def check_size(count: int, sides: int) -> None:
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise BadInput(
            f"A throw has 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides, not {count}d{sides}."
        )


def _throw(count: int, sides: int) -> str:
    if sides == 6:
        return plural("Throw {count} die", "Throw {count} dice", count)
    return _("Throw {dice}", dice=f"{count}d{sides}")


def _ways(count: int, hit_faces: int, other_faces: int) -> list[int]:
    """In how many ways `count` dice show no hit, one hit, and so on."""
    return [
        comb(count, hits) * hit_faces**hits * other_faces ** (count - hits)
        for hits in range(count + 1)
    ]


@lru_cache(maxsize=64)
def _totals(count: int, sides: int) -> Chances[int]:
    ways = [1]
    for _die in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [running[i + sides] - running[i] for i in range(len(ways) + sides - 1)]
    return Chances.of(dict(enumerate(ways, start=count)))


@lru_cache(maxsize=256)
def _pool(base: int, stress: int) -> Chances[Hits]:
    weights: Counter[Hits] = Counter()
    any_faces, without_ones = _ways(stress, 1, 5), _ways(stress, 1, 4)
    for sixes, ways in enumerate(_ways(base, 1, 5)):
        for stress_sixes, (every, calm) in enumerate(zip(any_faces, without_ones, strict=True)):
            weights[Hits(sixes, stress_sixes, False)] = ways * calm
            weights[Hits(sixes, stress_sixes, True)] = ways * (every - calm)
    return Chances.of(weights)
