"""Questions answered by a throw of dice."""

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
from rules.questions import Chances, Question, Reading, Unseen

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
class _PoolQuestion(Question[Reading]):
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

    def hits(self, answer: str) -> Hits:
        if counts := read_counts(answer):
            sixes = counts.pop(0) if self.base else 0
            stress_sixes, stress_one = counts or (0, 0)
            return Hits(sixes, stress_sixes, bool(stress_one))
        base, _, stress = answer.partition("|")
        return Hits(base.count("6"), stress.count("6"), "1" in stress)

    def score_label(self) -> str:
        return _("6s")


class Pool(_PoolQuestion[Hits]):
    """A pool that is read colour by colour."""

    __slots__ = ()

    def read(self, answer: str) -> Hits:
        return self.hits(answer)

    def chances(self, policies: Mapping[str, str]) -> Chances[Hits]:
        return _pool(self.base, self.stress)

    def score(self, reading: Hits) -> int:
        return reading.base + reading.stress


class Sixes(NamedTuple):
    sixes: int
    stress_one: bool
    on_stress: int | Unseen[int]
    """How many of the 6s are on stress dice."""


class SummedPool(_PoolQuestion[Sixes]):
    """A pool whose colours are told apart only if the rule looks, which makes its odds quick."""

    __slots__ = ()

    def read(self, answer: str) -> Sixes:
        base, stress, stress_one = self.hits(answer)
        return Sixes(base + stress, stress_one, stress)

    def chances(self, policies: Mapping[str, str]) -> Chances[Sixes]:
        return _summed_pool(self.base, self.stress)

    def score(self, reading: Sixes) -> int:
        return reading.sixes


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
    weights = {}
    for sixes, ways in enumerate(_ways(base, 1, 5)):
        for stress_sixes, (calm, alarming) in enumerate(_stress_ways(stress)):
            weights[Hits(sixes, stress_sixes, False)] = ways * calm
            weights[Hits(sixes, stress_sixes, True)] = ways * alarming
    return Chances.of(weights)


@lru_cache(maxsize=32)
def _summed_pool(base: int, stress: int) -> Chances[Sixes]:
    weights, on_base = {}, _ways(base, 1, 5)
    for stress_one in (False, True):
        splits: list[dict[int, int]] = [{} for _sixes in range(base + stress + 1)]
        for stress_sixes, stress_ways in enumerate(_stress_ways(stress)):
            for sixes, ways in enumerate(on_base, start=stress_sixes):
                splits[sixes][stress_sixes] = ways * stress_ways[stress_one]
        for sixes, split in enumerate(splits):
            weights[Sixes(sixes, stress_one, Unseen(split))] = sum(split.values())
    return Chances.of(weights)


def _stress_ways(count: int) -> list[tuple[int, int]]:
    """For each number of 6s on stress dice, the ways with no 1, and the ways with any."""
    both = zip(_ways(count, 1, 5), _ways(count, 1, 4), strict=True)
    return [(calm, every - calm) for every, calm in both]
