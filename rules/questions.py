"""What a rule can ask the table.

Every question has two halves that must agree: `read` turns an answer into the little that the
rule needs, and `chances` says how likely each such reading is. `describe` gives the question as
devices see it, in one of the four kinds of `rules.asks`.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from rules.phrases import _

if TYPE_CHECKING:
    from rules.asks import Ask

Reading = TypeVar("Reading", bound=Hashable)


class Chances(NamedTuple, Generic[Reading]):
    """Each possible reading with its whole-number weight, out of `total`."""

    weights: Sequence[tuple[Reading, int]]
    total: int

    @staticmethod
    def of(weights: Mapping[Reading, int]) -> "Chances[Reading]":
        possible = [(reading, weight) for reading, weight in weights.items() if weight]
        return Chances(possible, sum(weights.values()))


class Question(ABC, Generic[Reading]):
    __slots__ = ()

    @abstractmethod
    def describe(self) -> "Ask": ...

    def normalise(self, text: str) -> str:
        """The stored spelling of an answer, or `BadInput` saying what was expected."""
        return self.describe().normalise(text)

    @abstractmethod
    def read(self, answer: str) -> Reading | None:
        """What a normalised answer means to the rule. None means that it must be asked again."""

    @abstractmethod
    def chances(self, policies: Mapping[str, str]) -> Chances[Reading]:
        """How likely each reading is. `policies` says how people decide each named choice."""

    def score(self, reading: Reading) -> int | None:
        """A reading as one number, for a plot of throws. None if it cannot be plotted."""
        return int(reading) if isinstance(reading, int) else None

    def score_label(self) -> str:
        return _("Total")
