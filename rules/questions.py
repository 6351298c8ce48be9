"""What a rule can ask the table.

Every question has two halves that must agree: `read` turns an answer into the little that the
rule needs, and `chances` says how likely each such reading is. `describe` gives the question as
devices see it, in one of the four kinds of `rules.asks`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from math import lcm
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from rules.phrases import _

if TYPE_CHECKING:
    from rules.asks import Ask

Reading = TypeVar("Reading", bound=Hashable)
Next = TypeVar("Next", bound=Hashable)


class Chances(NamedTuple, Generic[Reading]):
    """Each possible reading with its whole-number weight, out of `total`."""

    weights: Sequence[tuple[Reading, int]]
    total: int

    @staticmethod
    def of(weights: Mapping[Reading, int]) -> "Chances[Reading]":
        possible = [(reading, weight) for reading, weight in weights.items() if weight]
        return Chances(possible, sum(weights.values()))

    @staticmethod
    def mixed(
        parts: Sequence[tuple[int, int, Iterable[tuple[Reading, int]]]],
    ) -> "Chances[Reading]":
        """The sum of several lists of weights, each multiplied by `ways` over `total`."""
        if len(parts) == 1 and parts[0][0] == 1:
            return Chances(list(parts[0][2]), parts[0][1])
        common = lcm(*{total for _ways, total, _weights in parts})
        summed: dict[Reading, int] = {}
        for ways, total, weights in parts:
            scale = ways * (common // total)
            for reading, weight in weights:
                summed[reading] = summed.get(reading, 0) + weight * scale
        return Chances(list(summed.items()), common)

    def then(self, following: Callable[[Reading], "Chances[Next]"]) -> "Chances[Next]":
        """The chances of what follows, whichever reading comes first."""
        parts = []
        for reading, ways in self.weights:
            weights, total = following(reading)
            parts.append((ways, self.total * total, weights))
        return Chances.mixed(parts)


class Unseen(Generic[Reading]):
    """A part of a reading that `chances` leaves open, until a rule calls `Table.look` on it."""

    __slots__ = ("weights",)

    def __init__(self, weights: Mapping[Reading, int]) -> None:
        self.weights = weights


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
