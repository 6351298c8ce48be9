"""The panel: a stack of pages that follows the clerk.

Whoever begins or answers a procedure (keys, camera, web), the next look at the panel finds its
question, or its result, on top. The panel stores nothing: a restart loses only unconfirmed presses.
A safety stop, wherever it came from, covers every page but those on the way to the referee's menu.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from rules.errors import BadInput
from station.keypad.entry import entry_for
from station.keypad.home import Countdown, Shortcut, home
from station.keypad.pages import CodePage, Item, KeyPage, Menu, key_named
from station.keypad.referee_menu import staff_menu
from station.keypad.stop import StopPage
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.play.turn import Closing
from station.view.model import Page

IDLE_SECONDS = 120
"""After this long untouched, half-made choices are dropped and the referee's menu locks."""

T = TypeVar("T")


class Panel:
    def __init__(self, clerk: Clerk, pin_guard: PinGuard, menu: Sequence[Shortcut]) -> None:
        self.clerk = clerk
        self.source = "keys"
        """The device whose press is being handled."""
        self.staff_items: list[Item] = []
        """Further lines for the referee's menu, from parts such as the camera."""
        self._pin_guard = pin_guard
        self._home: KeyPage = home(self, menu)
        self._floor: KeyPage = self._home
        """The page under all others: the open question, or else home."""
        self._stack: list[KeyPage] = []
        self._stop, self._stopped = StopPage(self, pin_guard), clerk.paused
        self._aside: KeyPage | None = None
        """The lowest page of the stack that is the referee's, or leads to their menu."""
        self._following: object = None
        self._again: tuple[object, Callable[[], KeyPage] | None] = None, None
        self._touched_at = clerk.clock()

    @property
    def top(self) -> KeyPage:
        return self._top()

    def holds(self, page: KeyPage) -> bool:
        self._follow()
        return page in self._stack

    def show(self) -> Page:
        try:
            return self._top().show()
        except BadInput as problem:  # A sheet or a game that this page lists has just gone.
            return Page("menu", "This page is out of date", "* Back", (str(problem),))

    def press(self, name: str, source: str) -> None:
        key, page = key_named(name), self._touch(source)
        if key == "pause":
            self.clerk.pause(True)
        elif not _handled(page, key) and key in ("back", "no"):
            if self._stack:
                self._stack.pop()
            else:
                self._step_aside()

    def badge(self, code: str, source: str) -> None:
        page = self._touch(source)
        if isinstance(page, ResultPage | Countdown):
            self.go_home()
            page = self._floor
        if (on_badge := getattr(page, "on_badge", None)) is None:
            raise BadInput("A badge is not needed here.")
        on_badge(code.strip())

    def tick(self) -> None:
        if self.clerk.clock() - self._touched_at > IDLE_SECONDS:
            self._stack = [p for p in self._stack[:1] if isinstance(p, ResultPage | Countdown)]

    def open(self, page: KeyPage) -> None:
        self._touch(self.source)
        self._stack.append(page)

    def open_aside(self, page: KeyPage) -> None:
        """Open a page that may show during a safety stop. It closes when one begins or ends."""
        self.open(page)
        if self._aside not in self._stack:
            self._aside = page

    def close(self, page: KeyPage) -> None:
        """Take a page off the stack, with any that were opened over it."""
        if page in self._stack:
            del self._stack[self._stack.index(page) :]

    def go_home(self) -> None:
        """Back to the open question or, if there is none, the first page."""
        self._stack.clear()

    def settle(self) -> None:
        """Whoever was at the keys has done what they came for. Most panels stay as they are."""

    def began(self, again: Callable[[], KeyPage] | None) -> None:
        """Note how to set up once more what the keys have just begun."""
        self._again = self._play_in_view(), again

    def as_referee(self, then: Callable[[], None]) -> None:
        def check(pin: str) -> None:
            self._pin_guard.check(pin, "keys")
            self.close(page)
            then()

        page = CodePage("Referee's PIN", check, masked=True)
        self.open_aside(page)

    def cached(self, make: Callable[[], T]) -> Callable[[], T]:
        """`make`, called again only once the sheets may have changed. Views are made often."""
        made: dict[object, T] = {}

        def get() -> T:
            clerk = (
                self.clerk
            )  # Late records are folded into new sheets, some time after they came.
            version = clerk.journal.last_position(), clerk.library, id(clerk.sheets)
            if version not in made:
                made.clear()
                made[version] = make()
            return made[version]

        return get

    def _touch(self, source: str) -> KeyPage:
        self.source, self._touched_at = source, self.clerk.clock()
        return self._top()

    def _top(self) -> KeyPage:
        self._follow()
        top = self._stack[-1] if self._stack else self._floor
        uncovered = self._aside in self._stack or getattr(top, "outlasts_a_stop", False)
        return self._stop if self._stopped and not uncovered else top

    def _play_in_view(self) -> object:
        turn, closing = self.clerk.public_turn, self.clerk.public_closing
        return turn.play.ticket if turn else closing and closing.record.body.ticket

    def _follow(self) -> None:
        if self._stopped != self.clerk.paused:
            self._stopped = self.clerk.paused
            if self._aside:
                self.close(self._aside)
        turn, closing = self.clerk.public_turn, self.clerk.public_closing
        if (moment := self.clerk.moment) == self._following:
            return
        self._following, self._floor, self._stack = moment, self._home, []
        if turn and turn.progress.question:
            self._floor = entry_for(turn.progress.question, partial(self._answer, turn.question_id))
        elif closing:
            self._stack = self._pages_after(closing)

    def _pages_after(self, closing: Closing) -> list[KeyPage]:
        if job := self._job_begun_by(closing):
            return [Countdown(self, job)]
        play, again = self._again
        return [ResultPage(self, again if play == self._play_in_view() else None)]

    def _job_begun_by(self, closing: Closing) -> str | None:
        jobs = (owed.id for owed in self.clerk.owed() if owed.seconds and not owed.hidden)
        return next(
            (id for id in jobs if self.clerk.public_sheets[id]["cause"] == closing.record.id), None
        )

    def _answer(self, question: str, text: str) -> None:
        self.clerk.answer(question, text, self.source)

    def _step_aside(self) -> None:
        """`back` with nowhere to go back to leads to the referee's menu."""
        referee = partial(self.as_referee, lambda: self.open_aside(staff_menu(self)))
        if (turn := self.clerk.public_turn) is None:
            return referee()
        call_off = partial(self.clerk.abandon, turn.question_id, referee=False)
        items = [Item("Call it off", call_off), Item("Referee", referee)]
        return self.open_aside(Menu("Leave this roll?", items))


def _handled(page: KeyPage, key: str) -> bool:
    try:
        return page.press(key)
    except BadInput:
        if key == "back":  # However broken a page is, there is a way out of it.
            return False
        raise


class ResultPage:
    def __init__(self, panel: Panel, again: Callable[[], KeyPage] | None) -> None:
        self._panel, self._again = panel, again

    def show(self) -> Page:
        owing = any(not owed.hidden and not owed.left for owed in self._panel.clerk.owed())
        onward = "# Owed rolls" if owing else "# Menu"
        return Page("result", hint=f"{onward}   1 Again" if self._again else onward)

    def press(self, key: str) -> bool:
        if key in ("ok", "yes"):
            self._panel.go_home()
        elif key == "1" and self._again:
            self._panel.go_home()
            self._panel.open(self._again())
        else:
            return False
        return True
