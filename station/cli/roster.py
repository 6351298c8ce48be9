"""`dicestation roster`: show what a file of characters holds, or import it."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.effects import name_slug
from rules.errors import BadInput, quoted, unknown
from station.cli.options import AsJson, print_json

if TYPE_CHECKING:
    from station.rosters.merging import Plan
    from station.rosters.roster import Entry, Roster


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
    same: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="In doubt, this row is the person on the station."),
    ] = None,
    new: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="In doubt, this row is a newcomer.")
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what --data would do, and store nothing.")
    ] = False,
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
    answers = _answers(found, same or [], new or [])
    made = None
    if data and not found.problems:
        if not preview and not as_json and sys.stdin.isatty():
            for doubt in offline.preview(found, known, data, answers).doubts:
                if not doubt.answered:
                    answers[doubt.row] = typer.confirm(doubt.question, default=None)
        made = (offline.preview if preview else offline.store)(found, known, data, answers)
    if as_json:
        _print_json(found, made)
    else:
        _print(found, made, stored=not preview)
    if data and not preview:
        check_importable(found)


def _answers(found: "Roster", same: list[str], new: list[str]) -> dict[int, bool]:
    rows = {name_slug(entry.name): entry.row for entry in found.entries}
    for name in (*same, *new) if not found.problems else ():
        if name_slug(name) not in rows:
            raise unknown("name in the file", name, (entry.name for entry in found.entries))
    given = dict.fromkeys(map(name_slug, same), True) | dict.fromkeys(map(name_slug, new), False)
    return {rows[name]: answer for name, answer in given.items() if name in rows}


def _cautions(made: "Plan | None") -> list[str]:
    """What the import takes away, and then what it had to guess."""
    if made is None:
        return []
    guesses = [
        f"{doubt.question} Taken as {'the same' if doubt.same else 'a newcomer'}. "
        f"{'--new' if doubt.same else '--same'} {shlex.quote(doubt.name)} says otherwise."
        for doubt in made.doubts
        if not doubt.answered
    ]
    return [*made.losses, *guesses, *made.warnings]


def _entries(found: "Roster", made: "Plan | None") -> list["Entry"]:
    return [change.entry for change in made.changes] if made else found.entries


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


def _print_json(found: "Roster", made: "Plan | None") -> None:
    """Names and numbers are the file's own, and a badge is the one that its wearer will have."""
    characters = [
        {"name": entry.name, "badge": outcome.fields.get("badge"), "stats": entry.stats}
        for entry, outcome in zip(found.entries, _entries(found, made), strict=True)
    ]
    problems = [{"row": each.row, "message": each.message} for each in found.problems]
    print_json({"characters": characters, "problems": problems})
    for warning in *_cautions(made), *found.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _print(found: "Roster", made: "Plan | None", *, stored: bool) -> None:
    from rules.wording import counted
    from station.rosters.columns import IGNORE

    if cautions := _cautions(made):
        print(*cautions, sep="\n", end="\n\n")
    entries = _entries(found, made)
    notes = {change.entry.row: change.notes for change in made.changes} if made else {}
    names = max((len(entry.name) for entry in entries), default=0)
    badges = max((len(entry.fields.get("badge", "")) for entry in entries), default=0)
    for entry in entries:
        stats = ", ".join(
            f"{found.spelt.get(name, name)} {value}" for name, value in entry.stats.items()
        )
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
    if made:
        if made.missing:
            print(f"Not in this file, and still aboard: {', '.join(made.missing)}")
        print(f"{'Imported' if stored else 'Would import'} {made.summary}.")
    elif found.problems:
        print(f"Mend {counted(len(found.problems), 'problem')} before importing.")
    else:
        print(f"{counted(len(found.entries), 'character')}. Add --data DIR to import.")
