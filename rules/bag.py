"""The question answered by drawing beads from a bag."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import comb

from rules.asks import BeadsAsk, read_counts
from rules.errors import BadInput
from rules.pieces import BEAD_COLOURS
from rules.questions import Chances, Question, counted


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

    def describe(self) -> BeadsAsk:
        prompt = self.prompt or f"Draw {counted(self.count, 'bead')}"
        return BeadsAsk(prompt, self.count, BEAD_COLOURS, (self.red, self.navy))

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

    def score_label(self) -> str:
        return "Red beads"
