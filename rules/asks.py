"""A question as devices see it: the dice, beads, options or range, with no game behind them.

There are four kinds, and `Ask` is their union. Each has a `kind`, a `prompt`, a `shape` and an
`example`, and can `normalise` an answer: give the one spelling of it that is stored, or raise
`BadInput` to say what was expected.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle, islice
from typing import Any, ClassVar, Literal

from rules.answers import (
    COUNTS,
    FacesByGroup,
    check_enough_dice,
    parse_counts,
    read_counts,
    spelt,
    spelt_counts,
    split_by_group,
    split_by_kind,
    whole,
    words,
)
from rules.die_kinds import DieKind
from rules.errors import BadInput, unknown
from rules.phrases import _, all_of, capitalised, joined, marked, plural
from rules.pieces import Group, Tally, of_colour, written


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
        return self.kind in (DiceAsk.kind, BeadsAsk.kind)


@dataclass(frozen=True)
class DiceAsk:
    """A throw. The answer is the faces, with a bar between groups, or else the `tallies`."""

    kind: ClassVar[Literal["dice"]] = "dice"
    secret_to: ClassVar[None] = None

    prompt: str
    groups: tuple[Group, ...]
    sides: int = 6
    """0 where each group is named for its own kind of die, such as d8 or dF."""
    tallies: tuple[Tally, ...] = ()
    """With these, the keys ask for a few counts instead of every face."""
    kept: int = 0
    """How many dice of the throw before stay out of this one, and may still lie in the tray."""
    kept_face: int = 0
    """What those dice show."""

    @property
    def pieces(self) -> int:
        return sum(group.count for group in self.groups)

    def die_of(self, group: Group) -> DieKind:
        return DieKind.with_sides(self.sides) if self.sides else DieKind.named(group.name)

    @property
    def shape(self) -> Shape:
        if not self.sides:  # One count, since the first release takes any two for a stress pool.
            return Shape(self.kind, (self.pieces,), options=written(self.groups))
        return Shape(self.kind, tuple(group.count for group in self.groups), self.sides)

    @property
    def example(self) -> str:
        if not self.sides:
            return spelt(islice(cycle(self.die_of(g).faces[:0:-1]), g.count) for g in self.groups)
        faces = cycle(range(self.sides, 1, -1))
        return spelt(islice(faces, group.count) for group in self.groups)

    @property
    def note(self) -> str:
        """What whoever reports the throw by hand must know."""
        if not self.kept:
            return ""
        return plural(
            "New dice only: {count} kept {face} already counted.",
            "New dice only: {count} kept {face}s already counted.",
            self.kept,
            face=self.kept_face,
        )

    def normalise(self, text: str) -> str:
        given = words(text)
        if self.tallies and given[:1] == [COUNTS]:
            counts = parse_counts(given[1:], self.tallies)
            check_enough_dice(counts, self.tallies, self.groups)
            return spelt_counts(counts)
        if not self.groups[1:]:
            typed = [given]
        elif self.sides:
            typed = split_by_group(given, self.groups, self.note)
        else:
            typed = split_by_kind(given, self.groups, self.example)
        faces = zip(self.groups, typed, strict=True)
        return spelt(self.die_of(group).read(each, group.count) for group, each in faces)

    def tallied(self, throw: FacesByGroup) -> tuple[int, ...]:
        """What each of `tallies` comes to for these faces."""
        faces = {group.name: shown for group, shown in zip(self.groups, throw, strict=True)}
        return tuple(
            min(tally.most, sum(face in tally.faces for face in faces[tally.group]))
            for tally in self.tallies
        )


@dataclass(frozen=True)
class BeadsAsk:
    """A draw from a bag. The answer is each bead's colour, or else the `tallies`."""

    kind: ClassVar[Literal["beads"]] = "beads"
    secret_to: ClassVar[None] = None

    prompt: str
    pieces: int
    colours: tuple[str, ...]
    bag: tuple[int, ...]
    """How many beads of each of `colours` the draw is made from."""

    @property
    def groups(self) -> tuple[Group, ...]:
        return (Group("beads", self.pieces),)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        """Every colour but the last, which makes up the rest."""
        return tuple(
            Tally(
                capitalised(_("{colour} beads", colour=marked(colour))), self.pieces, colour=colour
            )
            for colour in self.colours[:-1]
        )

    @property
    def shape(self) -> Shape:
        return Shape(self.kind, (self.pieces,))

    @property
    def example(self) -> str:
        return " ".join([self.colours[-1]] * self.pieces)

    def normalise(self, text: str) -> str:
        given = words(text)
        if given[:1] == [COUNTS]:
            answer = spelt_counts(parse_counts(given[1:], self.tallies))
        else:
            self._check_colours(given)
            answer = " ".join(given)
        drawn = self.drawn(answer)
        if min(drawn) < 0:
            raise BadInput(
                plural(
                    "Those counts add up to more than {count} bead.",
                    "Those counts add up to more than {count} beads.",
                    self.pieces,
                )
            )
        if any(count > held for count, held in zip(drawn, self.bag, strict=True)):
            bag, draw = self._in_words(self.bag), self._in_words(drawn)
            raise BadInput(
                _("A bag of {bag} cannot give {draw}. Count the bag.", bag=bag, draw=draw)
            )
        return answer

    def drawn(self, answer: str) -> tuple[int, ...]:
        """How many beads of each of `colours` a normalised answer has."""
        if counts := read_counts(answer):
            return (*counts, self.pieces - sum(counts))
        return tuple(map(answer.split().count, self.colours))

    def _check_colours(self, given: Sequence[str]) -> None:
        for colour in given:
            if colour not in self.colours:
                raise unknown(_("bead colour"), colour, self.colours)
        if len(given) != self.pieces:
            expected = plural(
                "Expected {count} bead, but got {got}.",
                "Expected {count} beads, but got {got}.",
                self.pieces,
                got=len(given),
            )
            raise BadInput(joined(" ", expected, _("Check the draw, and count the bag.")))

    def _in_words(self, counts: Sequence[int]) -> str:
        return all_of(*map(of_colour, counts, self.colours))


