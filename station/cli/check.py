"""`dicestation check`: load game files as the station would, and try each procedure."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput
from station.cli.options import GamesFolder

if TYPE_CHECKING:
    from rules.library import GameLibrary


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE or FOLDER]...", exists=True, help="With none, the shipped games."
        ),
    ] = None,
    games: GamesFolder = None,
) -> None:
    """Find mistakes in game files: bad keys, tables that cannot be rolled, rules that break."""
    from rules.library import GameLibrary

    named = [*(paths or ()), *([games] if games else [])]
    libraries = [_library_of(path) for path in named] or [GameLibrary()]
    faults = []
    for library in libraries:
        faults += [
            *library.table_faults,
            *_faults(library, library.own_names if named else library.names),
        ]
    if faults:
        raise BadInput("\n".join(dict.fromkeys(faults)))
    for path, library in zip(named, libraries, strict=False):
        _warn_of_unoffered(library, (path if path.is_dir() else path.parent).resolve().parent)


def _warn_of_unoffered(library: "GameLibrary", data: Path) -> None:
    """Jobs and cards are set against the data folder that holds the games, or else the samples."""
    from rules.library import GameLibrary
    from station.play.unoffered import unoffered
    from station.rosters.offline import sheets_in, stations_in

    own = library.starting_sheets(samples=False)
    shipped = GameLibrary().starting_sheets(samples=False)
    sheets = {**library.starting_sheets(samples=True), **sheets_in(data, library)}
    for each in unoffered(sheets, stations_in(data)):
        if own.get(each.id) != shipped.get(each.id):
            print(f"Warning: {each}")


def _library_of(path: Path) -> "GameLibrary":
    from rules.library import GameLibrary, game_name
    from rules.yamlfile import YamlFile

    if path.is_dir():
        library = GameLibrary(path)
    else:
        names = {game_name(path)}
        if path.suffix.lower() in (".yaml", ".yml"):
            names.add(str(YamlFile.read(path).keys().get("system")).lower())
        library = GameLibrary(path.parent, only=names)
    if not library.own_names and not library.table_faults:
        raise BadInput(f"No game in {path}. Game files end in .yaml or .py.")
    return library


def _faults(library: "GameLibrary", names: Sequence[str]) -> Iterator[str]:
    from rules.dry_run import dry_run
    from rules.library import TABLES
    from rules.questions import counted

    if unloadable := [fault for name in names if (fault := _fails_to_load(library, name))]:
        yield from unloadable
        return
    sheets = library.starting_sheets(samples=True)
    for name in names:
        runs = {p.name: dry_run(p, sheets) for p in library.procedures(name)}
        if not runs:
            yield f"{name} has no procedures. Mark a function with @game.procedure."
        for procedure, run in runs.items():
            for fault, given in run.faults.items():
                typed = (f"{k}={v[0] if isinstance(v, list) else v}" for k, v in given.items())
                yield f"{fault} (in {' '.join([procedure, *typed])})"
        of_tables = list(_rows_never_thrown(library)) if name == TABLES else []
        yield from of_tables
        sound = not of_tables and not (name == TABLES and library.table_faults)
        if runs and sound and not any(run.faults for run in runs.values()):
            played = counted(sum(bool(run.finished) for run in runs.values()), "procedure")
            print(f"{name}: no faults found in {played}")
        for procedure, run in runs.items():
            if not run.finished and not run.faults:
                reason = run.refusal or "It is too large."
                print(f"  {procedure} could not be tried on the sample sheets: {reason}")


def _rows_never_thrown(library: "GameLibrary") -> Iterator[str]:
    """Yields the faults, and prints what is only a remark."""
    from rules.table_checks import unreached_rows

    for rows in unreached_rows(library):
        if rows.is_fault:
            yield rows.message
        else:
            print(rows.message)


def _fails_to_load(library: "GameLibrary", name: str) -> str | None:
    try:
        library.game(name)
    except BadInput as problem:
        return str(problem)
    return None
