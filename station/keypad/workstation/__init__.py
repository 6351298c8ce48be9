"""A LARP workstation: a panel that starts from who you are, and is always ready for the next.

Strangers walk up and key a badge number without reading. So no page that is left standing gives
a digit any other meaning: not the countdown, where 2 and # would abandon someone else's job, and
not a result, where 1 would play it again.
"""

from collections.abc import Sequence

from rules.errors import BadInput
from rules.phrases import _
from station.keypad.badge_page import BadgePage
from station.keypad.countdown import Countdown
from station.keypad.enrol import Enrolled
from station.keypad.hints import BACK, hint_of
from station.keypad.home import home
from station.keypad.pages import DIGITS, CodePage, KeyPage, key_named
from station.keypad.panel import IDLE_SECONDS, Panel
from station.keypad.result_page import ResultPage
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation.keyed_number import KeyedDigit, badge_among, begins_a_number
from station.keypad.workstation.welcome import Welcome
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.play.turn import Closing
from station.view.model import Page

GLANCE_SECONDS = 15
"""People tap to see how long is left, and walk off with Pause and Abandon still on show."""


class Workstation(Panel):
    def __init__(
        self, clerk: Clerk, pin_guard: PinGuard, menu: Sequence[Shortcut], *, quick: bool = False
    ) -> None:
        # Its menus are never quick: assistants tap at the last look, and a PIN must not linger.
        super().__init__(clerk, pin_guard, menu)
        self.quick_answers = self.confirms_on_countdown = quick
        self._digits: list[KeyedDigit] = []
        """The digits that have just been keyed in a row."""
        self._welcome = Welcome(self, menu, everything=home(self, menu, _("Menu"), BACK))
        self._home = self._floor = self._welcome
        self._follow()
        self.go_home()  # The result from before the power was cut is old news.

    def press(self, name: str, source: str) -> None:
        key = key_named(name)
        if key == "pause" or (key in DIGITS and isinstance(self.top, ResultPage | Enrolled)):
            self.go_home()
        digits = self._digits[-CodePage.LONGEST :]
        self._digits = [*digits, KeyedDigit(key, self.pages)] if key in DIGITS else []
        if key == "ok" and (keyed := badge_among(digits, self.clerk.public_sheets)):
            code, pages = keyed
            self._stack = list(pages)
            return self.badge(code, source)
        if key in DIGITS and begins_a_number(key, self.top):
            self._ask_for_a_number()
        return super().press(name, source)

    def badge(self, code: str, source: str) -> None:
        self._digits = []
        super().badge(code, source)

    def tick(self) -> None:
        super().tick()
        self._follow()
        glanced_at = any(isinstance(page, Countdown) for page in self._stack)
        if self.clerk.clock() - self._touched_at > (GLANCE_SECONDS if glanced_at else IDLE_SECONDS):
            self.go_home()

    def go_home(self) -> None:
        super().go_home()
        self._digits = []
        self._welcome.forget()

    def settle(self) -> None:
        self.go_home()

    def _ask_for_a_number(self) -> None:
        def tap(code: str) -> None:
            self.close(page)
            try:
                self.badge(code, self.source)
            except BadInput:
                self.open(page)  # So that a second `ok` cannot start the job without them.
                raise

        page = BadgePage(_("Badge"), tap, (_("# Back"), lambda: self.close(page)))
        self.open(page)

    def _pages_after(self, closing: Closing) -> list[KeyPage]:
        self._touched_at = self.clerk.clock()
        self._welcome.forget()
        return [] if self._job_begun_by(closing) else [_Result(self, again=None)]


class _Result(ResultPage):
    def show(self) -> Page:
        return Page("result", hint=hint_of(_("# Done"), _("Next: badge or number")))
