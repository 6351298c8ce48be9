"""What the keys show during a safety stop, and the way past it that mashing cannot open."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from rules.errors import BadInput
from rules.phrases import _
from station.keypad.hints import BACK, OK, REFEREE, hint_of
from station.keypad.pages import DIGITS
from station.keypad.referee_menu import referee_menu
from station.play.pin import PinGuard
from station.view.model import Page, Slot

if TYPE_CHECKING:
    from station.keypad.panel import Panel

REFUSAL = _("Play is paused. Ask the referee.")


class StopPage:
    """Covers every other page, which is left as it was until play resumes."""

    def __init__(self, panel: "Panel", pin_guard: PinGuard) -> None:
        self._panel, self._pin_guard = panel, pin_guard

    def show(self) -> Page:
        text = (_("Every timer is frozen."), _("Only a referee can resume play."))
        return Page("menu", _("Stopped"), REFEREE, text, call=_("Safety stop"))

    def press(self, key: str) -> bool:
        if key != "back":
            raise BadInput(REFUSAL)
        self._panel.open_aside(
            StrictPinPage(self._panel, self._pin_guard, _("Referee's PIN"), self._open_menu)
        )
        return True

    def on_badge(self, code: str) -> None:
        raise BadInput(REFUSAL)

    def _open_menu(self) -> None:
        self._panel.open_aside(referee_menu(self._panel))


class StrictPinPage:
    """Takes the PIN and `ok`. Anything else closes it, and is not counted as a guess.

    Wrong guesses lock the keys for minutes, so a child must not be able to make them by accident.
    """

    def __init__(
        self, panel: "Panel", pin_guard: PinGuard, title: str, enter: Callable[[], None]
    ) -> None:
        self._panel, self._pin_guard, self._title, self._enter = panel, pin_guard, title, enter
        self._typed = ""

    def show(self) -> Page:
        slot = Slot("", "•" * len(self._typed), current=True)
        return Page("menu", self._title, hint_of(OK, BACK), slots=(slot,))

    def press(self, key: str) -> bool:
        complete = len(self._typed) == len(self._pin_guard.pin)
        if key in DIGITS and not complete:
            self._typed += key
            return True
        self._panel.close(self)
        if key == "ok" and complete:
            self._pin_guard.check(self._typed, "keys")
            self._enter()
        return True
