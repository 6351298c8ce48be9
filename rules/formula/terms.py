"""A formula as a tree: arithmetic over whole numbers and terms of dice."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

from rules.die_kinds import DieKind

MOST_EXPLOSIONS = 9
"""How many dice one die can add by exploding. The last of them does not explode."""
MOST_LISTED = 5000
"""How many pairs of values are tried to list the totals of a sum, before a range stands in."""

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Keep:
    """Keeps or drops some of the highest or lowest dice."""

    how: Literal["kh", "kl", "dh", "dl"]
    count: int

    def places(self, dice: int) -> slice:
        """Which of that many dice stay, when they are sorted with the lowest first."""
        count = min(self.count, dice)
        kept = count if self.how in ("kh", "kl") else dice - count
        return slice(dice - kept, dice) if self.how in ("kh", "dl") else slice(0, kept)


@dataclass(frozen=True)
class Explode:
    faces: range


@dataclass(frozen=True)
class Reroll:
    faces: range
    once: bool


Modifier = Keep | Explode | Reroll


@dataclass(frozen=True)
class Constant:
    value: int

    @property
    def totals(self) -> Sequence[int]:
        return (self.value,)


@dataclass(frozen=True)
class DiceTerm:
    count: int
    die: DieKind
    modifiers: tuple[Modifier, ...] = ()
    hits: range | None = None
    """The faces that are counted. None if the faces are added up."""

    def score(self, face: int) -> int:
        return face if self.hits is None else int(face in self.hits)

    @cached_property
    def totals(self) -> Sequence[int]:
        """Every total that it can give, in order, and perhaps a few between that it cannot."""
        faces, fewest, most = set(self.die.faces), self.count, self.count
        for modifier in self.modifiers:
            match modifier:
                case Keep():
                    fewest, most = (len(range(n)[modifier.places(n)]) for n in (fewest, most))
                case Explode():
                    faces, most = set(self.die.faces), most * (1 + MOST_EXPLOSIONS)
                case Reroll(matching, once):
                    faces = set(self.die.faces).difference(() if once else matching)
        scores = sorted({self.score(face) for face in faces})
        if fewest == most == 1:
            return scores
        return _spanning([dice * score for dice in (fewest, most) for score in _ends(scores)])


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Node"
    right: "Node"

    @cached_property
    def totals(self) -> Sequence[int]:
        apply, left, right = OPERATORS[self.sign], self.left.totals, self.right.totals
        if len(left) * len(right) <= MOST_LISTED:
            return sorted({apply(*pair) for pair in product(left, right)})
        # A quotient is largest where its divisor is nearest to 0.
        nearest = (-1, 1) if right[0] < 0 < right[-1] else ()
        return _spanning([apply(*pair) for pair in product(_ends(left), _ends(right) + nearest)])


Node = Constant | DiceTerm | Operation


@dataclass(frozen=True)
class Formula:
    text: str
    """As it was written, with a number in place of each @name."""
    tree: Node

    @cached_property
    def terms(self) -> tuple[DiceTerm, ...]:
        return tuple(_terms(self.tree))

    def total(self, scores: Sequence[int]) -> int:
        """What it comes to, given what each of its `terms` came to."""
        return _value(self.tree, iter(scores))


def _terms(node: Node) -> Iterator[DiceTerm]:
    if isinstance(node, DiceTerm):
        yield node
    elif isinstance(node, Operation):
        yield from _terms(node.left)
        yield from _terms(node.right)


def _value(node: Node, scores: Iterator[int]) -> int:
    match node:
        case Constant(value):
            return value
        case DiceTerm():
            return next(scores)
        case Operation(sign, left, right):
            return OPERATORS[sign](_value(left, scores), _value(right, scores))


def _ends(ordered: Sequence[int]) -> tuple[int, ...]:
    return ordered[0], ordered[-1]


def _spanning(values: Sequence[int]) -> range:
    return range(min(values), max(values) + 1)
