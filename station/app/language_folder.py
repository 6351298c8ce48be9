"""The station's language, read again whenever the organiser saves a file of it."""

from pathlib import Path

from rules.errors import BadInput
from station.app.games_folder import CHECK_SECONDS, listing
from station.language.files import check_offered, read_language
from station.runtime.controller import Controller

PART = "language"


class LanguageFolder:
    """A bad file is shown as a fault, and the words from before it stay."""

    def __init__(self, code: str, folder: Path, controller: Controller) -> None:
        self._code, self._folder, self._controller = code, folder, controller
        self._files, self._checked_at = listing(folder), controller.clerk.clock()
        if not self._read():
            controller.language = read_language(code)

    def watch(self) -> None:
        now = self._controller.clerk.clock()
        if now - self._checked_at >= CHECK_SECONDS:
            self._checked_at = now
            if (files := listing(self._folder)) != self._files:
                self._files = files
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
