"""Owed rolls: those that a rule or the referee has called for, and that nobody has made yet.

A sheet that a roll names may be gone by the time it is taken: removed, here or on another station,
or added by a record that was undone. The roll then goes on without it, or is no longer owed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import Any

from rules.effects import OWED, Fields, Sheets, kind_of, sheets_named
from rules.errors import BadInput
from rules.library import GameLibrary
from rules.table import label_of


@dataclass(frozen=True)
class Owed:
    id: str
    label: str
    people: tuple[str, ...]
    seconds: int
    """The play time that must be served first. 0 for a roll that can be taken at once."""
    left: int
    paused: bool
    hidden: bool
    station: str
    """Where it arose. Only that station counts its time."""


def owed_rolls(sheets: Sheets, library: GameLibrary, served: Callable[[str], float]) -> list[Owed]:
    prefix = f"{OWED}/"
    return [
        Owed(
            id,
            label_of(fields),
            tuple(who for who in fields["people"] if who in sheets),
            fields["seconds"],
            seconds_left(fields["seconds"], served(id)),
            fields.get("paused", False),
            fields["hidden"],
            fields["station"],
        )
        for id, fields in sheets.items()
        if id.startswith(prefix) and given_now(fields, sheets, library) is not None
    ]


def seconds_left(seconds: int, served: float) -> int:
    return max(0, ceil(seconds - served))


def given_now(roll: Fields, sheets: Sheets, library: GameLibrary) -> dict[str, Any] | None:
    """A roll's arguments without the sheets that are gone. None if it cannot do without them."""
    given = dict(roll["given"])
    named = sheets_named(given.values())
    if not (gone := [id for id in named if id not in sheets and kind_of(id) in library.fields]):
        return given
    try:
        parameters = library.procedure(roll["procedure"]).declared.parameters
    except BadInput:  # Its game has changed as well.
        return None
    for parameter in parameters:
        value = given.get(parameter.name)
        if not any(id in gone for id in sheets_named([value])):
            continue
        if isinstance(value, list) and (rest := [each for each in value if each not in gone]):
            given[parameter.name] = rest
        elif parameter.required or parameter is parameters[0] or [value] == roll["people"]:
            return None
        else:
            del given[parameter.name]
    return given


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
