"""Asking who someone is: they tap their badge, or key the number printed on it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from station.keypad.pages import CodePage
from station.view.model import Page, Slot

OR_KEY = "or key its number, then #"


class BadgePage(CodePage):
    """`instead` is the word and the action for `ok` while nothing is typed."""

    def __init__(
        self,
        title: str,
        on_badge: Callable[[str], None],
        instead: tuple[str, Callable[[], object]],
        *,
        call: str = "Tap their badge",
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
        hint = f"# {self._instead[0]}   * Back" if self.blank else "# OK   * Delete"
        slots = (Slot("Badge number", self._typed, current=True),)
        return replace(super().show(), hint=hint, call=self._call, text=self._text, slots=slots)

    def press(self, key: str) -> bool:
        if key in ("ok", "yes") and self.blank:
            self._instead[1]()
            return True
        return super().press(key)
