"""`dicestation check`: load game files as the station would, and try each procedure."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput
from station.cli.options import GamesOption

if TYPE_CHECKING:
    from rules.library import GameLibrary


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE or FOLDER]...", exists=True, help="With none, the shipped games."
        ),
    ] = None,
    games: GamesOption = None,
) -> None:
    """Find mistakes in game files: bad keys, tables that cannot be rolled, rules that break."""
    from rules.library import GameLibrary
    from station.app.game_check import check_games

    named = [*(paths or ()), *([games] if games else [])]
    libraries = [_library_of(path) for path in named] or [GameLibrary()]
    faults = []
    for library in libraries:
        found = check_games(library, library.own_names if named else library.names)
        faults += [*library.table_faults, *found.faults]
        for remark in found.remarks:
            print(remark)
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
            names.add(YamlFile.read(path).system())
        library = GameLibrary(path.parent, only=names)
    if not library.own_names and not library.table_faults:
        raise BadInput(f"No game in {path}. Game files end in .yaml or .py.")
    return library
