"""The questions answered by drawing beads from a bag."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import comb, prod

from rules.asks import BeadsAsk
from rules.errors import BadInput
from rules.phrases import capitalised, plural
from rules.pieces import BEAD_COLOURS
from rules.questions import Chances, Question


def draw_prompt(count: int) -> str:
    return plural("draw {count} bead", "draw {count} beads", count)


@dataclass(slots=True)
class DrawColours(Question[tuple[int, ...]]):
    """How many are of each colour, of `count` beads drawn from a `bag` of so many of each.

    The keys ask for every colour but the last, so the commonest is best put last.
    """

    count: int
    bag: Mapping[str, int]
    prompt: str = ""

    def __post_init__(self) -> None:
        if not 1 <= self.count <= (size := sum(self.bag.values())):
            raise BadInput(f"Cannot draw {self.count} from a bag of {size}.")

    def describe(self) -> BeadsAsk:
        prompt = self.prompt or capitalised(draw_prompt(self.count))
        return BeadsAsk(prompt, self.count, tuple(self.bag), tuple(self.bag.values()))

    def read(self, answer: str) -> tuple[int, ...]:
        return self.describe().drawn(answer)

    def chances(self, policies: Mapping[str, str]) -> Chances[tuple[int, ...]]:
        held = list(self.bag.values())
        firsts = product(*(range(min(most, self.count) + 1) for most in held[:-1]))
        draws = ((*first, self.count - sum(first)) for first in firsts if sum(first) <= self.count)
        return Chances.of({draw: prod(map(comb, held, draw)) for draw in draws})

    def score(self, reading: tuple[int, ...]) -> int:
        return reading[0]

    def score_label(self) -> str:
        return self.describe().tallies[0].label


@dataclass(slots=True)
class Draw(Question[int]):
    """How many are red, of `count` beads drawn from a bag of `red` and `navy` ones."""

    count: int
    red: int
    navy: int
    prompt: str = ""

    def __post_init__(self) -> None:
        self._by_colour()  # It refuses a draw that the bag is too small for.

    def describe(self) -> BeadsAsk:
        return self._by_colour().describe()

    def read(self, answer: str) -> int:
        return self._by_colour().read(answer)[0]

    def chances(self, policies: Mapping[str, str]) -> Chances[int]:
        draws = self._by_colour().chances(policies).weights
        return Chances.of({reds: weight for (reds, _), weight in draws})

    def score_label(self) -> str:
        return self._by_colour().score_label()

    def _by_colour(self) -> DrawColours:
        bag = dict(zip(BEAD_COLOURS, (self.red, self.navy), strict=True))
        return DrawColours(self.count, bag, self.prompt)
