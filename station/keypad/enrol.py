"""Giving out badges: the station names each character in turn, and takes the next tap for them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rules.effects import name_of
from station.keypad.badge_page import BadgePage
from station.keypad.pages import Item, Menu, MessagePage
from station.play import badges
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel

ENROLLED_SECONDS = 5


class Enrolled(MessagePage):
    """It leaves by itself, since whoever enrolled from a page may not be at the keys."""


class Enrolment(BadgePage):
    def __init__(self, panel: "Panel", queue: Sequence[str]) -> None:
        self._panel, self.queue = panel, queue
        self._name = name_of(queue[0], panel.clerk.public_sheets)
        super().__init__(
            "Tap the new badge for",
            partial(self._give, badges.CHIP),
            ("# Skip", self._go_on),
            call=self._name,
            text=["or key a new number, then #"],
            on_number=partial(self._give, "badge"),
        )

    def _give(self, field: str, code: str) -> None:
        badges.give(self._panel.clerk, self.queue[0], field, code)
        if not self._go_on():
            what = "chip" if field == badges.CHIP else "number or chip"
            text = (f"{self._name} has a new badge.", f"Any old {what} no longer works.")
            page = Page("menu", "Badge", "# Done", text, call="Enrolled")
            self._panel.open(Enrolled(page, self._panel.go_home))

    def _go_on(self) -> bool:
        # The referee's menu is closed too: whoever is handed the badge must not find it open.
        self._panel.sign_in.close()
        self._panel.go_home()
        if rest := [id for id in self.queue[1:] if id in self._panel.clerk.public_sheets]:
            self._panel.open(Enrolment(self._panel, rest))
        return bool(rest)


def enrol(panel: "Panel", queue: Sequence[str]) -> None:
    panel.go_home()
    if queue:
        panel.open(Enrolment(panel, queue))


def enrol_item(panel: "Panel") -> Item:
    def people() -> list[Item]:
        sheets = panel.clerk.public_sheets
        return [
            Item(name_of(id, sheets), partial(enrol, panel, [id]), sheets[id].get("badge", ""))
            for id in badges.characters(sheets)
        ]

    return Item("Replace a badge", lambda: panel.open(Menu("Whose badge?", panel.cached(people))))
