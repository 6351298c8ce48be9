"""Playing a formula with real dice, in rounds.

The first round throws every die in the formula. Each later one throws all the dice that exploding
and rerolling have just added, across the terms in order.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace

from rules.faces import Hand, Handful, MixedThrow
from rules.formula.terms import MOST_EXPLOSIONS, DiceTerm, Explode, Formula, Keep, Reroll
from rules.working import ShownDie, Working

Rounds = Generator[Handful, None, None]
"""It yields the dice that it needs next, and goes on once they have been thrown."""


def rounds(
    formula: Formula, ask: Callable[[MixedThrow], Sequence[Hand]], title: str = ""
) -> Iterator[Working]:
    """The working before each throw and, last, with its total. `title` leads each prompt."""
    terms = [_TermInPlay(term) for term in formula.terms]
    plays = {term: term.play() for term in terms}
    while needed := {term: dice for term, play in plays.items() if (dice := next(play, None))}:
        yield Working(formula.text, tuple(tuple(term.dice) for term in terms))
        throw = MixedThrow(list(needed.values()), title, any(term.dice for term in terms))
        for term, faces in zip(needed, ask(throw), strict=True):
            term.dice += (ShownDie(term.term.die.name, face) for face in faces)
    total = formula.total([term.score for term in terms])
    yield Working(formula.text, tuple(tuple(term.dice) for term in terms), total)


class _TermInPlay:
    def __init__(self, term: DiceTerm) -> None:
        self.term = term
        self.dice: list[ShownDie] = []

    @property
    def score(self) -> int:
        return sum(self.term.score(die.face) for die in self.dice if not die.dropped)

    def play(self) -> Rounds:
        if self.term.count:
            yield Handful(self.term.count, self.term.die)
        for modifier in self.term.modifiers:
            match modifier:
                case Keep():
                    self._keep(modifier)
                case Explode():
                    yield from self._explode(modifier)
                case Reroll():
                    yield from self._reroll(modifier)
        self._mark(self._showing(self.term.hits or range(0)), hit=True)

    def _keep(self, keep: Keep) -> None:
        ranked = sorted(self._showing(self.term.die.faces), key=lambda at: self.dice[at].face)
        del ranked[keep.places(len(ranked))]
        self._mark(ranked, dropped=True)

    def _explode(self, explode: Explode) -> Rounds:
        newest = 0
        for _ in range(MOST_EXPLOSIONS):
            if not (exploding := [at for at in self._showing(explode.faces) if at >= newest]):
                return
            self._mark(exploding, exploded=True)
            newest = len(self.dice)
            yield Handful(len(exploding), self.term.die)

    def _reroll(self, reroll: Reroll) -> Rounds:
        while matching := self._showing(reroll.faces):
            self._mark(matching, dropped=True, rerolled=True)
            yield Handful(len(matching), self.term.die, range(0) if reroll.once else reroll.faces)
            if reroll.once:
                return

    def _showing(self, faces: range) -> list[int]:
        """The places of the dice that still count, and show one of `faces`."""
        return [at for at, die in enumerate(self.dice) if die.face in faces and not die.dropped]

    def _mark(self, places: Sequence[int], **marks: bool) -> None:
        for at in places:
            self.dice[at] = replace(self.dice[at], **marks)  # type: ignore[arg-type]
