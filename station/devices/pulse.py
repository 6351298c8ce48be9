"""An output that a success switches on for a moment: a door's lock, a lamp, a smoke machine.

Only a new result made at this station pulses it: a restart or a result from another station does
not. Nor does the self-test, since whatever is wired here may not be safe to set off.
"""

import time

from rules.effects import slug
from station.devices.board import output
from station.devices.settings import Gpio, Pulse
from station.runtime.link import Link
from station.view.result_feed import Announcement, ResultFeed


def run(link: Link, settings: Pulse, gpio: Gpio) -> None:
    with output(settings.pin, gpio, off=settings.invert) as pin:
        feed = link.post(lambda controller: ResultFeed(controller.clerk)).result()
        off_at, view = 0.0, None
        while link.running():
            link.working(f"GPIO{settings.pin} is not pulsed by this test. Play a job to try it.")
            left = off_at - time.monotonic()
            pin.state = (left > 0) != settings.invert
            seen, view = view, link.next_view(min(left, 1) if left > 0 else 1)
            if view.off:
                return
            latest = link.post(lambda _: feed.latest()).result() if view is not seen else []
            if any(_pulses(result, view.station, settings) for result in latest):
                off_at = time.monotonic() + settings.seconds


def _pulses(result: Announcement, station: str, settings: Pulse) -> bool:
    wanted = result.job and (not settings.jobs or slug(result.job) in settings.jobs)
    return bool(wanted) and result.first_success and result.station == station