@dataclass(frozen=True)
class ChoiceAsk:
    """A decision. The answer is an option's name or its label."""

    kind: ClassVar[Literal["choice"]] = "choice"

    prompt: str
    options: tuple[Option, ...]
    secret_to: str | None = None
    """The sheet of whoever alone may see the answer, until the rule reveals it."""

    @property
    def names(self) -> list[str]:
        return [option.name for option in self.options]

    @property
    def shape(self) -> Shape:
        return Shape(self.kind, options=",".join(self.names))

    @property
    def example(self) -> str:
        return self.options[0].name

    def normalise(self, text: str) -> str:
        given = "-".join(words(text))
        if given in self.names:
            return given
        by_label = {"-".join(words(option.label)): option.name for option in self.options}
        if given in by_label:
            return by_label[given]
        if self.secret_to:  # Repeating a near miss aloud would give the secret away.
            raise BadInput(f"Expected one of: {', '.join(self.names)}.")
        raise unknown(_("option"), text.strip(), self.names)


@dataclass(frozen=True)
class NumberAsk:
    """A whole number from `low` to `high`."""

    kind: ClassVar[Literal["number"]] = "number"
    secret_to: ClassVar[None] = None

    prompt: str
    low: int
    high: int

    @property
    def shape(self) -> Shape:
        return Shape(self.kind, low=self.low, high=self.high)

    @property
    def example(self) -> str:
        return str(self.low)

    def normalise(self, text: str) -> str:
        return str(whole(" ".join(words(text)), self.low, self.high, _("The answer")))


ChanceAsk = DiceAsk | BeadsAsk
Ask = DiceAsk | BeadsAsk | ChoiceAsk | NumberAsk


def flat_question(ask: Ask) -> dict[str, Any]:
    """A question as the API gives it: the fields of every kind, empty where they do not apply."""
    flat: dict[str, Any] = {
        "kind": ask.kind,
        "prompt": ask.prompt,
        "groups": (),
        "sides": 0,
        "kept": 0,
        "colours": (),
        "bag": (),
        "tallies": (),
        "options": (),
        "low": 0,
        "high": 0,
        "secret_to": ask.secret_to,
        "note": "",
        "example": ask.example,
    }
    if isinstance(ask, ChanceAsk):
        flat["groups"] = tuple({"name": g.name, "count": g.count} for g in ask.groups)
        flat["tallies"] = tuple(
            {"label": t.label, "most": t.most, "yes_or_no": t.yes_or_no} for t in ask.tallies
        )
    match ask:
        case DiceAsk():
            flat.update(sides=ask.sides, kept=ask.kept, note=ask.note)
        case BeadsAsk():
            flat.update(colours=ask.colours, bag=ask.bag)
        case ChoiceAsk():
            flat["options"] = tuple({"name": o.name, "label": o.label} for o in ask.options)
        case NumberAsk():
            flat.update(low=ask.low, high=ask.high)
    return flat


@lru_cache(maxsize=1024)
def _parse_shape(text: str) -> Shape:
    kind, counts, sides, rest = text.split(":", 3)
    options, low, high = rest.rsplit(":", 2)
    pieces = tuple(int(count) for count in counts.split("|") if count)
    return Shape(kind, pieces, int(sides), options, int(low), int(high))
