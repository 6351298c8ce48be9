"""The organiser's own games, reloaded when saved. A bad edit leaves the old rules running."""

from concurrent.futures import Future
from pathlib import Path

from rules.errors import BadInput
from rules.library import GameLibrary
from rules.yamlfile import MOST_PROBLEMS
from station.app.folder_watch import FolderWatch
from station.background import in_thread
from station.errors import without_folder
from station.runtime.controller import Controller

PART = "rules"

Loaded = tuple[GameLibrary | None, str | None]
"""The games, unless one is broken, and whatever is wrong."""


class GamesFolder:
    def __init__(self, folder: Path, samples: bool) -> None:
        self._folder = folder
        self._samples = samples
        self._watch = FolderWatch(folder)
        self.loading: Future[Loaded] | None = None
        self.problem: str | None = None

    def first_library(self) -> GameLibrary:
        """The folder's games or, if they are broken, the shipped ones, so that the box starts."""
        library, self.problem = self._load()
        return library or GameLibrary()

    def watch(self, controller: Controller) -> None:
        """Files are read in another thread, so that a large one does not hold up the keys."""
        if not self.loading and self._watch.has_changed(controller.clerk.clock()):
            self.loading = in_thread("games", self._load)
        if self.loading and self.loading.done():
            loaded, self.loading = self.loading, None
            library, self.problem = loaded.result()
            if library:
                controller.clerk.use(library)
        controller.fault(PART, self.problem)

    def _load(self) -> Loaded:
        try:
            library = GameLibrary(self._folder)
            library.starting_sheets(samples=self._samples)
        except BadInput as problem:
            return None, without_folder(str(problem), self._folder)
        faults = "\n".join(library.table_faults[:MOST_PROBLEMS])
        return library, without_folder(faults, self._folder) or None
