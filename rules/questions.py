"""What a rule can ask the table, and the helpers that read a typed answer.

Every question has two halves that must agree: `read` turns an answer into the little that the
rule needs, and `chances` says how likely each such reading is. `describe` gives the question as
devices see it, in one of the four kinds of `rules.asks`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from rules.errors import BadInput, quoted
from rules.phrases import _

if TYPE_CHECKING:
    from rules.asks import Ask

Reading = TypeVar("Reading", bound=Hashable)

LONGEST_ANSWER = 500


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


def words(text: str) -> list[str]:
    """An answer's words. Commas, extra spaces and letter case make no difference."""
    if len(text) > LONGEST_ANSWER:
        raise BadInput(f"An answer has at most {LONGEST_ANSWER} characters.")
    return text.lower().replace(",", " ").replace("|", " | ").split()


def whole(word: str, low: int, high: int, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", word) or not low <= int(word) <= high:
        raise BadInput(
            _(
                "{what} must be a whole number from {low} to {high}, not {word}.",
                what=what,
                low=low,
                high=high,
                word=quoted(word),
            )
        )
    return int(word)


def counted(count: int, one: str, many: str | None = None) -> str:
    """'1 die', '3 dice', '2 beads'."""
    return f"{count} {one if count == 1 else many or one + 's'}"
