"""What the keys do while a result is on show."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from rules.errors import BadInput
from rules.phrases import _, joined
from station.keypad.hints import MENU, hint_of
from station.keypad.home import public_owed
from station.keypad.pages import DIGITS, KeyPage
from station.play.owed import Owed, given_now
from station.store.records import AnyRecord
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel


class ResultPage:
    def __init__(self, panel: "Panel", again: Callable[[], KeyPage] | None) -> None:
        self._panel, self._again = panel, again

    def show(self) -> Page:
        owing = any(not owed.left for owed in public_owed(self._panel))
        onward = _("# Owed rolls") if owing else MENU
        return Page("result", hint=hint_of(onward, _("1 Again")) if self._again else onward)

    def press(self, key: str) -> bool:
        if key in ("ok", "yes"):
            self._panel.go_home()
        elif key == "1" and self._again:
            self._panel.go_home()
            self._panel.open(self._again())
        else:
            return False
        return True


class QuickResultPage(ResultPage):
    """No press is spent on leaving it: a digit goes to the next roll, or else to the first page."""

    def __init__(self, panel: "Panel", result: AnyRecord) -> None:
        super().__init__(panel, again=None)
        self._next = panel.cached(partial(_next_roll, panel, result))

    def show(self) -> Page:
        if (following := self._next()) is None:
            return super().show()
        owed, throw = following
        return Page("result", hint=joined(" ", "#", throw or owed.label))

    def press(self, key: str) -> bool:
        panel = self._panel
        if key not in (*DIGITS, "ok", "yes"):
            return False
        if (following := self._next()) is None:
            panel.go_home()
        elif key in DIGITS and not following.throw:  # No options are on show to be chosen from.
            raise BadInput(_("Press # to go on."))
        else:
            panel.clerk.take(following.owed.id, referee=False)
            panel.allow_calling_off(_("* Menu"))
        if key in DIGITS:
            panel.press(key, panel.source)
        return True


class _NextRoll(NamedTuple):
    owed: Owed
    throw: str
    """The prompt of its first question, if that is a throw or a draw."""


def _next_roll(panel: "Panel", result: AnyRecord) -> _NextRoll | None:
    """The one roll that a result left owed, if players may take it now."""
    clerk, touched = panel.clerk, {effect.sheet for effect in result.effects}
    left = [owed for owed in public_owed(panel) if owed.id in touched]
    if len(left) != 1 or left[0].seconds:
        return None
    sheets = clerk.fold.sheets.for_a_roll(hidden=False)
    fields = sheets[left[0].id]
    try:
        procedure = clerk.library.procedure(fields["procedure"])
        play = procedure.begin(given_now(fields, sheets, clerk.library) or {}, clerk.public_sheets)
        ask = play.settling(left[0].id).replay(sheets).question
    except BadInput:  # Taking it from the first page says why.
        return None
    throw = ask.prompt if ask and ask.shape.is_chance else ""
    return None if procedure.declared.referee else _NextRoll(left[0], throw)
