"""A whole station, put together from its configuration and its data folder."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Self

from station import salvage
from station.booth.desk import BoothDesk
from station.clerk import Clerk
from station.config import Config
from station.desk import Desk
from station.devices.fitted import fitted
from station.devices.link import Device, Supervisor
from station.games_folder import GamesFolder
from station.journal import Journal
from station.keys.panel import Panel
from station.keys.workstation import Workstation
from station.loop import Loop
from station.pin import Gate, referees_pin, station_secret
from station.sharing.outlook import Sharing


class Station:
    """Enter it to bring the keys and displays up. The web is served on top, by `station.web`."""

    def __init__(
        self, config: Config, data: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.config = config
        self.data = data
        salvaged = salvage.mend(data)
        self._journal = Journal(data, config.name)
        games = GamesFolder(data / "games", config.samples)
        clerk = Clerk(self._journal, games.first_shelf(), samples=config.samples, clock=clock)
        self.gate = Gate(referees_pin(self._journal), clock)
        self.secret = station_secret(self._journal)
        booth = config.booth
        keys = config.menu, Workstation if config.workstation else Panel
        desk = BoothDesk(clerk, self.gate, booth) if booth else Desk(clerk, self.gate, *keys)
        desk.on_tick.append(partial(games.watch, desk))
        desk.on_tick.append(lambda: desk.fault("disk", self._journal.trouble))
        desk.fault(salvage.PART, salvaged)
        self.loop = Loop(desk)
        self._journal_check = salvage.check_later(
            data, lambda message: self.loop.post(lambda desk: desk.fault(salvage.PART, message))
        )
        self.devices: list[Device] = fitted(config)
        self.sharing = Sharing(config.mqtt) if config.mqtt else None
        if self.sharing:
            self.devices.append(Device("mqtt", self.sharing.run))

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
