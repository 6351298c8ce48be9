"""The exact chance of each total of a formula, by icepool.

icepool is slow to import, so this module is imported only when odds are wanted. Nor can it be
interrupted, so the cost of each piece of work is estimated first, and one too long is never begun.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import takewhile
from operator import add
from time import thread_time
from typing import Any

import icepool
from icepool import Die

from rules.errors import TooLarge
from rules.faces import Hand
from rules.formula.terms import (
    MOST_EXPLOSIONS,
    OPERATORS,
    Constant,
    DiceTerm,
    Explode,
    Formula,
    Keep,
    Modifier,
    Node,
    Operation,
    Reroll,
)
from rules.questions import Chances

SECONDS_A_PAIR = 1e-6
"""Roughly what a desktop takes to combine two outcomes."""
PAIRS_AN_OUTCOME = 10
"""icepool takes about as long to store one outcome as to combine this many pairs."""

Join = Callable[[Any, Any], Any]


def chances_of_totals(formula: Formula, seconds: float) -> Chances[int]:
    """Lowest total first. `TooLarge` if that would take more processor time than `seconds`."""
    totals = _Calculation(thread_time() + seconds).of(formula.tree)
    return Chances.of(dict(totals.simplify().items()))


class _Calculation:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline

    def of(self, node: Node) -> Die[int]:
        match node:
            case Constant(value):
                return Die([value])
            case Operation(sign, left, right):
                return self._joined(OPERATORS[sign], self.of(left), self.of(right))
            case DiceTerm():
                return self._term(node)

    def _term(self, term: DiceTerm) -> Die[int]:
        before, rest = _split(term.modifiers)
        thrown = [Die(term.die.faces)] * term.count
        if not rest:
            return self._scores(term, thrown, before)
        if all(isinstance(m, Reroll) for m in before) and all(isinstance(m, Keep) for m in rest):
            return self._kept_of_pool(term, before, rest)
        return self._hand_by_hand(term, thrown, term.modifiers)

    def _scores(self, term: DiceTerm, dice: list[Die[int]], each: Sequence[Modifier]) -> Die[int]:
        """With no keeping or dropping, every die scores on its own."""
        score = cache(self._modified(term, each, term.score, add))
        self._afford(len(dice) ** 2 * len(term.die.faces) ** 2 // 4 if term.hits is None else 0)
        scores: list[Die[int]] = list(map(score, dice))
        return reduce(lambda a, b: self._joined(add, a, b), scores, Die([0]))

    def _kept_of_pool(
        self, term: DiceTerm, rerolls: Sequence[Modifier], keeps: Sequence[Modifier]
    ) -> Die[int]:
        """The usual way to keep, for which icepool has a quick method."""
        kept = range(term.count)
        for keep in keeps:
            assert isinstance(keep, Keep)
            kept = kept[keep.places(len(kept))]
        if not kept:
            return Die([0])
        sides = len(term.die.faces)
        scores = len(kept) * (sides if term.hits is None else 1)
        self._afford(sides * scores * term.count * min(term.count, 2 * len(kept)) // 4)
        die = self._modified(term, rerolls, int, add)(Die(term.die.faces))
        pool = die.pool(term.count)[kept.start : kept.stop]
        total: Die[int] = pool.sum() if term.hits is None else pool.keep_outcomes(term.hits).size()
        return total

    def _hand_by_hand(
        self, term: DiceTerm, dice: list[Die[int]], modifiers: Sequence[Modifier]
    ) -> Die[int]:
        """Any order of modifiers: every set of faces is followed from one keep to the next."""
        each, rest = _split(modifiers)
        if not rest:
            return self._scores(term, dice, each)
        keep = rest[0]
        assert isinstance(keep, Keep)

        def merge(one: Hand, other: Hand) -> Hand:
            """A die that is not among the best so far never will be, so it is left out at once."""
            hand = tuple(sorted(one + other))
            return hand[keep.places(len(hand))] if keep.how in ("kh", "kl") else hand

        @cache
        def onward(kept: Hand) -> Die[int]:
            return self._hand_by_hand(term, [Die([face]) for face in kept], rest[1:])

        def score(hand: Hand) -> Die[int] | int:
            kept = hand[keep.places(len(hand))]
            return onward(kept) if rest[1:] else sum(map(term.score, kept))

        hand_of = cache(self._modified(term, each, lambda face: (face,), merge))
        hands = reduce(lambda a, b: self._joined(merge, a, b), map(hand_of, dice), Die([()]))
        return self._mapped(hands, score)

    def _modified(
        self, term: DiceTerm, modifiers: Sequence[Modifier], value: Callable[[int], Any], join: Join
    ) -> Callable[[Die[int]], Die[Any]]:
        """What one die comes to: the `value` of its face, joined with those of the dice it adds."""
        if not modifiers:
            return lambda die: self._mapped(die, value)
        first, fresh = modifiers[0], Die(term.die.faces)
        assert not isinstance(first, Keep)
        after = cache(self._modified(term, modifiers[1:], value, join))
        if isinstance(first, Reroll):
            again = fresh if first.once else Die([f for f in fresh if f not in first.faces])
            return lambda die: after(self._mapped(die, lambda f: again if f in first.faces else f))

        def exploding(die: Die[int], left: int = MOST_EXPLOSIONS) -> Die[Any]:
            if not left:
                return after(die)
            added = exploding(fresh, left - 1)

            def with_added(face: int) -> Die[Any]:
                own = after(Die([face]))
                return self._joined(join, own, added) if face in first.faces else own

            return self._mapped(die, with_added)

        assert isinstance(first, Explode)
        return exploding

    def _joined(self, join: Join, left: Die[Any], right: Die[Any]) -> Die[Any]:
        self._afford(len(left) * len(right))
        weights: dict[Any, int] = {}
        for one, ways in left.items():
            for other, other_ways in right.items():
                joined = join(one, other)
                weights[joined] = weights.get(joined, 0) + ways * other_ways
        self._afford(len(weights) * PAIRS_AN_OUTCOME)
        return Die(weights)

    def _mapped(self, die: Die[Any], change: Callable[[Any], Any]) -> Die[Any]:
        self._afford(len(die) * PAIRS_AN_OUTCOME)
        changed = [change(outcome) for outcome in die]
        self._afford(sum(len(each) for each in changed if isinstance(each, icepool.Die)))
        return Die(changed, times=die.quantities()).simplify()

    def _afford(self, pairs: int) -> None:
        if thread_time() + pairs * SECONDS_A_PAIR > self._deadline:
            raise TooLarge


def _split(modifiers: Sequence[Modifier]) -> tuple[Sequence[Modifier], Sequence[Modifier]]:
    """Those before the first keep or drop, which treat each die on its own, and the rest."""
    each = list(takewhile(lambda modifier: not isinstance(modifier, Keep), modifiers))
    return each, modifiers[len(each) :]
