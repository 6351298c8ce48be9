"""How a route has the station do something.

The station's state belongs to one thread, its loop. A route hands work to that thread and awaits
the result, so the web goes on serving others meanwhile.
"""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from station.app.station import Station
from station.runtime.controller import Controller
from station.slow import Slow
from station.web.view_json import ViewJson

T = TypeVar("T")


async def in_loop(station: Station, work: Callable[[Controller], T]) -> T:
    """Run `work` in the station's loop. When this returns, whatever it stored is on disk."""
    return await asyncio.wrap_future(station.loop.post(work))


async def slowly_in_loop(station: Station, work: Callable[[Controller], Slow[T]]) -> T:
    """The same for long work, which takes turns with the keys."""
    return await asyncio.wrap_future(station.loop.post_slow(work))


async def act(station: Station, work: Callable[[Controller], None]) -> ViewJson:
    """Run `work`, and return the view as it left it."""

    def work_and_look(controller: Controller) -> ViewJson:
        work(controller)
        return ViewJson.of(controller.view())

    return await in_loop(station, work_and_look)
