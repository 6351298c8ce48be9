"""The records that a journal holds: things that have happened, and are never changed.

A record has the same id on every station. Its body is one of five classes, which are the one
schema for storing, sharing, restoring and showing it. Keys that a newer station added are kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeGuard, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainSerializer, PlainValidator

from rules.asks import Shape
from rules.effects import Effect
from rules.phrases import with_wording
from rules.table import Picture, Tone
from rules.working import Working

FIRST_RUN = "1"
"""Runs are numbered, so that stations which are reset while cut off all begin the same one."""
WRITER = "[0-9a-f]{12}"
SERIAL = "[1-9][0-9]{0,14}"
LARGEST_NUMBER = 2**62
UNASKED = "camera, unasked"
"""The source of a throw that was made while nothing was asked."""

RecordKind = Literal["ended", "abandoned", "edited", "voided", "run"]
Order = tuple[int, str, int]
"""A record's clock, writer and sequence number. Every station sorts records by these."""

RecordId = Annotated[str, Field(pattern=f"^{WRITER}-{SERIAL}$")]
Count = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]

# A game's own Python can give any value as its text or tone, and its record must still open.
_IN_TURN = Field(union_mode="left_to_right")
GameText = Annotated[str | Annotated[Any, AfterValidator(str)], _IN_TURN]
GameTone = Annotated[Tone | Annotated[Any, AfterValidator(lambda _: "neutral")], _IN_TURN]

T = TypeVar("T")


def omitted_if(default: T) -> T:
    """A field's default. The field is left out of the stored JSON while it has this value."""
    return Field(default, exclude_if=lambda value: value == default)


class Stored(BaseModel):
    """A JSON object in the journal. Its keys are stored in the order of its fields."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)

    def known(self) -> dict[str, Any]:
        """Its stored fields, without those that a newer station added, which may hold anything."""
        declared = self.model_fields_set & type(self).model_fields.keys()
        return {name: value for name, value in self if name in declared}


class Answer(Stored):
    text: str
    shape: Annotated[Shape, PlainValidator(Shape.parse), PlainSerializer(str)]
    secret: bool
    source: str
    """The device or person that gave it."""
    photo: str = omitted_if("")
    bag: tuple[Count, ...] = omitted_if(())
    """How many beads of each colour a draw was made from."""
    names: tuple[GameText, ...] = omitted_if(())
    """A bag's colours or a throw's groups, where they do not follow from the shape."""
    prompt: GameText = omitted_if("")
    """The question, for the referee's log."""


class Amendment(Stored):
    """How the referee stepped in."""

    how: Literal["corrected", "forced"]
    reason: str
    replaces: RecordId | None = omitted_if(None)
    """The finished result that was corrected or forced. None if the roll was still open."""
    in_place: bool = omitted_if(False)
    """Whether it takes that result's place in the fold. Otherwise it is folded in as the latest."""


class Secrecy(Stored):
    """How a record changes the sheets that the room knows, where that is not by its effects."""

    apparent: tuple[Effect, ...] | None = None
    """What the room sees in place of the record's effects. A secret roll's are none."""
    discloses: tuple[tuple[str, str], ...] = ()
    """Sheets and fields whose true values the room now knows. No field means the whole sheet."""


class Played(Stored):
    """A procedure that has closed, with all that is needed to show it without the rules."""

    procedure: str
    title: GameText
    given: dict[str, Any]
    ticket: str
    """Its public id. It is random, since gaps between records' ids would count the secret rolls."""
    rules: str = ""
    """The version of the games that it was played under."""
    hidden: bool
    settles: str | None = None
    """The owed roll that it took off the list."""
    read: tuple[str, ...] = ()
    """The ids of the sheets that its rule looked at."""
    answers: tuple[Answer, ...]
    lines: tuple[GameText, ...] = ()
    confided: tuple[GameText, ...] = ()
    """Lines for the referee alone."""
    picture: Picture | None = None
    working: Working | None = omitted_if(None)
    amendment: Amendment | None = omitted_if(None)
    wording: str = omitted_if("")
    """How its title, lines and headline or notice were made, for any station to translate."""

    @property
    def is_dropped_correction(self) -> bool:
        """Its original still stands, so counts of throws and plays must leave this one out."""
        return isinstance(self, Abandoned) and bool(self.amendment and self.amendment.in_place)

    @property
    def is_unasked(self) -> bool:
        return any(answer.source == UNASKED for answer in self.answers)


