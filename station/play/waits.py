"""Waits: sheets that go away after some play time, such as a job's before it comes back.

Stations disagree about the date, so no wait holds one. Each station counts from when it learns of
a wait, and the first to finish stores its end for all. So a wait may be late but is never early,
and it ends even if the station where it began is dead.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rules.effects import Sheets
from station.play.owed import seconds_left

GRACE = 10
"""Other stations allow this many seconds more, so that usually only one stores the end."""


@dataclass(frozen=True)
class Wait:
    id: str
    label: str
    about: str
    left: int


def waits_in(waits: Sheets, station: str, served: Callable[[str], float]) -> list[Wait]:
    return [
        Wait(
            id,
            fields["name"],
            fields["about"],
            seconds_left(fields["seconds"] + GRACE * (fields["station"] != station), served(id)),
        )
        for id, fields in waits.items()
    ]
