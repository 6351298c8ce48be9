"""`dicestation roster`: show what a file of characters holds, or import it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput, quoted
from station.cli.options import AsJson, print_json

if TYPE_CHECKING:
    from station.rosters.merging import Plan
    from station.rosters.roster import Roster


def roster(
    file: Annotated[
        Path,
        typer.Argument(help="CSV, TSV, xlsx, ods, xls, a LarpManager ZIP, or Foundry VTT actors."),
    ],
    data: Annotated[
        Path | None, typer.Option(help="The station's data folder. Without it, nothing is stored.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEADING=USE",
            help="What a column holds: name, badge, specialty, level, note, a field, or ignore.",
        ),
    ] = None,
    sheet: Annotated[str, typer.Option(help="Which sheet of a workbook, or file of a ZIP.")] = "",
    as_json: AsJson = False,
) -> None:
    """Import characters. A second import keeps what play has changed."""
    from rules.library import GameLibrary
    from station.rosters import offline
    from station.rosters.columns import NAME
    from station.rosters.fields import SheetFields
    from station.rosters.merging import check_importable
    from station.rosters.reading import read_roster

    library = GameLibrary(data / "games" if data else None)
    known = SheetFields(library, offline.sheets_in(data, library))
    found = read_roster(_bytes_of(file), known, _chosen(column or []), sheet)
    if found.columns and all(each.use != NAME for each in found.columns):
        raise BadInput(f"{found.problems[0].message} Say which it is: --column HEADING=name.")
    done = offline.store(found, known, data, library) if data and not found.problems else None
    if as_json:
        _print_json(found)
    else:
        _print(found, done)
    if data:
        check_importable(found)


def _bytes_of(file: Path) -> bytes:
    from station.rosters.limits import LARGEST_FILE

    try:
        with file.open("rb") as opened:
            return opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from error


def _chosen(settings: list[str]) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise BadInput(f"Expected --column HEADING=USE, not {quoted(setting)}.")
    return dict(setting.rsplit("=", 1) for setting in settings)


def _print_json(found: "Roster") -> None:
    characters = [
        {"name": entry.name, "badge": entry.fields.get("badge"), "stats": entry.stats}
        for entry in found.entries
    ]
    problems = [{"row": each.row, "message": each.message} for each in found.problems]
    print_json({"characters": characters, "problems": problems})
    for warning in found.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _print(found: "Roster", done: "Plan | None") -> None:
    from rules.questions import counted
    from station.rosters.columns import IGNORE

    notes = {change.entry.row: change.notes for change in done.changes} if done else {}
    names = max((len(entry.name) for entry in found.entries), default=0)
    badges = max((len(entry.fields.get("badge", "")) for entry in found.entries), default=0)
    for entry in found.entries:
        stats = ", ".join(f"{name} {value}" for name, value in entry.stats.items())
        print(f"{entry.name:{names}}  {entry.fields.get('badge', ''):{badges}}  {stats}".rstrip())
        for note in notes.get(entry.row, ()):
            print(f"    {note}")
    print()
    if others := [table for table in found.tables if table != found.table]:
        print(f"Read {quoted(found.table)}. --sheet reads another: {', '.join(others)}")
    if ignored := [c.title for c in found.columns if c.use == IGNORE]:
        print(f"Left out: {', '.join(ignored)}. --column HEADING=USE takes one in.")
    if seen := found.seen_by_players:
        print(f"Players will see their own: {', '.join(seen)}.")
        print("--column HEADING=note keeps one for the referee alone.")
    for warning in found.warnings:
        print(f"Warning: {warning}")
    for problem in found.problems:
        print(f"Row {problem.row}: {problem.message}")
    if done:
        if done.missing:
            print(f"Not in this file, and still aboard: {', '.join(done.missing)}")
        print(f"Imported {done.summary}.")
    elif found.problems:
        print(f"Mend {counted(len(found.problems), 'problem')} before importing.")
    else:
        print(f"{counted(len(found.entries), 'character')}. Add --data DIR to import.")
