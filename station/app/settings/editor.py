"""Changing the settings. A change is checked whole first, and what it replaces is remembered.

A game's own settings count at once. Any other change has the station start again, which loses
nothing, since it comes back as it does from a power cut.
"""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from rules.errors import BadInput
from station.app.config import Config
from station.app.game_files import game_files_of
from station.app.settings.config_file import ConfigFile
from station.app.settings.form import Difference, differences, station_form, without_line_numbers
from station.app.settings.game_settings import GameSettings
from station.app.settings.history import EarlierSettings, SettingsHistory
from station.app.settings.yaml_edit import Values, edited
from station.app.station import Station
from station.errors import Conflict, storing
from station.play.pin import pin_from_environment, store_pin
from station.play.signing import signature

PIN = re.compile(r"[0-9]{4,16}")


@dataclass(frozen=True)
class SavedSettings:
    text: str
    config: Config
    games: GameSettings
    file_is_spoilt: bool
    """If so, these are the last that worked."""
    version: str

    @property
    def values(self) -> Values:
        """What the text sets, with stars for each secret."""
        return self.config.model_dump(mode="json", exclude_unset=True)


class SettingsEditor:
    """Every method may be called from any thread but the station's loop, which must not wait."""

    def __init__(self, station: Station) -> None:
        self._station, self._lock = station, threading.Lock()
        self.file = station.services.get(ConfigFile, lambda: _unread_file(station))
        self.history = SettingsHistory(station.data)
        self.game_files = game_files_of(station)
        self.restart_due = False
        """Whether what has been saved is not what is running."""

    def saved(self) -> SavedSettings:
        text, spoilt = self.file.current()
        games = GameSettings(self._station.data / "games")
        version = signature(self._station.secret, json.dumps([text, games.values]))
        return SavedSettings(text, self.file.config(text), games, spoilt, version)

    def drafted(self, saved: SavedSettings, values: Values) -> tuple[str, Config]:
        """The text and the configuration that a form's `values` would make."""
        text = edited(saved.text, saved.values, values)
        with without_line_numbers():
            config = self.file.config(text)
        before, after = (each.model_dump(exclude_unset=True) for each in (saved.config, config))
        for change in differences(before, after):
            if change.after is not None and not station_form().offers(change.path, change.after):
                raise BadInput(f"{'.'.join(change.path)} can be changed only in the file.")
        return text, config

    def save(self, seen: str, values: Values, games: dict[str, Values]) -> None:
        with self.changing(seen) as saved:
            self._apply(saved, self.drafted(saved, values)[0], games)

    def earlier(self, saved: SavedSettings) -> Iterator[tuple[EarlierSettings, list[Difference]]]:
        """Those that can be gone back to, each with what that would change."""
        now = {**saved.config.model_dump(), "games": saved.games.values}
        for each in self.history.listed():
            with suppress(BadInput):  # Its menu names a game that has since been removed.
                games = saved.games.values | _still_there(each, saved)
                then = {**self.file.config(each.text).model_dump(), "games": games}
                if changes := [*differences(now, then)]:
                    yield each, changes

    def go_back(self, seen: str, number: int) -> None:
        with self.changing(seen) as saved:
            wanted = next((each for each, _ in self.earlier(saved) if each.number == number), None)
            if wanted is None:
                raise Conflict("Those settings are no longer kept.")
            self._apply(saved, wanted.text, _still_there(wanted, saved))

    @contextmanager
    def changing(self, seen: str) -> Iterator[SavedSettings]:
        """`seen` is the version of the settings that the referee was looking at."""
        with self._lock:
            if self.restart_due:
                raise Conflict("The station is starting again. Try once more in a moment.")
            if (saved := self.saved()).version != seen:
                raise Conflict("The settings have been changed elsewhere. Load this page again.")
            with storing("The settings"):
                yield saved

    def remember(self, saved: SavedSettings) -> None:
        parts = {device.name for device in self._station.devices}
        faults = [fault.part for fault in self._station.loop.view.faults if fault.part in parts]
        self.history.add(self.file.running, saved.games.values, faults)
        if saved.text != self.file.running:
            self.history.add(saved.text, saved.games.values, None)

    def write(self, text: str) -> None:
        was_spoilt = self.file.current()[1]
        self.file.write(text)
        self.restart_due = text != self.file.running or was_spoilt or self.file.passed_over

    @property
    def pin_is_fixed(self) -> bool:
        """On a Pi it is the launcher that sets the variable, from the card."""
        return bool(pin_from_environment()) and not self.file.card

    def set_pin(self, typed: str) -> None:
        if self.pin_is_fixed:
            raise Conflict("DICESTATION_PIN sets this station's PIN, so change it there.")
        if not PIN.fullmatch(pin := "".join(typed.split())):
            raise BadInput("A PIN has 4 to 16 digits, so that it can be typed on the keypad.")
        with self._lock:
            if self.file.card:
                self.file.card.ask("save", name="pin.txt", text=f"{pin}\n")
            else:
                self._station.loop.post(
                    lambda controller: store_pin(controller.clerk.journal, pin)
                ).result()
            self._station.pin_guard.pin = pin

    def _apply(self, saved: SavedSettings, text: str, games: dict[str, Values]) -> None:
        changes = saved.games.changes(games, self.game_files)
        with without_line_numbers():
            for change in changes:
                self.game_files.checked(change)
        self.remember(saved)
        self.game_files.make_all(changes)
        self.write(text)


def _still_there(earlier: EarlierSettings, saved: SavedSettings) -> dict[str, Values]:
    return {game: values for game, values in earlier.games.items() if game in saved.games.values}


def _unread_file(station: Station) -> ConfigFile:
    """For a station that was put together by a program, and not from a file."""
    file = ConfigFile(station.data)
    file.written_by_hand = True
    file.start()
    return file
