"""What a rule can ask the table, and how a device sees it.

Every question has two halves that must agree: `read` turns an answer into the little that the
rule needs, and `chances` says how likely each such reading is. Answers are text, and `normalise`
gives the one spelling of them that is stored.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice
from typing import Generic, Literal, NamedTuple, TypeVar

from rules.errors import BadInput, quoted

Reading = TypeVar("Reading", bound=Hashable)

LONGEST_ANSWER = 500
COUNTS = "counts"
"""The first word of an answer that was keyed in as tallies, not piece by piece."""


class Chances(NamedTuple, Generic[Reading]):
    """Each possible reading with its whole-number weight, out of `total`."""

    weights: Sequence[tuple[Reading, int]]
    total: int

    @staticmethod
    def of(weights: Mapping[Reading, int]) -> "Chances[Reading]":
        possible = [(reading, weight) for reading, weight in weights.items() if weight]
        return Chances(possible, sum(weights.values()))


@dataclass(frozen=True)
class Group:
    """Pieces of one sort in a throw or a draw, such as the stress dice."""

    name: str
    count: int


@dataclass(frozen=True)
class Tally:
    """One of the few counts that can stand in for a whole throw or draw."""

    label: str
    most: int
    yes_or_no: bool = False


@dataclass(frozen=True)
class Option:
    name: str
    label: str


@dataclass(frozen=True)
class Shape:
    """What must be unchanged for a stored answer to still answer a question. Stored as text."""

    kind: str
    counts: tuple[int, ...] = ()
    """How many pieces each group has."""
    sides: int = 0
    options: str = ""
    low: int = 0
    high: int = 0

    def __str__(self) -> str:
        counts = "|".join(map(str, self.counts))
        return f"{self.kind}:{counts}:{self.sides}:{self.options}:{self.low}:{self.high}"

    @staticmethod
    def parse(stored: object) -> "Shape":
        return _parse_shape(str(stored))

    @property
    def is_chance(self) -> bool:
        """Whether dice or beads answer it, and not a person's decision."""
        return self.kind in ("dice", "beads")


@lru_cache(maxsize=1024)
def _parse_shape(text: str) -> Shape:
    kind, counts, sides, rest = text.split(":", 3)
    options, low, high = rest.rsplit(":", 2)
    pieces = tuple(int(count) for count in counts.split("|") if count)
    return Shape(kind, pieces, int(sides), options, int(low), int(high))


@dataclass(frozen=True)
class Ask:
    """A question as devices see it: its shape, with nothing of the game behind it."""

    kind: Literal["dice", "beads", "choice", "number"]
    prompt: str
    groups: tuple[Group, ...] = ()
    sides: int = 0
    kept: int = 0
    """How many 6s of the throw before stay out of this one, and may still lie in the tray."""
    colours: tuple[str, ...] = ()
    bag: tuple[int, ...] = ()
    """How many beads of each of `colours` the draw is made from."""
    tallies: tuple[Tally, ...] = ()
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 0
    secret_to: str | None = None
    """The sheet of whoever alone may see the answer, until the rule reveals it."""
    note: str = ""
    """What whoever reports the throw by hand must know, such as which dice to leave out."""

    @property
    def pieces(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def example(self) -> str:
        """An answer of the right form, to show how one is typed."""
        if self.kind == "choice":
            return self.options[0].name
        if self.kind == "number":
            return str(self.low)
        if self.kind == "beads":
            return " ".join([self.colours[-1]] * self.pieces)
        faces = map(str, cycle(range(self.sides, 1, -1)))
        groups = (" ".join(islice(faces, group.count)) for group in self.groups)
        return " | ".join(groups).removesuffix(" | ").strip()

    @property
    def shape(self) -> Shape:
        counts = tuple(group.count for group in self.groups)
        options = ",".join(option.name for option in self.options)
        return Shape(self.kind, counts, self.sides, options, self.low, self.high)


class Question(ABC, Generic[Reading]):
    __slots__ = ()

    @abstractmethod
    def describe(self) -> Ask: ...

    @abstractmethod
    def normalise(self, text: str) -> str:
        """The stored spelling of an answer, or `BadInput` saying what was expected."""

    @abstractmethod
    def read(self, answer: str) -> Reading | None:
        """What a normalised answer means to the rule. None means that it must be asked again."""

    @abstractmethod
    def chances(self, policies: Mapping[str, str]) -> Chances[Reading]:
        """How likely each reading is. `policies` says how people decide each named choice."""


def words(text: str) -> list[str]:
    """An answer's words. Commas, extra spaces and letter case make no difference."""
    if len(text) > LONGEST_ANSWER:
        raise BadInput(f"An answer has at most {LONGEST_ANSWER} characters.")
    return text.lower().replace(",", " ").replace("|", " | ").split()


def whole(word: str, low: int, high: int, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", word) or not low <= int(word) <= high:
        raise BadInput(f"{what} must be a whole number from {low} to {high}, not {quoted(word)}.")
    return int(word)


def normalise_counts(given: Sequence[str], tallies: Sequence[Tally]) -> str:
    if len(given) != len(tallies):
        labels = "; ".join(tally.label for tally in tallies)
        raise BadInput(f"Expected {counted(len(tallies), 'count')} ({labels}).")
    counts = [whole(word, 0, t.most, t.label) for word, t in zip(given, tallies, strict=True)]
    return " ".join([COUNTS, *map(str, counts)])


def read_counts(answer: str) -> list[int] | None:
    """The tallies of a normalised answer, or None if it names each piece."""
    first, *counts = answer.split()
    return [int(count) for count in counts] if first == COUNTS else None


def counted(count: int, one: str, many: str | None = None) -> str:
    """'1 die', '3 dice', '2 beads'."""
    return f"{count} {one if count == 1 else many or one + 's'}"
