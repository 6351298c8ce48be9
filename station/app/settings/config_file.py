"""Where a station's configuration is kept: on a Pi's card, in a named file, or with its data."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from rules.errors import BadInput
from rules.yamlfile import YamlFile
from station.app.config import Config, config_in, virtual_station
from station.app.root_helper import RootHelper
from station.app.settings.history import SettingsHistory
from station.disk import write_whole

OWN_FILE = "settings.yaml"
SPARES = "last-good"
"""The folder in which a Pi's launcher keeps copies of the card's files."""


class ConfigFile:
    def __init__(self, data: Path, path: Path | None = None) -> None:
        """With no `path` it is in the data folder, from the first time that settings are saved."""
        self._data, self._named = data, path is not None
        self.path = path or data / OWN_FILE
        self.card = RootHelper.of_this_service()
        """On a Pi. `path` may then be the launcher's spare, but what is saved goes to the card."""
        self.running = ""
        """The text that the station last started with."""
        self.passed_over = False
        """Whether that is not the file's, because the file is spoilt."""
        self.written_by_hand = self._named and not self.card
        """A card's file comes from the installer, but any other that is named is someone's work."""

    def start(self) -> Config:
        """What to run. Only a named file's first start is refused for a mistake in it."""
        try:
            text, self.passed_over = self._read(), False
            config = self.config(text)
        except BadInput:
            if self._named and not self.running:
                raise
            text, self.passed_over = self._last_that_loads(), True
            config = self.config(text)
        self.running = text
        return config

    def current(self) -> tuple[str, bool]:
        """The text to edit, and whether it stands in for a file that is spoilt."""
        with suppress(BadInput):
            self.config(text := self._read())
            return text, self.path.parent == self._data / SPARES
        return self._last_that_loads(), True

    def config(self, text: str) -> Config:
        return config_in(YamlFile(str(self.path), text), self._data / "games")

    def write(self, text: str) -> None:
        if self.card:
            self.card.ask("save", name="station.yaml", text=text)
            return
        path = self.path.resolve()
        if path.exists() and self.current()[1]:
            shutil.copy(path, path.with_name(f"{path.name}.spoilt"))
        others_may_read = path.exists() and path.stat().st_mode & 0o044
        write_whole(path, text.encode(), private=not others_may_read)

    def _read(self) -> str:
        if self._named or os.path.lexists(self.path):
            return YamlFile.read(self.path).text
        return virtual_station()

    def _last_that_loads(self) -> str:
        earlier = (each.text for each in SettingsHistory(self._data).listed())
        for text in filter(None, [self.running, *earlier]):
            with suppress(BadInput):
                self.config(text)
                return text
        return virtual_station()
