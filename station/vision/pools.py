"""Sorting the dice in the tray into the groups that a question asks for.

Groups of different kinds of dice sort themselves. In groups of one kind, such as base and stress
dice, a die of a taught colour has a role, which is its group's name. For the other colours every
assignment is tried, and the dice are sorted only if all that fit mean the same to the rules. Dice
beyond the number asked for must be kept from the throw before, and are left out of the answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rules.answers import FacesByGroup, spelt, spelt_counts
from rules.asks import DiceAsk
from rules.die_kinds import PERCENTILE, DieKind
from rules.phrases import _, joined, marked
from station.vision import kinds
from station.vision.reading import Piece

MOST_COLOURS = 2
"""With more untaught colours than this, counts that match may do so by luck."""


@dataclass(frozen=True)
class Sorting:
    text: str = ""
    doubt: str | None = None
    undecided: tuple[int, ...] = ()
    """Dice whose shared role, or whose kinds, it would help to know. Empty if no answer would."""


def sort(dice: Sequence[Piece], ask: DiceAsk) -> Sorting:
    one_group = sum(group.count > 0 for group in ask.groups) == 1
    if one_group and len(dice) == ask.pieces and not _may_be_kept(dice, ask):
        faces = [die.face or 0 for die in dice]
        return Sorting(spelt(faces if group.count else () for group in ask.groups))

    colours: dict[str, list[int]] = {}
    for index, die in enumerate(dice):
        if die.role is None:
            colours.setdefault(die.colour, []).append(index)
    sets = list(colours.values())
    if len(sets) <= MOST_COLOURS and (splits := set(_splits(dice, sets, ask))):
        if len(splits) == 1:
            return Sorting(spelt(splits.pop()))
        if len(answers := {_as_tallies(split, ask) for split in splits}) == 1:
            return Sorting(answers.pop())
        return _undecided(sets[0])
    return _sort_by_faces(dice, ask)


def _may_be_kept(dice: Sequence[Piece], ask: DiceAsk) -> bool:
    """Whether a kept die of a group that was not asked for stands in for one not yet thrown."""
    absent = [group.name for group in ask.groups if not group.count]
    return bool(ask.kept) and any(die.face == ask.kept_face and die.role in absent for die in dice)


def _splits(
    dice: Sequence[Piece], sets: Sequence[Sequence[int]], ask: DiceAsk
) -> Iterator[FacesByGroup]:
    """Each way to give every set of like dice a role, so that the groups have the right sizes."""
    for cast in product([group.name for group in ask.groups], repeat=len(sets)):
        roles = {index: role for indices, role in zip(sets, cast, strict=True) for index in indices}
        split = []
        for group in ask.groups:
            faces = [d.face or 0 for i, d in enumerate(dice) if roles.get(i, d.role) == group.name]
            while len(faces) > group.count and ask.kept_face in filter(None, faces):
                faces.remove(ask.kept_face)
            split.append(tuple(faces))
        if tuple(map(len, split)) == ask.shape.counts:
            yield tuple(split)


def _sort_by_faces(dice: Sequence[Piece], ask: DiceAsk) -> Sorting:
    """Where colour is no guide, only the dice whose faces are tallied need a role."""
    known = {g.name: tuple(d.face or 0 for d in dice if d.role == g.name) for g in ask.groups}
    loose = [index for index, die in enumerate(dice) if die.role is None]
    if len(dice) != ask.pieces or any(len(known[g.name]) > g.count for g in ask.groups):
        if loose and len(dice) > ask.pieces:
            return Sorting(
                doubt=_("cannot tell the kept {face}s apart: take them out", face=ask.kept_face)
            )
        seen = joined(" + ", *(joined(" ", str(len(known[name])), marked(name)) for name in known))
        wanted = " + ".join(str(group.count) for group in ask.groups)
        return Sorting(doubt=_("saw {pieces}, expected {expected}", pieces=seen, expected=wanted))
    short = [group.name for group in ask.groups if len(known[group.name]) < group.count]
    if len(short) == 1:
        known[short[0]] += tuple(dice[index].face or 0 for index in loose)
    else:
        answer = _as_tallies(tuple(known.values()), ask)
        for index, name in product(loose, short):
            with_die = {**known, name: (*known[name], dice[index].face or 0)}
            if _as_tallies(tuple(with_die.values()), ask) != answer:
                return _undecided([index])
    return Sorting(_as_tallies(tuple(known.values()), ask))


def _undecided(unsure: Sequence[int]) -> Sorting:
    return Sorting(doubt=_("cannot tell base dice from stress dice"), undecided=tuple(unsure))


def _as_tallies(split: FacesByGroup, ask: DiceAsk) -> str:
    """Tallies where the question has them, so that no face is stored under the wrong group."""
    return spelt_counts(ask.tallied(split)) if ask.tallies else spelt(split)


def by_kind(dice: Sequence[Piece], ask: DiceAsk) -> Sorting:
    """For a question whose groups are kinds of dice, or a d100."""
    seen, wanted = [die.die or "" for die in dice], kinds.asked_for(ask)
    if doubt := kinds.mixture_doubt(seen, wanted):
        surplus = Counter(seen) - Counter(wanted)
        return Sorting(doubt=doubt, undecided=tuple(i for i, k in enumerate(seen) if k in surplus))

    def shown(kind: str) -> list[int]:
        return [die.face or 0 for die in dice if die.die == kind]

    def faces_of(die: DieKind) -> list[int]:
        if die != PERCENTILE:
            return shown(die.name)
        return [shown(kinds.TENS)[0] + shown("d10")[0] % 10 or 100]

    return Sorting(spelt(faces_of(ask.die_of(group)) for group in ask.groups))
