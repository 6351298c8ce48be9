"""The panel: a stack of pages that follows the clerk.

Whoever begins or answers a procedure (keys, camera, web), the next look at the panel finds its
question, or its result, on top. The panel stores nothing: a restart loses only unconfirmed presses.
A safety stop, wherever it came from, covers every page but those on the way to the referee's menu.

With quick keys, a press that would only confirm is left out, and `back` then takes the act back.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from rules.errors import BadInput
from rules.phrases import _
from station.keypad.countdown import Countdown, public_jobs
from station.keypad.enrol import ENROLLED_SECONDS, Enrolled
from station.keypad.entry import BoxEntry, entry_for
from station.keypad.hints import BACK, CHANGE, hint_of, phrases_in
from station.keypad.home import home
from station.keypad.pages import CodePage, Item, KeyPage, Menu, key_named
from station.keypad.referee_menu import referee_menu
from station.keypad.result_page import QuickResultPage, ResultPage
from station.keypad.shortcuts import Shortcut
from station.keypad.sign_in import SIGNED_IN_SECONDS, KeypadSignIn
from station.keypad.stop import StopPage
from station.keypad.taking_back import REASON, can_be_taken_back, take_back_answer
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.play.turn import Closing, Turn
from station.view.model import Page

IDLE_SECONDS = 120
"""After this long untouched, half-made choices are dropped and the referee's menu locks."""

T = TypeVar("T")


class WayBack(NamedTuple):
    """What `back` does on the page that an unconfirmed press has led to."""

    page: KeyPage
    hint: str
    act: Callable[[], None]


