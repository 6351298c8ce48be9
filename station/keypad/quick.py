"""The quick way to a roll: the last pick starts it, with no last look at the form.

Every form works so with quick keys. Without them, only a menu's `quick` lines do, which also put
the roll's people on the first page.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.arguments import Picked
from rules.errors import BadInput
from rules.game import Parameter
from rules.phrases import _, joined, labelled
from rules.play import Procedure
from station.keypad.form import Form
from station.keypad.hints import PICK, hint_of, phrases_in
from station.keypad.pages import SPARE_KEY, Item, KeyPage, Menu
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel


def first_pick(procedure: Procedure, preset: Mapping[str, Any]) -> Parameter:
    """The argument whose values become lines of the first page."""
    wanted = [p for p in procedure.declared.parameters if p.required and p.name not in preset]
    if not (wanted and _is_one_pick(wanted[0])):
        raise BadInput(f"{procedure.name} cannot be quick: it does not start by picking one name.")
    return wanted[0]


def quick_items(panel: "Panel", play: str, preset: Mapping[str, Any], label: str) -> list[Item]:
    procedure = panel.clerk.library.procedure(play)
    first = first_pick(procedure, preset)
    offered = procedure.offered(first, {}, panel.clerk.public_sheets)

    def start(value: str, name: str) -> None:
        QuickForm(panel, procedure, preset).start(value, name)

    detail = label or procedure.declared.title
    return [Item(name, partial(start, value, name), detail) for value, name in offered.items()]


class QuickForm(Form):
    _name = ""
    _wants_options = False

    def start(self, first: str, name: str) -> None:
        self._name = name
        self._keep(0, first)

    def page(self, asked: int = 0) -> KeyPage:
        page = super().page(asked)
        if asked != len(self._required) - 1 or not isinstance(page, Menu):
            return page
        self._wants_options = False
        return _LastPick(page, self._name, self._toggle_options)

    def _go_on(self, asked: int) -> None:
        if asked < len(self._required):
            if self._panel.quick_menus and (only := self._only_pick(self._required[asked])):
                return self._keep(asked, only)
        elif not self._wants_options and self._can_start_at_once():
            pages = [*self._panel.pages, self.last_look()]
            self.begin()
            return self._panel.allow_calling_off(_("* Options"), pages)
        return super()._go_on(asked)

    def _only_pick(self, parameter: Parameter) -> str | None:
        offered = list(self.offered(parameter)) if _is_one_pick(parameter) else []
        return offered[0] if len(offered) == 1 else None

    def _can_start_at_once(self) -> bool:
        """A roll that asks something first can be called off. One that does not needs its `ok`."""
        if not self._panel.quick_menus:
            return isinstance(self._panel.top, _LastPick)
        sheets = self._panel.clerk.public_sheets
        try:
            return bool(self._procedure.begin(self._given, sheets).replay(sheets).question)
        except BadInput:  # An option may put it right.
            return False

    def _toggle_options(self) -> bool:
        self._wants_options = not self._wants_options
        return self._wants_options


def _is_one_pick(parameter: Parameter) -> bool:
    return isinstance(parameter.argument, Picked) and not parameter.argument.many


class _LastPick:
    def __init__(self, menu: Menu, name: str, toggle: Callable[[], bool]) -> None:
        self._menu, self._name, self._toggle = menu, name, toggle
        self._options_next = False
        self.on_badge = menu.on_badge

    def show(self) -> Page:
        page = self._menu.show()
        options = _("Options follow") if self._options_next else _("Options")
        *onward, back = phrases_in(page.hint, but=PICK)
        hint = hint_of(*onward, joined(" ", SPARE_KEY, options), back)
        title = labelled(self._name, page.title) if self._name else page.title
        return replace(page, title=title, hint=hint)

    def press(self, key: str) -> bool:
        if key != SPARE_KEY:
            return self._menu.press(key)
        self._options_next = self._toggle()
        return True
