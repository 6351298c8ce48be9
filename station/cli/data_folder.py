"""The commands on a data folder: `export`, `fairness`, `backup` and `restore`."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput
from station.cli.options import AsJson, print_json

if TYPE_CHECKING:
    from rules.library import GameLibrary
    from station.store.queries import JournalReader

BAR_WIDTH = 30

Data = Annotated[Path, typer.Option(help="The station's data folder.")]


def export(
    data: Data,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a spreadsheet.")] = False,
) -> None:
    """List every result in a journal. It works while the station runs, and shows secrets."""
    from station.reports.export import csv_lines, json_lines, results

    if as_json and as_csv:
        raise BadInput("Give --json or --csv, not both.")
    with _journal_in(data) as journal:
        if as_json or as_csv:
            return _print_all(csv_lines(journal, _games(data)) if as_csv else json_lines(journal))
        record = None
        for record, voided in results(journal):
            body = record.body
            given = " ".join(f"{name}={value}" for name, value in body.given.items())
            headline = f"{body.headline}{' (undone)' if voided else ''}"
            print(f"{record.id}  {record.station}  {body.procedure} {given}: {headline}")
        if record is None:
            print("No results yet.")
    return None


def fairness(data: Data, as_json: AsJson = False) -> None:
    """Say whether this run's dice and bags look fair, or that there are too few rolls to tell."""
    from station.reports.fairness import NOTE, FairnessReport

    with _journal_in(data) as journal:
        findings = FairnessReport(journal.note(NOTE)).report(journal)
    if as_json:
        return print_json({"sets": [asdict(finding) for finding in findings]})
    for finding in findings:
        print(f"{finding.station}: {finding.what}: {finding.verdict}\n{finding.reason}")
        most = max(count for _, count, _ in finding.bars)
        for label, count, fair in finding.bars:
            bar = "█" * round(BAR_WIDTH * count / most)
            print(f"  {label:>6} {bar:<{BAR_WIDTH}} {count} (fair: {fair:.1f})")
        print()
    if not findings:
        print("Nothing has been thrown or drawn in this run.")
    return None


def backup(
    file: Annotated[Path, typer.Argument(help="The ZIP file to make.")],
    data: Data,
) -> None:
    """Copy the journal, games, lessons and photographs. It works while the station runs."""
    from station import disk
    from station.store.backup import backup_chunks
    from station.store.salvage import noticing_damage

    if file.exists():
        raise BadInput(f"Cannot make {file}: File exists.")
    partial = file.with_name(f"{file.name}.part")  # Half a backup must not pass for a whole one.
    try:
        with noticing_damage(data), open(partial, "wb", opener=_for_the_owner_only) as opened:
            opened.writelines(backup_chunks(data))
        disk.replace(partial, file)
    except OSError as error:
        raise BadInput(f"Cannot make {file}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
    print(f"Backed up to {file}. It holds the referee's secrets.")


def restore(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="A backup.")],
    data: Data,
    archive: Annotated[
        bool, typer.Option("--archive", help="Let a backup of a later run end the run in play.")
    ] = False,
) -> None:
    """Add all that a backup holds to a data folder. Nothing already there is deleted."""
    from station.play import restoring
    from station.store.journal import Journal
    from station.store.salvage import salvage_if_damaged

    if salvaged := salvage_if_damaged(data):
        print(f"The journal in {data}: {salvaged}")
    with closing(Journal(data, "")) as journal:
        into = restoring.StoppedStation(journal)
        try:
            print(restoring.restore(file, data, into, code=True, archive=archive))
        except restoring.WouldArchive as warning:
            raise BadInput(f"{warning} To go ahead, add --archive.") from warning


def _for_the_owner_only(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _print_all(lines: Iterator[str]) -> None:
    try:
        sys.stdout.writelines(lines)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"Cannot write the results: {error.strerror}.") from error


def _games(data: Path) -> "GameLibrary":
    from station.app.games_folder import GamesFolder

    return GamesFolder(data / "games", samples=True).first_library()


@contextmanager
def _journal_in(data: Path) -> Iterator["JournalReader"]:
    from station.store.queries import JournalReader
    from station.store.salvage import noticing_damage

    with noticing_damage(data), closing(JournalReader(data)) as journal:
        yield journal