class Panel:
    def __init__(
        self, clerk: Clerk, pin_guard: PinGuard, menu: Sequence[Shortcut], *, quick: bool = False
    ) -> None:
        self.clerk = clerk
        self.quick_answers = self.quick_menus = quick
        self.confirms_on_countdown = False
        """Whether Pause and Finish take `ok`, in case their digit begins a badge's number."""
        self.sign_in = KeypadSignIn(pin_guard, clerk.clock, SIGNED_IN_SECONDS if quick else 0)
        self.again: Callable[[], KeyPage] | None = None
        """Sets up once more the roll that the keys began last."""
        self.source = "keys"
        """The device whose press is being handled."""
        self.referee_items: list[Item] = []
        """Further lines for the referee's menu, from parts such as the camera."""
        self._menu = menu
        self._home: KeyPage = home(self, menu)
        self._floor: KeyPage = self._home
        """The page under all others: the open question, or else home."""
        self._stack: list[KeyPage] = []
        self._stop, self._stopped = StopPage(self, pin_guard), clerk.paused
        self._aside: KeyPage | None = None
        """The lowest page of the stack that is the referee's, or leads to their menu."""
        self._following: object = None
        self._began: object = None
        self._way_back: WayBack | None = None
        self._touched_at = clerk.clock()

    @property
    def top(self) -> KeyPage:
        return self._top()

    @property
    def pages(self) -> Sequence[KeyPage]:
        """Those that are open over the question or the first page, lowest first."""
        self._follow()
        return tuple(self._stack)

    @property
    def at_home(self) -> bool:
        return self._top() is self._home

    def holds(self, page: KeyPage) -> bool:
        self._follow()
        return page in self._stack

    def show(self) -> Page:
        try:
            top = self._top()
            page = top.show()
        except BadInput as problem:  # A sheet or a game that this page lists has just gone.
            return Page("menu", _("This page is out of date"), BACK, (str(problem),))
        if (way := self._way_back) and way.page is top and not any(s.value for s in page.slots):
            onward = [phrase for phrase in phrases_in(page.hint) if not phrase.startswith("* ")]
            return replace(page, hint=hint_of(*onward, way.hint))
        return page

    def press(self, name: str, source: str) -> None:
        key, page = key_named(name), self._touch(source)
        if key == "pause":
            self.clerk.pause(True)
        elif not _handled(page, key) and key in ("back", "no"):
            if (way := self._way_back) and way.page is page and key == "back":
                way.act()
            elif self._stack:
                self._stack.pop()
            else:
                self._step_aside()

    def badge(self, code: str, source: str) -> None:
        page = self._touch(source)
        if isinstance(page, ResultPage | Countdown | Enrolled):
            self.go_home()
            page = self._floor
        if (on_badge := getattr(page, "on_badge", None)) is None:
            raise BadInput(_("A badge is not needed here."))
        on_badge(code.strip())

    def tick(self) -> None:
        idle = self.clerk.clock() - self._touched_at
        if idle > ENROLLED_SECONDS and isinstance(self._top(), Enrolled):
            self.go_home()
        if idle > IDLE_SECONDS:
            self._way_back = None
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
        self._began, self.again = self._play_in_view(), again

    def allow_calling_off(self, hint: str, pages: Sequence[KeyPage] = ()) -> None:
        """Let one `back` call off the roll that has just begun, and open these pages again."""
        if not self.quick_menus or (turn := self.clerk.public_turn) is None:
            return

        def call_off() -> None:
            self.clerk.abandon(turn.question_id, REASON, referee=False)
            self._follow()
            self._stack = list(pages)

        self._way_back = WayBack(self._top(), hint, call_off)

    def as_referee(self, then: Callable[[], None]) -> None:
        def check(pin: str) -> None:
            self.sign_in.check(pin)
            self.close(page)
            then()

        if self.sign_in.is_open and not self.clerk.paused:
            self.sign_in.renew()
            then()
        else:
            page = CodePage(_("Referee's PIN"), check, masked=True)
            self.open_aside(page)

    def cached(self, make: Callable[[], T]) -> Callable[[], T]:
        """`make`, called again only once the sheets may have changed. Views are made often."""
        made: dict[object, T] = {}

        def get() -> T:
            clerk = self.clerk
            # Late records are folded into new sheets, some time after they came.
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
        if self.quick_menus:  # Back at the top of its list, so that a key means the same each time.
            self._home = home(self, self._menu)
        self._following, self._floor, self._stack = moment, self._home, []
        if turn and turn.progress.question:
            offer = partial(self._answer_unconfirmed, turn) if self.quick_answers else None
            self._floor = entry_for(turn.progress.question, partial(self._answer, turn), offer)
        elif closing:
            self._stack = self._pages_after(closing)

    def _pages_after(self, closing: Closing) -> list[KeyPage]:
        if job := self._job_begun_by(closing):
            return [Countdown(self, job)]
        if self.quick_menus:
            return [QuickResultPage(self, closing.record)]
        return [ResultPage(self, self.again if self._began == self._play_in_view() else None)]

    def _job_begun_by(self, closing: Closing) -> str | None:
        jobs = (owed.id for owed in public_jobs(self))
        return next(
            (id for id in jobs if self.clerk.public_sheets[id]["cause"] == closing.record.id), None
        )

    def _answer(self, turn: Turn, text: str) -> None:
        self.clerk.answer(turn.question_id, text, self.source)

    def _answer_unconfirmed(self, turn: Turn, text: str) -> None:
        entry = self._floor

        def take_back() -> None:
            take_back_answer(self.clerk)
            if isinstance(asked := self._top(), BoxEntry) and isinstance(entry, BoxEntry):
                asked.go_on_from(entry)

        if can_be_taken_back(self.clerk, turn, text):
            self._answer(turn, text)
            self._way_back = WayBack(self._top(), CHANGE, take_back)

    def _step_aside(self) -> None:
        """`back` with nowhere to go back to leads to the referee's menu."""
        referee = partial(self.as_referee, lambda: self.open_aside(referee_menu(self)))
        if (turn := self.clerk.public_turn) is None:
            return referee()
        call_off = partial(self.clerk.abandon, turn.question_id, referee=False)
        items = [Item(_("Call it off"), call_off), Item(_("Referee"), referee)]
        return self.open_aside(Menu(_("Leave this roll?"), items))


MakePanel = Callable[[Clerk, PinGuard, Sequence[Shortcut]], Panel]


def _handled(page: KeyPage, key: str) -> bool:
    try:
        return page.press(key)
    except BadInput:
        if key == "back":  # However broken a page is, there is a way out of it.
            return False
        raise
