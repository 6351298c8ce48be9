"""The owed rolls that can be taken at one station: all but the jobs that another is timing.

Every view lists them, so only what has changed since the last look is worked out again.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rules.effects import OWED, Fields, Sheets
from rules.library import GameLibrary
from station.play.owed import Owed, owed_rolls, seconds_left
from station.store.sheets import FoldedSheets


class OwedLists(NamedTuple):
    all: tuple[Owed, ...] = ()
    public: tuple[Owed, ...] = ()
    jobs: tuple[Owed, ...] = ()
    """Those with a countdown, hidden or not."""


class OwedHere:
    def __init__(self, station: str, served: Callable[[str], float]) -> None:
        self._station, self._served = station, served
        self._folded: FoldedSheets | None = None
        self._changes = 0
        self._library: GameLibrary | None = None
        self._others: Sheets = {}
        self._sheets: dict[str, Fields] = {}
        self._rolls: dict[str, Owed] = {}
        self._lists = OwedLists()

    def now(self, folded: FoldedSheets, library: GameLibrary) -> OwedLists:
        same_sheets = folded is self._folded and folded.changes == self._changes
        if not same_sheets or library is not self._library:
            self._read(folded.owed, library)
            self._folded, self._changes, self._library = folded, folded.changes, library
            self._list()
        ticked = {
            job.id: replace(job, left=left)
            for job in self._lists.jobs
            if (left := seconds_left(job.seconds, self._served(job.id))) != job.left
        }
        if ticked:
            self._rolls |= ticked
            self._list()
        return self._lists

    def _read(self, sheets: Sheets, library: GameLibrary) -> None:
        """A sheet is replaced when it changes, and a roll hangs only on which others exist."""
        prefix = f"{OWED}/"
        owed = {id: fields for id, fields in sheets.items() if id.startswith(prefix)}
        others = {id: sheets[id] for id in sheets.keys() - owed.keys()}
        known = self._sheets
        if library is not self._library or others.keys() != self._others.keys():
            known = {}
        changed = {id: fields for id, fields in owed.items() if known.get(id) is not fields}
        fresh = {roll.id: roll for roll in owed_rolls(others | changed, library, self._served)}
        for id in changed:
            self._rolls.pop(id, None)
        rolls = self._rolls | fresh
        self._rolls = {id: rolls[id] for id in owed if id in rolls}
        self._sheets, self._others = owed, others

    def _list(self) -> None:
        here = [o for o in self._rolls.values() if not o.seconds or o.station == self._station]
        self._lists = OwedLists(
            tuple(here),
            tuple([owed for owed in here if not owed.hidden]),
            tuple([owed for owed in here if owed.seconds]),
        )
