"""The bag: a colour that fails, a safe colour, and perhaps a third with an effect of its own."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator

from rules import BadInput, DrawColours, Settings
from rules.answers import COUNTS
from rules.errors import quoted
from rules.phrases import Label, _

MOST_BEADS = 50
"""Of one colour."""
LONGEST_COLOUR = 16


def _as_one_word(name: str) -> str:
    """Answers are split at spaces, so 'Light blue' is `light-blue`."""
    word = "-".join(unicodedata.normalize("NFC", name).lower().split())
    if word == COUNTS or len(word) > LONGEST_COLOUR or not re.fullmatch(r"[^\W\d_][^,|?]*", word):
        rule = f"Name it with at most {LONGEST_COLOUR} letters"
        raise ValueError(f"{quoted(name)} cannot be a colour. {rule}")
    return word


BeadColour = Annotated[str, AfterValidator(_as_one_word)]


class ThirdColour(Settings):
    colour: BeadColour
    effect: Literal["passes", "cancels", "fails", "none"]
    label: Label = ""
    """What it is called when one is drawn."""


class Drawn(NamedTuple):
    """What one draw came to."""

    passed: bool
    third: bool = False
    """Whether it held a bead of the third colour."""
    safe: int = 0
    """How many of its beads were of the safe colour."""


@dataclass(frozen=True)
class Bag:
    beads: dict[str, int]
    """By colour: the one that fails first, then any third, and the safe one last."""
    third: ThirdColour | None = None

    @property
    def fails(self) -> str:
        return next(iter(self.beads))

    @property
    def safe(self) -> str:
        return next(reversed(self.beads))

    @property
    def size(self) -> int:
        return sum(self.beads.values())

    def holding(
        self, *, fails: int | None = None, safe: int | None, third: int | None = None
    ) -> "Bag":
        """The same colours in other numbers. None leaves a colour as it is."""
        counts = (fails, third, safe) if self.third else (fails, safe)
        given = {c: n for c, n in zip(self.beads, counts, strict=True) if n is not None}
        bag = Bag(self.beads | given, self.third)
        if not bag.size:
            raise BadInput(_("A bag needs at least one bead."))
        return bag

    def judge(self, draw: tuple[int, ...]) -> Drawn:
        """`draw` has a count for each colour of `beads`."""
        failing, thirds = draw[0], draw[1] if self.third else 0
        match self.third.effect if self.third and thirds else "none":
            case "passes":
                passed = True
            case "fails":
                passed = False
            case "cancels":
                passed = failing <= thirds
            case "none":
                passed = not failing
        return Drawn(passed, thirds > 0, draw[-1])

    def chance(self, value: int) -> Fraction:
        """How often one draw at this skill value passes."""
        if value == 0:
            return Fraction(1)
        draws, total = DrawColours(min(value, self.size), self.beads).chances({})
        return Fraction(sum(ways for draw, ways in draws if self.judge(draw).passed), total)

    @property
    def rule(self) -> str:
        """For the printed sheet."""
        if not self.third or self.third.effect == "none":
            return f"Any {self.fails} fails."
        return {
            "passes": f"Any {self.third.colour} passes. Without one, any {self.fails} fails.",
            "cancels": f"Each {self.third.colour} cancels a {self.fails}. Any left fails.",
            "fails": f"Any {self.fails} or {self.third.colour} fails.",
        }[self.third.effect]
