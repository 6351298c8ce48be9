"""Sockets that a running station listens on beside its first: one for phones, and one for HTTPS."""

import asyncio
import socket
import ssl
from typing import NamedTuple

import uvicorn

from rules.errors import BadInput
from station.app.network import listen
from station.web.connections import (
    ACCEPTED_AT_ONCE,
    MOST_CONNECTIONS,
    PATIENCE_SECONDS,
    LimitedConnection,
)

HTTPS_PORT = 8443
LAST_REPLY_SECONDS = 0.2
"""A referee who closes the station from a phone is told that it worked, and then cut off."""


class Listener(NamedTuple):
    host: str
    port: int
    server: asyncio.Server


class Listeners:
    """Use it only in the web's event loop, and hold `changing` meanwhile."""

    def __init__(self, web: uvicorn.Server) -> None:
        self._web = web
        self._open: dict[str, Listener] = {}
        self.changing = asyncio.Lock()

    def port(self, scheme: str, host: str | None) -> int | None:
        listener = self._open.get(scheme)
        return listener.port if listener and listener.host == host else None

    async def open_http(self, host: str, port: int) -> None:
        await self._serve("http", host, listen(host, port), None)

    async def open_https(self, host: str, context: ssl.SSLContext) -> None:
        try:
            listening = listen(host, HTTPS_PORT)
        except BadInput:  # Another station on this computer has it.
            listening = listen(host, 0)
        await self._serve("https", host, listening, context)

    def close(self) -> None:
        for scheme in list(self._open):
            self._close(scheme)

    async def _serve(
        self, scheme: str, host: str, listening: socket.socket, context: ssl.SSLContext | None
    ) -> None:
        web = self._web
        server = await asyncio.get_running_loop().create_server(
            lambda: LimitedConnection(web.config, web.server_state, {}),
            sock=listening,
            backlog=ACCEPTED_AT_ONCE,
            ssl=context,
            ssl_handshake_timeout=PATIENCE_SECONDS if context else None,
        )
        listening.listen(MOST_CONNECTIONS)
        self._close(scheme)
        self._open[scheme] = Listener(host, listening.getsockname()[1], server)

    def _close(self, scheme: str) -> None:
        """Stop listening, and drop those who came in that way."""
        if (listener := self._open.pop(scheme, None)) is None:
            return
        address = listener.server.sockets[0].getsockname()[:2]
        listener.server.close()
        for connection in self._web.server_state.connections:
            if isinstance(connection, LimitedConnection) and connection.server == address:
                connection.loop.call_later(LAST_REPLY_SECONDS, connection.transport.abort)
