"""The steps of an open procedure, from which it is resumed after a restart.

Unlike records, steps belong to one station and are never shared.
"""

from typing import Any, ClassVar, NamedTuple

from station.store.records import Amendment, Answer, Stored, omitted_if

Seen = dict[str, Any]
"""The sheets as the rule first read them, so that a resumed rule reads the same numbers."""


class Began(Stored):
    kind: ClassVar[str] = "began"
    procedure: str
    given: dict[str, Any]
    ticket: str
    settles: str | None
    cause: str | None
    rules: str
    seen: Seen
    amendment: Amendment | None = omitted_if(None)


class Answered(Answer):
    kind: ClassVar[str] = "answered"
    seen: Seen

    @property
    def answer(self) -> Answer:
        return Answer(**{name: value for name, value in self if name != "seen"})


class Withdrawn(Stored):
    """The referee took back the last answer."""

    kind: ClassVar[str] = "withdrawn"
    reason: str


class Closed(Stored):
    kind: ClassVar[str] = "closed"
    record: str
    """The record that is on show from here on."""
    put_away: bool = omitted_if(False)
    """Whether none is. `record` still names one, or the first release could not start."""


StepBody = Began | Answered | Withdrawn | Closed
STEP_BODIES: dict[str, type[StepBody]] = {
    body.kind: body for body in (Began, Answered, Withdrawn, Closed)
}


class Step(NamedTuple):
    hidden: bool
    """Whether the procedure is played behind the referee's screen."""
    body: StepBody
