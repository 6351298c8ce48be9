"""The kinds of die, and how their faces are typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.answers import whole
from rules.errors import BadInput, quoted
from rules.phrases import _, plural
from rules.wording import counted

MOST_SIDES = 1000

_FATE_FACES = {"+": 1, "+1": 1, "1": 1, "0": 0, "-": -1, "-1": -1}


@dataclass(frozen=True)
class DieKind:
    name: str
    """As a formula writes it: d6, d100 or dF."""
    faces: range

    @staticmethod
    def with_sides(sides: int) -> "DieKind":
        if not 2 <= sides <= MOST_SIDES:
            raise BadInput(f"A die has 2 to {MOST_SIDES} sides, not {sides}.")
        return DieKind(f"d{sides}", range(1, sides + 1))

    @staticmethod
    def named(name: str) -> "DieKind":
        return FATE if name == FATE.name else DieKind.with_sides(int(name.removeprefix("d")))

    def read(self, typed: Sequence[str], count: int) -> list[int]:
        """The faces of `count` of these dice. A lone d100 may be typed as its tens and units."""
        if "|" in typed:
            raise BadInput(f"Expected {counted(count, 'die', 'dice')} with no bar between them.")
        if self == PERCENTILE and (count, len(typed)) == (1, 2):
            return [_percentile(*typed)]
        if len(typed) != count:
            raise BadInput(
                plural(
                    "Expected {count} die, but got {got}.",
                    "Expected {count} dice, but got {got}.",
                    count,
                    got=len(typed),
                )
            )
        return [self._face(word) for word in typed]

    def _face(self, word: str) -> int:
        if self == FATE:
            if (face := _FATE_FACES.get(word.replace("\N{MINUS SIGN}", "-"))) is None:
                raise BadInput(f"The face of a Fate die must be +, 0 or -, not {quoted(word)}.")
            return face
        sides = len(self.faces)
        if (sides, word) in ((10, "0"), (100, "00")):  # Their highest face is printed as zeros.
            return sides
        return whole(word, 1, sides, _("The face of a {die}", die=self.name))


FATE = DieKind("dF", range(-1, 2))
PERCENTILE = DieKind.with_sides(100)


def _percentile(tens_word: str, units_word: str) -> int:
    tens = whole(tens_word, 0, 90, "The tens die")
    if tens % 10:
        raise BadInput(f"The tens die comes first, and shows 00, 10 … 90, not {quoted(tens_word)}.")
    return tens + whole(units_word, 0, 10, "The units die") % 10 or 100
