"""The station's language, read again whenever the organiser saves a file of it."""

from pathlib import Path

from rules.errors import BadInput
from station.app.folder_watch import FolderWatch
from station.language.files import check_offered, read_language
from station.runtime.controller import Controller

PART = "language"


class LanguageFolder:
    """A bad file is shown as a fault, and the words from before it stay."""

    def __init__(self, code: str, folder: Path, controller: Controller) -> None:
        self._code, self._folder, self._controller = code, folder, controller
        self._watch = FolderWatch(folder)
        if not self._read():
            controller.language = read_language(code)

    def watch(self) -> None:
        if self._watch.has_changed(self._controller.clerk.clock()):
            self._read()

    def _read(self) -> bool:
        try:
            check_offered(self._code, self._folder)
            self._controller.language = read_language(self._code, self._folder)
        except BadInput as problem:
            self._controller.fault(PART, str(problem))
            return False
        self._controller.fault(PART, None)
        return True
