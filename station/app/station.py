"""A whole station, put together from its configuration and its data folder."""

import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Self

from station.app.config import Config
from station.app.devices import configured_devices
from station.app.games_folder import GamesFolder
from station.app.language_folder import LanguageFolder
from station.app.look import Look
from station.app.network import StationAddress
from station.booth.controller import BoothController
from station.camera.phone import Phone
from station.keypad.panel import Panel
from station.keypad.workstation import Workstation
from station.language.files import FOLDER
from station.language.translation import Language
from station.play.clerk import Clerk
from station.play.pin import PinGuard, referees_pin
from station.play.signing import station_secret
from station.runtime.controller import Controller
from station.runtime.link import Supervisor
from station.runtime.loop import Loop
from station.store import salvage
from station.store.journal import Journal


class Station:
    """Enter it to bring the keys and displays up. The web is served on top, by `station.web`."""

    def __init__(
        self, config: Config, data: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.config = config
        self.data = data
        self.network = StationAddress(config.web.host, config.web.port)
        salvaged = salvage.salvage_if_damaged(data)
        self._journal = Journal(data, config.name)
        games = GamesFolder(data / "games", config.samples)
        clerk = Clerk(self._journal, games.first_library(), samples=config.samples, clock=clock)
        self.pin_guard = PinGuard(referees_pin(self._journal), clock)
        self.secret = station_secret(self._journal)
        self.look = Look(config.look, self._journal)
        booth = config.booth
        panel = Workstation if config.workstation else Panel
        keys = config.menu, partial(panel, quick=config.quick_keys)
        controller = (
            BoothController(clerk, self.pin_guard, booth)
            if booth
            else Controller(clerk, self.pin_guard, *keys)
        )
        controller.on_tick.append(partial(games.watch, controller))
        controller.on_tick.append(lambda: controller.fault("disk", self._journal.trouble))
        controller.on_tick.append(partial(controller.services.get(Phone).report, controller))
        controller.on_tick.append(LanguageFolder(config.language, data / FOLDER, controller).watch)
        controller.fault(salvage.PART, salvaged)
        controller.just_throw = config.just_throw
        self.loop = Loop(controller)
        self._journal_check = salvage.check_later(
            data,
            lambda message: self.loop.post(
                lambda controller: controller.fault(salvage.PART, message)
            ),
        )
        self.services = controller.services
        self.devices = configured_devices(config)
        self.restart_wanted = threading.Event()
        """Set once the configuration has changed. The web server stops when it is."""

    @property
    def language(self) -> Language:
        return self.loop.view.language

    def __enter__(self) -> Self:
        self.loop.start()
        self._journal_check.start()
        self._supervisor = Supervisor(self.loop, self.devices)
        self._supervisor.start()
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._journal_check.cancel()
        self.loop.stop()
        self._supervisor.stop()
        self._journal.close()
