"""The public view as a stream of server-sent events, which every open page follows."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from station.runtime.loop import Loop
from station.view.model import View
from station.web.view_json import ViewJson

HEARTBEAT_SECONDS = 10


class Feed:
    """Server-sent events of the public view. A slow reader skips to the latest."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._readers: set[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = set()
        self._latest: tuple[View | None, str] = None, ""
        self._closed = False
        loop.listeners.append(lambda view: self._wake())

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closed = True
        self._wake()

    async def events(self) -> AsyncIterator[str]:
        changed = asyncio.Event()
        reader = asyncio.get_running_loop(), changed
        self._readers.add(reader)
        try:
            yield "retry: 1000\n\n"
            while not self._closed:
                changed.clear()
                yield self._event()
                with suppress(TimeoutError):  # The view is sent again, as a sign of life.
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
        finally:
            self._readers.discard(reader)

    def _event(self) -> str:
        view = self._loop.view
        if view is not self._latest[0]:
            self._latest = view, f"data: {ViewJson.of(view).model_dump_json()}\n\n"
        return self._latest[1]

    def _wake(self) -> None:
        for event_loop, changed in tuple(self._readers):
            with suppress(RuntimeError):  # Its event loop has closed.
                event_loop.call_soon_threadsafe(changed.set)
