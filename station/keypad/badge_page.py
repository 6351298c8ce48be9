"""Asking who someone is: they tap their badge, or key the number printed on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.phrases import _
from station.keypad.hints import BACK, OK, hint_of
from station.keypad.pages import CodePage
from station.view.model import Page, Slot

OR_KEY = _("or key its number, then #")
TAP = _("Tap their badge")


class BadgePage(CodePage):
    """`instead` is the hint and the action for `ok` while nothing is typed."""

    def __init__(
        self,
        title: str,
        on_badge: Callable[[str], None],
        instead: tuple[str, Callable[[], object]],
        *,
        call: str = TAP,
        text: Sequence[str] = (OR_KEY,),
        on_number: Callable[[str], None] | None = None,
    ) -> None:
        super().__init__(title, on_number or on_badge)
        self.on_badge = on_badge
        self._instead, self._call, self._text = instead, call, tuple(text)

    @property
    def blank(self) -> bool:
        return not self._typed

    def show(self) -> Page:
        hint = hint_of(self._instead[0], BACK) if self.blank else hint_of(OK, _("* Delete"))
        slots = (Slot(_("Badge number"), self._typed, current=True),)
        return replace(super().show(), hint=hint, call=self._call, text=self._text, slots=slots)

    def press(self, key: str) -> bool:
        if key in ("ok", "yes") and self.blank:
            self._instead[1]()
            return True
        return super().press(key)
