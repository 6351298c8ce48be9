"""The question answered by drawing beads from a bag."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from rules.errors import BadInput, unknown
from rules.questions import (
    COUNTS,
    Ask,
    Chances,
    Group,
    Question,
    Tally,
    counted,
    normalise_counts,
    read_counts,
    words,
)

COLOURS = ("red", "navy")


@dataclass(slots=True)
class Draw(Question[int]):
    """How many are red, of `count` beads drawn from a bag of `red` and `navy` ones."""

    count: int
    red: int
    navy: int
    prompt: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.count <= self.red + self.navy:
            raise BadInput(f"Cannot draw {self.count} from a bag of {self.red + self.navy}.")

    def describe(self) -> Ask:
        return Ask(
            "beads",
            self.prompt or f"Draw {counted(self.count, 'bead')}",
            (Group("beads", self.count),),
            colours=COLOURS,
            bag=(self.red, self.navy),
            tallies=(Tally("Red beads", self.count),),
        )

    def normalise(self, text: str) -> str:
        given = words(text)
        if given[:1] == [COUNTS]:
            answer = normalise_counts(given[1:], self.describe().tallies)
        else:
            answer = self._normalise_colours(given)
        reds = self.read(answer)
        if reds > self.red or self.count - reds > self.navy:
            raise BadInput(
                f"A bag of {self.red} red and {self.navy} navy cannot give {reds} red and "
                f"{self.count - reds} navy. Count the bag."
            )
        return answer

    def read(self, answer: str) -> int:
        counts = read_counts(answer)
        return counts[0] if counts else answer.split().count("red")

    def chances(self, policies: Mapping[str, str]) -> Chances[int]:
        return Chances.of(
            {
                reds: comb(self.red, reds) * comb(self.navy, self.count - reds)
                for reds in range(self.count + 1)
            }
        )

    def _normalise_colours(self, given: list[str]) -> str:
        for colour in given:
            if colour not in COLOURS:
                raise unknown("bead colour", colour, COLOURS)
        if len(given) != self.count:
            raise BadInput(
                f"Expected {counted(self.count, 'bead')}, but got {len(given)}. "
                "Check the draw, and count the bag."
            )
        return " ".join(given)
