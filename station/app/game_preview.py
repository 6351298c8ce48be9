"""What adding, replacing or removing one game file would do, found on a copy of the folder.

The check can take many seconds of processor time, so it runs as a process of its own, where it
cannot hold up the keys.
"""

import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.errors import BadInput
from rules.library import BUILT_IN, DICE, TABLES, GameLibrary, game_name
from rules.table_files import joined
from rules.yamlfile import YamlFile
from station.app.config import Config
from station.app.game_check import Findings, check_games
from station.background import in_process

LONGEST_CHECK = 120


@dataclass(frozen=True)
class FileChange:
    name: str
    content: bytes | None
    """None removes the file."""


@dataclass
class ChangePreview(Findings):
    change: FileChange | None = None
    """The change to make, or None if there are faults."""
    gone: list[str] = field(default_factory=list)
    """The rolls, tables and sheets that would no longer be there."""
    new: list[str] = field(default_factory=list)


def preview_change(folder: Path, change: FileChange, config: Config) -> ChangePreview:
    try:
        reply = in_process(__name__, pickle.dumps((folder, change, config)), LONGEST_CHECK)
    except subprocess.TimeoutExpired:
        return ChangePreview(
            [f"Checking took more than {LONGEST_CHECK} s. Split it into smaller files."]
        )
    except subprocess.CalledProcessError:
        return ChangePreview(["The check stopped before its end. The station's own log says why."])
    preview: ChangePreview = pickle.loads(reply)
    return preview


def main() -> None:
    """The other process: a change comes in on standard input, and its preview goes out."""
    if sys.platform != "win32":
        os.nice(10)
    folder, change, config = pickle.load(sys.stdin.buffer)
    with TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        copy = Path(scratch)
        for path in filter(Path.is_file, folder.glob("[!.]*")):
            shutil.copy(path, copy)
        try:
            preview = _preview(copy, change, config)
        except BadInput as problem:
            preview = ChangePreview([str(problem)])
    preview.faults = [fault.replace(f"{copy}{os.sep}", "") for fault in preview.faults]
    preview.remarks = [remark.replace(f"{copy}{os.sep}", "").strip() for remark in preview.remarks]
    pickle.dump(preview, sys.stdout.buffer)


def _preview(copy: Path, change: FileChange, config: Config) -> ChangePreview:
    had_faults, had = set(_loading_faults(copy, config)), _contents(copy)
    change = _make(change, copy)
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
    return preview


def _make(change: FileChange, copy: Path) -> FileChange:
    """Typed tables load from one file only, so those sent under another name are added to it."""
    path = copy / change.name
    if change.content is None:
        path.unlink(missing_ok=True)
        return change
    path.write_bytes(change.content)
    is_game = game_name(path) in (*BUILT_IN, DICE) or path.with_suffix(".py").exists()
    if is_game or path.suffix.lower() == ".json":
        return change
    sent = YamlFile.read(path)
    if TABLES not in sent.keys() or "system" in sent.keys():  # noqa: SIM118 - not a mapping
        return change
    path.unlink()
    typed = (p for p in copy.iterdir() if game_name(p) == TABLES and p.suffix.lower() != ".json")
    kept = next(typed, None)
    text = joined(YamlFile.read(kept) if kept else None, sent)
    return _make(FileChange(kept.name if kept else f"{TABLES}.yaml", text.encode()), copy)


def _needed_by(path: Path, name: str) -> set[str]:
    system = "" if name == TABLES else str(YamlFile.read(path).keys().get("system")).lower()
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
                    contents |= {f"Table: {table}" for table in game.file.keys().get(TABLES) or ()}
                else:
                    contents |= {f"{game.title}: {each.title}" for each in game.declared.values()}
                for kind, sheets in game.rules.sheets.items():
                    contents |= {f"{kind.capitalize()}: {sheet}" for sheet in sheets}
    return contents
