"""The e-ink display: it follows the latest view, within the makers' rules for a long life."""

import time
from collections.abc import Callable

from PIL import Image

from station.devices.settings import Eink, Gpio
from station.devices.waveshare import Absent, NoAnswer, Waveshare, waveshare
from station.runtime.link import Link
from station.screens.paper import draw
from station.view.model import View

SETTLE_SECONDS = 0.15
"""The odds arrive just after their question, and one refresh should show both."""
LONGEST_SETTLE = 0.5
SLOW_SECONDS = 4.25
"""A full refresh that takes longer shows as a fault, though a cold panel may yet finish it."""
RETRY_SECONDS = 30
"""A panel with a bad BUSY wire may still be refreshing, so it is not retried every second."""


class Refresher:
    """Decides when the panel is refreshed, how thoroughly, and when it sleeps."""

    def __init__(
        self, panel: Waveshare, settings: Eink, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._panel, self._settings, self._clock = panel, settings, clock
        self._wanted = b""
        self._showing: bytes | None = None
        self._partials = 0
        self._refreshed_at = self._fully_refreshed_at = float("-inf")

    def want(self, picture: Image.Image) -> None:
        self._wanted = self._panel.frame(picture)

    def refresh_if_due(self) -> None:
        """Do whatever is due. Call it after `want`, and about once a second."""
        settings, now = self._settings, self._clock()
        rested = now - self._refreshed_at >= settings.gap_seconds
        changed = self._wanted != self._showing
        stale = now - self._fully_refreshed_at >= settings.full_every_hours * 3600
        if rested and (stale or (changed and self._partials >= settings.partials)):
            self.refresh_fully()
        elif rested and changed:
            self._panel.refresh(self._wanted, over=self._showing)
            self._showing, self._refreshed_at = self._wanted, self._clock()
            self._partials += 1
        if self._clock() - self._refreshed_at >= settings.sleep_seconds:
            self._panel.sleep()

    def refresh_fully(self) -> None:
        """A full refresh, now. It flashes, and clears the ghosts that partial ones leave."""
        self._panel.refresh(self._wanted)
        self._showing, self._partials = self._wanted, 0
        self._refreshed_at = self._fully_refreshed_at = self._clock()


def run(link: Link, settings: Eink, gpio: Gpio) -> None:

    def waiting(seconds: float) -> None:
        link.running()
        if seconds > SLOW_SECONDS:
            link.fault(f"The panel is slow to refresh. Is it cold, or GPIO{settings.busy} loose?")

    try:
        with waveshare(settings, gpio, waiting) as panel:
            _follow(link, panel, Refresher(panel, settings))
    except Absent:
        raise
    except NoAnswer as fault:
        link.fault(str(fault))
        retry_at = time.monotonic() + RETRY_SECONDS
        while time.monotonic() < retry_at and not link.take_test() and link.rest(0.25):
            pass


def _follow(link: Link, panel: Waveshare, refresher: Refresher) -> None:
    drawn, view = None, link.view
    while link.running() and not view.off:
        if view is not drawn:
            refresher.want(draw(view, panel.size))
            drawn = view
        if link.take_test():
            refresher.refresh_fully()
        refresher.refresh_if_due()
        link.working()
        view = _settled(link, view)
    # E-ink keeps its picture without power, and a dead box must not go on saying "ready".
    refresher.want(draw(link.view, panel.size))
    refresher.refresh_fully()
    panel.sleep()


def _settled(link: Link, shown: View) -> View:
    earlier, view = shown, link.next_view()
    deadline = time.monotonic() + LONGEST_SETTLE
    while view is not earlier and not view.off and time.monotonic() < deadline:
        earlier, view = view, link.next_view(SETTLE_SECONDS)
    return view
