"""Changing the games folder from the console. Python files are code, so they are only listed.

A change is tried first, and one with faults changes nothing. The version that a change replaces or
removes is kept in a folder of its own, so that it can be put back.
"""

import hashlib
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from rules.effects import slug
from rules.errors import BadInput, quoted
from rules.library import game_name
from rules.yamlfile import LARGEST_FILE, YamlFile
from station import disk
from station.app.config import Config
from station.app.folder_watch import listing
from station.app.game_preview import ChangePreview, preview_change
from station.app.scratch_games import FileChange
from station.app.station import Station
from station.errors import Conflict, storing

YAML, JSON, PYTHON = (".yaml", ".yml"), (".json",), (".py",)
LONGEST_NAME = 80
MOST_FILES = 500


@dataclass(frozen=True)
class GameFile:
    name: str
    editable: bool
    present: bool
    has_earlier: bool
    """Whether a version that was replaced or removed can be put back."""


class GameFiles:
    """Every method may be called from any thread but the station's loop, which must not wait."""

    def __init__(self, data: Path, config: Config) -> None:
        self._folder, self._earlier, self._config = data / "games", data / "earlier-games", config
        self._lock = threading.RLock()
        self._last: tuple[object, ChangePreview] | None = None

    def listed(self) -> list[GameFile]:
        present, earlier = _names_in(self._folder), _names_in(self._earlier)
        return [
            GameFile(name, _suffix(name) not in PYTHON, name in present, name in earlier)
            for name in sorted({*present, *earlier})
        ]

    def text(self, name: str, *, earlier: bool) -> str:
        folder = self._earlier if earlier else self._folder
        return YamlFile.read(folder / _editable(name, folder)).text

    def saving(self, name: str, content: bytes) -> FileChange:
        """The change that saves `content`, under a name as it was typed or uploaded."""
        if len(content) > LARGEST_FILE:
            raise BadInput(f"A game file has at most {LARGEST_FILE:,} bytes.")
        if not content.strip():
            raise BadInput("That is empty. Paste a game, or choose a file.")
        sent = PureWindowsPath(name.strip())  # It takes either kind of slash as a folder's end.
        if _suffix(sent.name) in PYTHON:
            raise BadInput("Python loads only from disk. Copy it into the station's games folder.")
        stem = sent.name
        while _suffix(stem) in (*YAML, *JSON, ".txt"):
            stem = Path(stem).stem
        if not 0 < len(slug(stem)) <= LONGEST_NAME:
            raise BadInput(f"Give it a name of up to {LONGEST_NAME} letters or digits.")
        looks_like_json = _suffix(sent.name) not in YAML and content.lstrip().startswith(b"{")
        suffixes = JSON if _suffix(sent.name) in JSON or looks_like_json else YAML
        names = _names_in(self._folder)
        same = (
            n for n in names if _suffix(n) in suffixes and slug(game_name(Path(n))) == slug(stem)
        )
        if not (existing := next(same, None)) and len(names) >= MOST_FILES:
            raise BadInput(f"There may be at most {MOST_FILES} game files.")
        return FileChange(existing or slug(stem) + suffixes[0], content)

    def removing(self, name: str) -> FileChange:
        return FileChange(_editable(name, self._folder), None)

    def version(self, name: str) -> str:
        """A digest of the file, or "" if there is none."""
        path = self._folder / name
        return hashlib.sha256(path.read_bytes()).hexdigest()[:16] if path.is_file() else ""

    def preview(self, change: FileChange) -> ChangePreview:
        """The last one is remembered, since saving follows checking."""
        with self._lock:
            key = change, listing(self._folder)
            if not self._last or self._last[0] != key or self._last[1].faults:
                self._last = key, preview_change(self._folder, change, self._config)
            return self._last[1]

    def checked(self, change: FileChange) -> FileChange:
        """The change to make, or `BadInput` with its faults."""
        preview = self.preview(change)
        if preview.change is None:
            raise BadInput("\n".join(preview.faults))
        return preview.change

    def make(self, change: FileChange, seen: str) -> FileChange:
        """`seen` is the `version` of the file that the referee was told would go."""
        with self._lock:
            made = self.checked(change)
            if self.version(made.name) != seen:
                raise Conflict(f"{made.name} has changed since. Check it again.")
            with storing(made.name):
                self.write(made)
            return made

    def make_all(self, changes: Iterable[FileChange]) -> None:
        """For changes that the caller has tried."""
        with self._lock:
            for change in changes:
                self.write(change)

    def write(self, change: FileChange) -> None:
        """Carry out a change that has been previewed with no faults."""
        path = self._folder / change.name
        if path.is_file() and (before := path.read_bytes()) != change.content:
            disk.write_whole(self._earlier / change.name, before)
        if change.content is None:
            disk.remove(path)
        else:
            disk.write_whole(path, change.content)


def game_files_of(station: Station) -> GameFiles:
    return station.services.get(GameFiles, lambda: GameFiles(station.data, station.config))


def _suffix(name: str) -> str:
    return Path(name).suffix.lower()


def _names_in(folder: Path) -> list[str]:
    names = (path.name for path in folder.glob("[!._]*") if path.is_file())
    return [name for name in names if _suffix(name) in (*YAML, *JSON, *PYTHON)]


def _editable(name: str, folder: Path) -> str:
    if name not in _names_in(folder) or _suffix(name) in PYTHON:
        raise BadInput(f"There is no YAML game or table called {quoted(name)}.")
    return name
