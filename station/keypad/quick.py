"""The quick way to a roll: its people are on the first page, and the last pick starts it.

That saves the presses for the game, the procedure and the last look, which a table would
otherwise make a hundred times in an evening.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.arguments import Picked
from rules.errors import BadInput
from rules.game import Parameter
from rules.play import Procedure
from station.keypad.form import Form
from station.keypad.pages import Item, KeyPage, Menu
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel

OPTIONS_KEY = "9"
"""A menu has eight rows, so this key is always free."""


def first_pick(procedure: Procedure, preset: Mapping[str, Any]) -> Parameter:
    """The argument whose values become lines of the first page."""
    wanted = [p for p in procedure.declared.parameters if p.required and p.name not in preset]
    if not (wanted and isinstance(wanted[0].argument, Picked) and not wanted[0].argument.many):
        raise BadInput(f"{procedure.name} cannot be quick: it does not start by picking one name.")
    return wanted[0]


def quick_items(panel: "Panel", play: str, preset: Mapping[str, Any], label: str) -> list[Item]:
    procedure = panel.clerk.library.procedure(play)
    first = first_pick(procedure, preset)
    offered = procedure.offered(first, {}, panel.clerk.public_sheets)

    def start(value: str, name: str) -> None:
        QuickForm(panel, procedure, preset).start({first.name: value}, name)

    detail = label or procedure.declared.title
    return [Item(name, partial(start, value, name), detail) for value, name in offered.items()]


class QuickForm(Form):
    _name = ""
    _wants_options = False

    def start(self, picked: Mapping[str, str], name: str) -> None:
        self._given, self._name = {**self._given, **picked}, name
        self._panel.open(self.page(1))

    def page(self, asked: int = 0) -> KeyPage:
        page = super().page(asked)
        if asked != len(self._required) - 1 or not isinstance(page, Menu):
            return page
        return _LastPick(page, self._name, self._toggle_options)

    def _go_on(self, asked: int) -> None:
        picked_last = asked == len(self._required) and isinstance(self._panel.top, _LastPick)
        if picked_last and not self._wants_options:
            return self.begin()
        return super()._go_on(asked)

    def _toggle_options(self) -> bool:
        self._wants_options = not self._wants_options
        return self._wants_options


class _LastPick:
    def __init__(self, menu: Menu, name: str, toggle: Callable[[], bool]) -> None:
        self._menu, self._name, self._toggle = menu, name, toggle
        self._options_next = False

    def show(self) -> Page:
        page = self._menu.show()
        options = f"{OPTIONS_KEY} {'Options follow' if self._options_next else 'Options'}"
        hint = page.hint.removeprefix("Press a number   ").replace("* Back", f"{options}   * Back")
        return replace(page, title=f"{self._name}: {page.title}", hint=hint)

    def press(self, key: str) -> bool:
        if key != OPTIONS_KEY:
            return self._menu.press(key)
        self._options_next = self._toggle()
        return True
