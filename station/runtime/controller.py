"""The controller: where every input arrives, and where the view is made.

It has no threads of its own. `station.runtime.loop` runs it in one, and tests call it directly.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from rules.errors import BadInput
from rules.gauges import GAUGE, gauges_in
from rules.phrases import _
from station.errors import Conflict, NotStored
from station.keypad.panel import MakePanel, Panel
from station.keypad.shortcuts import Shortcut
from station.language.translation import ENGLISH
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.runtime.services import Services
from station.view.chances import chances_beside, spread_of
from station.view.model import Chance, Fault, RollView, Spread, View
from station.view.public_view import owed_in_view, roll_view

NOTICE_SECONDS = 20

Defer = Callable[[Callable[[], Any], Callable[[Any], None]], None]
"""Does slow work somewhere else, and then hands its result to a function of the controller's."""


class Tray(NamedTuple):
    early: int
    """How many pieces lie there that would count for a roll begun now."""


class Controller:
    def __init__(
        self,
        clerk: Clerk,
        pin_guard: PinGuard,
        menu: Sequence[Shortcut] = (),
        panel: MakePanel = Panel,
    ) -> None:
        self.clerk = clerk
        self.pin_guard = pin_guard
        self.panel = panel(clerk, pin_guard, menu)
        self.services = Services()
        self.defer: Defer = lambda work, then: then(work())
        self.on_tick: list[Callable[[], None]] = [clerk.tick, self.panel.tick]
        self.tray: Tray | None = None
        """None unless a camera is watching it."""
        self.just_throw = False
        """Whether dice that are thrown while nothing is asked make a plain roll."""
        self.language = ENGLISH
        self._faults: dict[str, str] = {}
        self._presses = 0
        self._notice, self._notice_at, self._notice_about = "", 0.0, ""
        self._forecast_for = ""
        self._chances: tuple[Chance, ...] = ()
        self._spreads: dict[str, Spread | None] = {}
        """That of the formula on show, which is None until it has been worked out."""

    def press(self, key: str, source: str = "keys") -> None:
        with self.local_input():
            self.panel.press(key, source)

    def badge(self, code: str, source: str = "keys") -> None:
        with self.local_input():
            self.panel.badge(code, source)

    def answer(self, text: str, source: str, question: str | None = None, photo: str = "") -> None:
        """Answer `question` or, for a device that cannot know ids, whichever is open."""
        with self.local_input():
            turn = self.clerk.public_turn
            if turn is None:
                raise Conflict(_("Nothing is being asked. Pick a roll first."))
            self.clerk.answer(question or turn.question_id, text, source, photo=photo)

    @contextmanager
    def local_input(self) -> Iterator[None]:
        """An input at the box itself: the lights answer it, and the display says why not.

        Only `NotStored` is raised on, since the sender may want to try again.
        """
        self._presses += 1
        self._notice = ""
        try:
            yield
        except BadInput as refusal:
            self.notify(str(refusal))
            if isinstance(refusal, NotStored):
                raise

    def notify(self, message: str) -> None:
        """Show a message until the next input or question, or for a little while."""
        self._notice, self._notice_at = message, self.clerk.clock()
        self._notice_about = self._question_id()

    def fault(self, part: str, message: str | None) -> None:
        """Show a part as unhealthy or, with None, as working again."""
        if message is None:
            self._faults.pop(part, None)
        else:
            self._faults[part] = message

    def tick(self) -> None:
        for tick in self.on_tick:
            tick()

    def view(self) -> View:
        clerk = self.clerk
        self._forecast()
        roll, owed = roll_view(clerk), owed_in_view(clerk)
        fresh = clerk.clock() - self._notice_at < NOTICE_SECONDS
        return View(
            clerk.journal.station,
            roll,
            self.panel.show(),
            self._chances,
            owed,
            self._notice if fresh and self._notice_about == self._question_id() else "",
            tuple(Fault(part, message) for part, message in self._faults.items()),
            self._presses,
            clerk.paused,
            gauges=gauges_in(clerk.fold.sheets.of_kind(GAUGE, public=True)),
            spread=self._spread(roll),
            more_owed=len(clerk.owed_lists.public) - len(owed),
            language=self.language,
        )

    def _question_id(self) -> str:
        turn = self.clerk.public_turn
        return turn.question_id if turn else ""

    def _spread(self, roll: RollView) -> Spread | None:
        if not roll.working:
            return None
        if (formula := roll.working.formula) not in self._spreads:
            self._spreads = {formula: None}
            self.defer(partial(spread_of, formula), partial(self._spreads.__setitem__, formula))
        return self._spreads[formula]

    def _forecast(self) -> None:
        question = self._question_id()
        if question == self._forecast_for:
            return
        self._forecast_for, self._chances = question, ()

        def show(chances: tuple[Chance, ...]) -> None:
            if question == self._forecast_for:
                self._chances = chances

        if (turn := self.clerk.public_turn) and turn.progress.question:
            work = partial(
                chances_beside, turn.play, turn.progress.question, dict(self.clerk.sheets_for(turn))
            )
            self.defer(work, show)
