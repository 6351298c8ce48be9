"""Serving the web application until the process is told to stop."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from rules.errors import BadInput
from station.app.station import Station
from station.web.app import create_app
from station.web.connections import ACCEPTED_AT_ONCE, MOST_CONNECTIONS, LimitedConnection
from station.web.listeners import Listeners
from station.web.view_feed import Feed

TICK = 0.4
"""How often it looks whether to stop. uvicorn's 0.1 s is a fifth of an idle station's work."""


class Server(uvicorn.Server):
    def __init__(self, station: Station, on_ready: Callable[[], None] = lambda: None) -> None:
        self._on_ready = on_ready
        # No access log, since sign-in links carry keys. No proxy headers, since whoever could
        # forge an address would get fresh tries at the PIN. No warnings, since each malformed
        # request would write one to the card.
        config = uvicorn.Config(
            create_app(station),
            http=LimitedConnection,
            backlog=ACCEPTED_AT_ONCE,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._network, self._restart_wanted = station.network, station.restart_wanted
        self._feed, self._listeners = station.services.get(Feed), Listeners(self)
        station.services.put(self._listeners)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual event loop stops listening for good if a client vanishes as it connects.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():  # asyncio also took `backlog` for the kernel's queue.
            listener.listen(MOST_CONNECTIONS)
            self._network.port = listener.getsockname()[1]
        if self._network.chosen and not self._network.always_open:  # As before a restart.
            try:
                await self._listeners.open_http(self._network.chosen, self._network.port)
            except BadInput:
                self._network.chosen = None
        self._on_ready()

    async def main_loop(self) -> None:
        while not (await self.on_tick(0) or self._restart_wanted.is_set()):
            await asyncio.sleep(TICK)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._feed.close()
        self._listeners.close()
        await super().shutdown(sockets)
