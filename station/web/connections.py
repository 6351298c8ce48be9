"""Limits on the web's connections, so that silent or slow ones cannot use up the station's files.

uvicorn closes a connection that is idle after a reply, but waits for ever for a first request, or
for the rest of one.
"""

import asyncio
import socket
import sys
from collections import Counter

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 600 if sys.platform == "linux" else 160
"""A browser opens six at most. A process may have 1,024 files open on Linux, and 256 on macOS."""
ACCEPTED_AT_ONCE = 32
"""Each holds a file before it is counted, so this keeps a flood from overshooting the limit."""
PATIENCE_SECONDS = 10.0
"""For a request's headers, and for any pause in its body."""
SLOWEST_BYTES_PER_SECOND = 1000
UNREAD_SECONDS = 60
"""How long a reply may go unacknowledged, as it does when a phone walks out of range."""


class LimitedConnection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._due = self.loop.time() + PATIENCE_SECONDS
        self._timer = self.loop.call_at(self._due, self._drop_if_late)
        if sys.platform == "linux":
            option = socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000
            transport.get_extra_info("socket").setsockopt(*option)
        if len(self.connections) > MOST_CONNECTIONS:
            self._make_room()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.conn.their_state is h11.SEND_BODY:
            earned = self._due + len(data) / SLOWEST_BYTES_PER_SECOND
            self._due = min(earned, self.loop.time() + PATIENCE_SECONDS)

    def on_response_complete(self) -> None:
        self._due = self.loop.time() + PATIENCE_SECONDS
        super().on_response_complete()

    @property
    def _is_awaited(self) -> bool:
        """Whether the station is waiting for the client, and not the other way round."""
        sending = self.conn.their_state in (h11.IDLE, h11.SEND_BODY)
        return sending and not (self.flow.read_paused or self.transport.get_write_buffer_size())

    @property
    def _address(self) -> str:
        return self.client[0] if self.client else ""

    def _drop_if_late(self) -> None:
        if not self._is_awaited:
            self._due = self.loop.time() + PATIENCE_SECONDS
        if self.loop.time() >= self._due:
            self._drop()
        else:
            self._timer = self.loop.call_at(self._due, self._drop_if_late)

    def _make_room(self) -> None:
        """Drop a connection of the address that has most: if it can, the one longest silent."""
        everyone = [each for each in self.connections if isinstance(each, LimitedConnection)]
        held = Counter(each._address for each in everyone)
        min(everyone, key=lambda c: (-held[c._address], not c._is_awaited, c._due))._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
