"""Results that lie in the faces and not in the total: 'natural 20', 'doubles' and 'two 6s'."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from rules.chart import span
from rules.die_kinds import PERCENTILE
from rules.formula.terms import MOST_EXPLOSIONS, Explode, Formula
from rules.working import Working

_HOW_MANY = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_ALIKE = {"doubles": 2, "triples": 3}


@dataclass(frozen=True)
class NaturalTotal:
    """What the kept dice of the first term show, before anything is added."""

    totals: range

    def is_in(self, working: Working) -> bool:
        return sum(die.face for die in working.terms[0] if not die.dropped) in self.totals

    def can_come_of(self, formula: Formula) -> bool:
        first = (replace(term, hits=None) for term in formula.terms[:1])
        return any(total in term.totals for term in first for total in self.totals)


@dataclass(frozen=True)
class Alike:
    """At least `count` dice show `face` or, with none named, any one face. Dropped dice count."""

    count: int
    face: int | None = None

    def is_in(self, working: Working) -> bool:
        dice = [die for term in working.terms for die in term if not die.rerolled]
        faces = Counter(die.face for die in dice)
        if self.face is not None:
            return faces[self.face] >= self.count
        if [die.die for die in dice] == [PERCENTILE.name]:  # It is two dice: 33 is doubles.
            faces = Counter(divmod(dice[0].face % 100, 10))
        return max(faces.values(), default=0) >= self.count

    def can_come_of(self, formula: Formula) -> bool:
        most = 0
        for term in formula.terms:
            if self.face is None or self.face in term.die.faces:
                explodes = any(isinstance(modifier, Explode) for modifier in term.modifiers)
                is_two_dice = self.face is None and term.die == PERCENTILE
                most += term.count * (1 + MOST_EXPLOSIONS * explodes + is_two_dice)
        return most >= self.count


Natural = NaturalTotal | Alike


def natural_named(text: str) -> Natural | None:
    plain = " ".join(text.lower().split())
    if match := re.fullmatch(r"nat(?:ural)? (.+)", plain):
        return NaturalTotal(span(match[1]))
    if match := re.fullmatch(rf"({'|'.join(_HOW_MANY)}) ([0-9]{{1,4}})'?s?", plain):
        return Alike(_HOW_MANY[match[1]], int(match[2]))
    return Alike(_ALIKE[plain]) if plain in _ALIKE else None
