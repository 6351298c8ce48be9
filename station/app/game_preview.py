"""What adding, replacing or removing one game file would do."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from rules.errors import BadInput
from rules.library import BUILT_IN, DICE, TABLES, GameLibrary, game_name
from rules.table_files import merged
from rules.yamlfile import YamlFile
from station.app.config import Config
from station.app.game_check import Findings, check_games
from station.app.scratch_games import FileChange, on_a_copy
from station.errors import without_folder


@dataclass
class ChangePreview(Findings):
    change: FileChange | None = None
    """The change to make, or None if there are faults."""
    gone: list[str] = field(default_factory=list)
    """The rolls, tables and sheets that would no longer be there."""
    new: list[str] = field(default_factory=list)


def preview_change(folder: Path, change: FileChange, config: Config) -> ChangePreview:
    try:
        return on_a_copy(folder, partial(_preview, change, config))
    except BadInput as problem:
        return ChangePreview([str(problem)])


def _preview(change: FileChange, config: Config, copy: Path) -> ChangePreview:
    had_faults, had = set(_loading_faults(copy, config)), _contents(copy)
    change = _try(change, copy)
    path, preview = copy / change.name, ChangePreview()
    for fault in _loading_faults(copy, config):
        # A fault that another file had already must not stop this one from being saved.
        is_anothers = fault in had_faults and str(path) not in fault
        (preview.remarks if is_anothers else preview.faults).append(fault)
    if change.content is not None and not preview.faults:
        name = TABLES if path.suffix.lower() == ".json" else game_name(path)
        found = check_games(GameLibrary(copy, only=_needed_by(path, name)), [name])
        preview.faults, preview.remarks = found.faults, preview.remarks + found.remarks
    if not preview.faults:
        has = _contents(copy)
        preview.change, preview.gone, preview.new = change, sorted(had - has), sorted(has - had)
    preview.faults = [without_folder(fault, copy) for fault in preview.faults]
    preview.remarks = [without_folder(remark, copy).strip() for remark in preview.remarks]
    return preview


def _try(change: FileChange, copy: Path) -> FileChange:
    """Typed tables load from one file only, so those sent under another name are added to it."""
    path = copy / change.name
    change.try_in(copy)
    is_game = game_name(path) in (*BUILT_IN, DICE) or path.with_suffix(".py").exists()
    if change.content is None or is_game or path.suffix.lower() == ".json":
        return change
    sent = YamlFile.read(path)
    if TABLES not in sent.top_level() or sent.system():
        return change
    path.unlink()
    typed = (p for p in copy.iterdir() if game_name(p) == TABLES and p.suffix.lower() != ".json")
    kept = next(typed, None)
    text = merged(YamlFile.read(kept) if kept else None, sent)
    return _try(FileChange(kept.name if kept else f"{TABLES}.yaml", text.encode()), copy)


def _needed_by(path: Path, name: str) -> set[str]:
    system = "" if name == TABLES else YamlFile.read(path).system()
    return {game_name(path), system}


def _loading_faults(folder: Path, config: Config) -> Iterator[str]:
    """What would stop the games from loading, or the station from starting with them."""
    try:
        library = GameLibrary(folder)
        yield from library.table_faults
        library.starting_sheets(samples=config.samples)
    except BadInput as problem:
        yield str(problem)
    for shortcut in config.menu:
        try:
            shortcut.check(folder)
        except BadInput as problem:
            yield f"This station's menu needs {shortcut.play}. {problem}"
    for _, fault in config.booth.problems(folder) if config.booth else ():
        yield f"This booth's scenes need it. {fault}"


def _contents(folder: Path) -> set[str]:
    """Every roll, table and sheet of the games that load."""
    contents: set[str] = set()
    with suppress(BadInput):
        library = GameLibrary(folder)
        for name in library.names:
            with suppress(BadInput):
                game = library.game(name)
                if name == TABLES:
                    contents |= {
                        f"Table: {table}" for table in game.file.top_level().get(TABLES) or ()
                    }
                else:
                    contents |= {f"{game.title}: {each.title}" for each in game.declared.values()}
                for kind, sheets in game.rules.sheets.items():
                    contents |= {f"{kind.capitalize()}: {sheet}" for sheet in sheets}
    return contents
