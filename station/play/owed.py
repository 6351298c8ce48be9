"""The list of owed rolls, as read from the sheets."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from rules.effects import OWED, Sheets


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


def owed_rolls(sheets: Sheets, served: Callable[[str], float]) -> list[Owed]:
    prefix = f"{OWED}/"
    return [
        Owed(
            id,
            fields["name"],
            tuple(fields["people"]),
            fields["seconds"],
            max(0, ceil(fields["seconds"] - served(id))),
            fields.get("paused", False),
            fields["hidden"],
            fields["station"],
        )
        for id, fields in sheets.items()
        if id.startswith(prefix)
    ]


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
