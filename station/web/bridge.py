"""Between the web's event loop and the station's: work goes one way, and views come back."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from rules.asks import flat_question
from station.app.station import Station
from station.runtime.controller import Controller
from station.runtime.loop import Loop
from station.slow import Slow
from station.view.model import RollView, View

HEARTBEAT_SECONDS = 10

T = TypeVar("T")


async def in_loop(station: Station, work: Callable[[Controller], T]) -> T:
    """Run `work` in the station's loop. When this returns, whatever it stored is on disk."""
    return await asyncio.wrap_future(station.loop.post(work))


async def slowly_in_loop(station: Station, work: Callable[[Controller], Slow[T]]) -> T:
    return await asyncio.wrap_future(station.loop.post_slow(work))


def as_json(view: View) -> dict[str, Any]:
    """The public view as the API gives it."""
    return {**roll_json(view.roll), **{k: v for k, v in asdict(view).items() if k != "roll"}}


def roll_json(roll: RollView) -> dict[str, Any]:
    told = asdict(roll)
    if asked := roll.question:
        told["question"] = {"id": asked.id, **flat_question(asked.ask)}
    return {**told, "outcome": told["result"] and told["result"].pop("facts")}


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
            self._latest = view, f"data: {json.dumps(as_json(view))}\n\n"
        return self._latest[1]

    def _wake(self) -> None:
        for event_loop, changed in tuple(self._readers):
            with suppress(RuntimeError):  # Its event loop has closed.
                event_loop.call_soon_threadsafe(changed.set)
