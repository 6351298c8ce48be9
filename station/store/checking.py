"""Checks a record from another station, or from a backup, before it may enter the journal.

A record can never be taken out again, so one that broke the fold or a display would break every
station for good. Its body must fit its class in `records`, and its effects must be safe to fold.
"""

from math import isfinite
from typing import Annotated, Any, Literal

from pydantic import Field, Strict, TypeAdapter

from rules.answers import read_counts
from rules.effects import OWED, WAIT, Effect, kind_of
from station.store.records import (
    BODIES,
    LARGEST_NUMBER,
    SERIAL,
    WRITER,
    AnyRecord,
    Played,
    Record,
    RecordId,
    RecordKind,
    RunBegan,
    Voided,
)

CLASH = "clash"
"""The kind of sheet that flags two stations' conflicting records for the referee."""
LAST_MOMENT = 2e11
"""In the year 8307. A date some way beyond it cannot be printed."""
DEEPEST = 50
"""How far lists and mappings may nest in a record. The shipped games need fewer than ten."""

Whole = Annotated[int, Strict(), Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Serial = Annotated[int, Strict(), Field(ge=1, lt=10**15)]
Writer = Annotated[str, Field(pattern=f"^{WRITER}$")]
StationName = Annotated[str, Field(min_length=1, max_length=40)]
SheetId = Annotated[str, Field(pattern="^[^/]+/.")]

Row = tuple[
    Writer,
    Serial,
    Serial,
    Annotated[str, Field(pattern=f"^{SERIAL}$")],
    StationName,
    Annotated[float, Strict(), Field(ge=0, le=LAST_MOMENT)],
    RecordKind,
    RecordId | None,
    list[
        tuple[
            Literal["create", "set", "add", "remove"], SheetId, str, Any, Whole | None, Whole | None
        ]
    ],
    dict[str, Any],
]
"""A record as it travels: its fields, in order."""


def _adapters(**kinds: Any) -> dict[str, TypeAdapter[Any]]:
    return {field: TypeAdapter(kind) for field, kind in kinds.items()}


NEEDED = {
    OWED: _adapters(
        name=str,
        procedure=str,
        given=dict[str, Any],
        people=list[str],
        seconds=Whole,
        cause=RecordId,
        station=StationName,
        hidden=bool,
    ),
    WAIT: _adapters(name=str, about=str, seconds=Whole, station=str),
    CLASH: _adapters(name=str, records=list[RecordId]),
}
"""The fields that these kinds of sheet can never be without."""
OPTIONAL = _adapters(name=str, badge=str | int)
"""The fields that the station itself reads on any sheet. A rule checks the rest as it reads."""

_ROW = TypeAdapter[Row](Row)
_WHOLE = TypeAdapter[int](Whole)


def as_row(r: AnyRecord) -> tuple[Any, ...]:
    head = r.writer, r.seq, r.clock, r.run, r.station, r.at, r.kind, r.about
    return *head, r.effects, r.body.as_json()


def checked(row: object) -> AnyRecord:
    """The record in a row of parsed JSON, or `ValueError`."""
    check_plain(row)
    writer, seq, clock, run, station, at, kind, about, listed, fields = _ROW.validate_python(row)
    body, effects = BODIES[kind].model_validate(fields), [Effect(*effect) for effect in listed]
    if isinstance(body, Voided) and not about:
        raise ValueError("an undo that names no record")
    if int(run) > clock + 1:
        raise ValueError("more runs than there have been records")
    record = Record(writer, seq, clock, run, station, at, about, effects, body)
    secrecy = record.change.secrecy
    carried = body.edits if isinstance(body, RunBegan) else secrecy and secrecy.apparent
    for effect in (*effects, *(carried or ())):
        _check_effect(effect)
    for answer in body.answers if isinstance(body, Played) else ():
        if answer.shape.is_chance:
            read_counts(answer.text)  # It raises for text that no station would store.
    return record


def check_plain(value: object) -> None:
    """Raises `ValueError` for parsed JSON that could not be sent to a page again."""
    level = [value]
    for _ in range(DEEPEST):
        inner: list[object] = []
        for each in level:
            if isinstance(each, dict):
                inner += each.values()
            elif isinstance(each, (list, tuple)):
                inner += each
            elif isinstance(each, float) and not isfinite(each):
                raise ValueError("a number that is not finite")
        if not (level := inner):
            return
    raise ValueError("nested too deeply")


def _check_effect(effect: Effect) -> None:
    needed = NEEDED.get(kind_of(effect.sheet), {})
    if effect.verb == "create":
        if not isinstance(effect.value, dict) or not needed.keys() <= effect.value.keys():
            raise ValueError(f"{effect.sheet} is made without its fields")
        changes = effect.value
    elif effect.verb == "remove":
        return
    elif effect.verb == "add":
        changes = {effect.field: _WHOLE.validate_python(effect.value)}
    elif effect.value is None and effect.field not in needed:
        return
    else:
        changes = {effect.field: effect.value}
    for field, value in changes.items():
        if kind := needed.get(field) or OPTIONAL.get(field):
            kind.validate_python(value, strict=True)
