"""Questions answered by the faces of a throw, which may hold several kinds of die."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from rules.asks import DiceAsk
from rules.dice import Dice, check_size
from rules.die_kinds import FATE, DieKind
from rules.errors import TooLarge
from rules.phrases import _
from rules.pieces import Group, written
from rules.questions import Chances, Question

MOST_READINGS = 5000
"""The odds of a rule that looks at the faces try every throw, so they stop at this many."""

Hand = tuple[int, ...]


class Handful(NamedTuple):
    """Dice of one kind."""

    size: int
    die: DieKind
    refused: range = range(0)
    """Faces that the rule will have thrown again until they are gone. Odds can skip them."""


@dataclass(slots=True)
class MixedThrow(Question[tuple[Hand, ...]]):
    """The faces of each handful, in the order in which they were given."""

    handfuls: Sequence[Handful]
    title: str = ""
    is_added: bool = False
    """Whether these dice follow others of the same roll."""

    def describe(self) -> DiceAsk:
        groups = tuple(Group(handful.die.name, handful.size) for handful in self.handfuls)
        dice = _("{dice} more", dice=written(groups)) if self.is_added else written(groups)
        if self.title:
            prompt = _("{title}: throw {dice}", title=self.title, dice=dice)
        else:
            prompt = _("Throw {dice}", dice=dice)
        (size, die, _refused), *others = self.handfuls
        if others or die == FATE:
            return DiceAsk(prompt, groups, sides=0)
        return DiceAsk(prompt, (Group("dice", size),), len(die.faces))

    def read(self, answer: str) -> tuple[Hand, ...]:
        return tuple(tuple(map(int, faces.split())) for faces in answer.split("|"))

    def chances(self, policies: Mapping[str, str]) -> Chances[tuple[Hand, ...]]:
        if prod(comb(h.size + len(h.die.faces) - 1, h.size) for h in self.handfuls) > MOST_READINGS:
            raise TooLarge
        throws = product(*map(_hands, self.handfuls))
        return Chances.of({throw: prod(map(_orders, throw)) for throw in throws})


@dataclass(slots=True)
class Faces(Question[Hand]):
    """Every face of a throw, lowest first."""

    count: int
    sides: int = 6
    prompt: str = ""

    def __post_init__(self) -> None:
        check_size(self.count, self.sides)

    def describe(self) -> DiceAsk:
        return Dice(self.count, self.sides, self.prompt).describe()

    def read(self, answer: str) -> Hand:
        return tuple(sorted(map(int, answer.split())))

    def chances(self, policies: Mapping[str, str]) -> Chances[Hand]:
        throw = MixedThrow([Handful(self.count, DieKind.with_sides(self.sides))])
        return Chances.of({hand: ways for (hand,), ways in throw.chances(policies).weights})


def _hands(handful: Handful) -> list[Hand]:
    faces = [face for face in handful.die.faces if face not in handful.refused]
    return list(combinations_with_replacement(faces, handful.size))


def _orders(hand: Hand) -> int:
    """In how many orders these faces can fall."""
    return factorial(len(hand)) // prod(map(factorial, Counter(hand).values()))
