"""A LARP workstation: a panel that starts from who you are, and is always ready for the next.

Strangers walk up and key a badge number without reading. So no page that is left standing gives
a digit any other meaning: not the countdown, where 2 and # would abandon someone else's job, and
not a result, where 1 would play it again.
"""

from collections.abc import Sequence

from station.keypad.home import Countdown, Shortcut, home
from station.keypad.pages import DIGITS, KeyPage, key_named
from station.keypad.panel import IDLE_SECONDS, Panel, ResultPage
from station.keypad.workstation.welcome import Welcome
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.play.turn import Closing
from station.view.model import Page

GLANCE_SECONDS = 15
"""People tap to see how long is left, and walk off with Pause and Abandon still on show."""


class Workstation(Panel):
    def __init__(self, clerk: Clerk, pin_guard: PinGuard, menu: Sequence[Shortcut]) -> None:
        super().__init__(clerk, pin_guard, menu)
        self._welcome = Welcome(self, menu, everything=home(self, menu, "Menu", "Back"))
        self._home = self._floor = self._welcome
        self._follow()
        self.go_home()  # The result from before the power was cut is old news.

    def press(self, name: str, source: str) -> None:
        key = key_named(name)
        if key == "pause" or (key in DIGITS and isinstance(self.top, ResultPage)):
            self.go_home()
        super().press(name, source)

    def tick(self) -> None:
        self._follow()
        glanced_at = any(isinstance(page, Countdown) for page in self._stack)
        if self.clerk.clock() - self._touched_at > (GLANCE_SECONDS if glanced_at else IDLE_SECONDS):
            self.go_home()

    def go_home(self) -> None:
        super().go_home()
        self._welcome.forget()

    def settle(self) -> None:
        self.go_home()

    def _pages_after(self, closing: Closing) -> list[KeyPage]:
        self._touched_at = self.clerk.clock()
        self._welcome.forget()
        return [] if self._job_begun_by(closing) else [_Result(self, again=None)]


class _Result(ResultPage):
    def show(self) -> Page:
        return Page("result", hint="# Done   Next: badge or number")
