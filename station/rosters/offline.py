"""Importing into a data folder whose station is not running.

No clerk is made, since one would resume an open roll and count down the jobs in hand.
"""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from rules.effects import Sheets
from rules.errors import BadInput
from rules.library import GameLibrary
from station.errors import FolderInUse
from station.play.identities import Identities
from station.rosters.fields import SheetFields
from station.rosters.merging import Plan, plan
from station.rosters.roster import Roster
from station.store.fold import fold_once
from station.store.journal import Journal
from station.store.queries import JournalReader
from station.store.records import Edited
from station.store.schema import FILE_NAME

STATION = "command line"


def sheets_in(folder: Path | None, library: GameLibrary) -> Sheets:
    """The sheets as they stand, found without writing anything."""
    start = library.starting_sheets(samples=False)
    if not (folder and (folder / FILE_NAME).is_file()):
        return start
    with closing(JournalReader(folder)) as journal:
        return fold_once(journal, start)


def stations_in(folder: Path) -> list[str]:
    """The names of the stations that have played in this run."""
    if not (folder / FILE_NAME).is_file():
        return []
    with closing(JournalReader(folder)) as journal:
        return journal.stations_with_results(0, journal.current_run())


def preview(roster: Roster, known: SheetFields, folder: Path, answers: Mapping[int, bool]) -> Plan:
    """What importing would do, found without writing anything."""
    if not (folder / FILE_NAME).is_file():
        return plan(roster, known, known.sheets, known.sheets)
    with closing(JournalReader(folder)) as journal:
        return _plan(roster, known, journal, answers)


def store(roster: Roster, known: SheetFields, folder: Path, answers: Mapping[int, bool]) -> Plan:
    try:
        journal = Journal(folder, STATION)
    except FolderInUse as problem:
        running = f"A station is running on {folder}"
        raise BadInput(f"{running}. Import on its /roster page, or stop it.") from problem
    with closing(journal):
        made = _plan(roster, known, journal, answers)
        if made.effects:
            body = Edited(reason=made.reason, imported=True)
            journal.commit(records=[journal.draft(body, made.effects)])
    return made


def _plan(
    roster: Roster, known: SheetFields, journal: JournalReader, answers: Mapping[int, bool]
) -> Plan:
    start, used = known.library.starting_sheets(samples=False), Identities(journal).used()
    return plan(roster, known, fold_once(journal, start), start, used, answers=answers)