class Ended(Played):
    """A result."""

    kind: ClassVar[RecordKind] = "ended"
    outcome: dict[str, Any]
    headline: GameText
    tone: GameTone
    seen: dict[str, dict[str, Any]] = omitted_if({})
    """The sheets in `given` as the rule read them, so that a correction uses the same numbers."""
    secrecy: Secrecy | None = omitted_if(None)

    def said(self) -> tuple[str, tuple[str, ...], str]:
        """Its title, lines and headline, as the phrases that they were."""
        title, *lines, headline = with_wording(
            [self.title, *self.lines, self.headline], self.wording
        )
        return title, tuple(lines), headline


class Abandoned(Played):
    """A procedure that was called off."""

    kind: ClassVar[RecordKind] = "abandoned"
    reason: str
    """For the referee alone."""
    notice: tuple[str, ...] = omitted_if(())
    """What the room is told, if the station itself called it off."""


class Edited(Stored):
    """A change to the sheets outside any rule."""

    kind: ClassVar[RecordKind] = "edited"
    reason: str
    imported: bool = omitted_if(False)
    """Whether it came from a roster's file, and not from the referee's hand."""
    secrecy: Secrecy | None = omitted_if(None)


class Voided(Stored):
    """An undo of the record that it is `about`, which may itself be an undo."""

    kind: ClassVar[RecordKind] = "voided"
    reason: str
    flagged: tuple[RecordId, ...]
    """Not read here. Stations of the first release refuse an undo that lacks it."""
    replaced_by: RecordId | None = omitted_if(None)
    """The correction that takes the undone result's place. Both are stored in one commit."""


class RunBegan(Stored):
    kind: ClassVar[RecordKind] = "run"
    name: str = ""
    reason: str
    edits: tuple[Effect, ...] = ()
    """The referee's own changes that were carried over from the run before."""


Body = Ended | Abandoned | Edited | Voided | RunBegan
BODIES: dict[str, type[Body]] = {
    body.kind: body for body in (Ended, Abandoned, Edited, Voided, RunBegan)
}


class Change(NamedTuple):
    """All that the fold needs of a record."""

    effects: Sequence[Effect] = ()
    secrecy: Secrecy | None = None


B = TypeVar("B", bound=Body)
B_co = TypeVar("B_co", bound=Body, covariant=True)


@dataclass(frozen=True)
class Record(Generic[B_co]):
    writer: str
    """A random id that is new at each start, so that cloned cards cannot collide."""
    seq: int
    clock: int
    """Greater than that of every record its writer had seen. A Pi has no real clock at boot."""
    run: str
    station: str
    at: float
    """The wall clock, for people to read. Nothing is ordered or timed by it."""
    about: str | None
    """The record that this one undoes or reveals or, for an owed roll, the one that caused it."""
    effects: Sequence[Effect]
    body: B_co

    @property
    def id(self) -> str:
        return f"{self.writer}-{self.seq}"

    @property
    def kind(self) -> RecordKind:
        return self.body.kind

    @property
    def order(self) -> Order:
        return self.clock, self.writer, self.seq

    @property
    def change(self) -> Change:
        body = self.body
        return Change(self.effects, body.secrecy if isinstance(body, Ended | Edited) else None)

    @property
    def replaces(self) -> str | None:
        """The result that this one corrects."""
        amendment = self.body.amendment if isinstance(self.body, Ended) else None
        return amendment.replaces if amendment else None


AnyRecord = Record[Body]


def is_a(record: AnyRecord | None, body: type[B]) -> TypeGuard[Record[B]]:
    return record is not None and isinstance(record.body, body)
