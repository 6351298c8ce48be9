"""Outputs that a job switches on for a moment: a door's lock, a lamp, a smoke machine.

Only a new result sets one off, never a restart or a catch-up. Nor does the self-test, since
whatever is wired here may not be safe to set off.
"""

import time
from collections.abc import Mapping
from contextlib import ExitStack

from rules.effects import slug
from station.devices.board import output
from station.devices.settings import Gpio, Output, Outputs, Pulse
from station.play.outputs import OutputCalls
from station.runtime.link import Link
from station.view.result_feed import Announcement, ResultFeed

LOOK_EVERY = 0.2
"""A correction, or a call from another station, may change no view, so must be looked for."""


def run(link: Link, settings: Pulse, gpio: Gpio) -> None:
    _drive(link, {"pulse": settings}, gpio)


def run_outputs(link: Link, settings: Outputs, gpio: Gpio) -> None:
    _drive(link, settings.root, gpio)


def _drive(link: Link, outputs: Mapping[str, Output], gpio: Gpio) -> None:
    wired = ", ".join(f"GPIO{each.pin}" for each in outputs.values())
    with ExitStack() as held:
        pins = {
            name: held.enter_context(output(each.pin, gpio, off=each.invert))
            for name, each in outputs.items()
        }
        feed = link.post(lambda controller: ResultFeed(controller.clerk)).result()
        calls = link.services.get(OutputCalls)
        off_at, counts = dict.fromkeys(outputs, 0.0), calls.counts
        while link.running():
            link.working(f"{wired} is not pulsed by this test. Play a job to try it.")
            left = {name: at - time.monotonic() for name, at in off_at.items()}
            for name, pin in pins.items():
                pin.state = (left[name] > 0) != outputs[name].invert
            view = link.next_view(min([LOOK_EVERY, *(s for s in left.values() if s > 0)]))
            if view.off:
                return
            latest = link.post(lambda _: feed.latest()).result()
            before, counts = counts, calls.counts
            fired = {*(counts - before), *(slug(name) for news in latest for name in news.fired)}
            for name, each in outputs.items():
                if slug(name) in fired or any(_pulses(n, view.station, each) for n in latest):
                    off_at[name] = time.monotonic() + each.seconds


def _pulses(result: Announcement, station: str, settings: Output) -> bool:
    """`pulse` alone needs no job to name it: it follows the successes at its own station."""
    if not isinstance(settings, Pulse):
        return False
    wanted = result.job and (not settings.jobs or slug(result.job) in settings.jobs)
    return bool(wanted) and result.first_success and result.station == station
