"""The first page: who owes a roll, and what can be played."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rules.errors import BadInput
from rules.library import DICE
from rules.phrases import _, joined
from station.keypad.countdown import Countdown
from station.keypad.favourites import favourite_items, recent_items
from station.keypad.form import Form
from station.keypad.hints import BACK, PICK, REFEREE, hint_of, phrases_in
from station.keypad.pages import SPARE_KEY, Item, KeyPage, LazyItems, Menu
from station.keypad.quick import QuickForm, quick_items
from station.keypad.shortcuts import Shortcut
from station.play.badges import known_wearer
from station.play.owed import Owed
from station.play.players import owers
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel


READY = _("Ready")


def home(
    panel: "Panel", menu: Sequence[Shortcut], title: str = READY, back: str = REFEREE
) -> KeyPage:
    def lines(shortcut: Shortcut) -> list[Item]:
        if shortcut.quick:
            return quick_items(panel, shortcut.play, shortcut.given, shortcut.label)
        return [_shortcut_item(panel, shortcut)]

    @panel.cached
    def rolls() -> list[Item]:
        shortcuts = menu or [Shortcut(play=name) for name in panel.clerk.library.names]
        if len(shortcuts) == 1 and "." not in shortcuts[0].play:
            return procedure_items(panel, shortcuts[0].play)
        return [item for each in shortcuts for item in lines(each)]

    def items() -> Sequence[Item]:
        owed, others = public_owed(panel), rolls()

        def item(n: int) -> Item:
            return owed_item(panel, owed[n]) if n < len(owed) else others[n - len(owed)]

        return LazyItems(len(owed) + len(others), item)

    def on_badge(code: str) -> None:
        """A badge goes to its wearer's owed roll, or else starts the menu's first procedure."""
        if owing := owed_by(panel, known_wearer(code, panel.clerk.public_sheets)):
            return go_to(panel, owing[0])
        if not menu or "." not in menu[0].play:
            raise BadInput(_("Pick a roll first, then tap the badge."))
        _shortcut_item(panel, menu[0]).action()
        return panel.badge(code, panel.source)

    listed = Menu(title, items, hint=hint_of(PICK, back), on_badge=on_badge)
    return _QuickHome(panel, listed) if panel.quick_menus else listed


class _QuickHome:
    """The first page with quick keys, whose spare key leads to the favourites."""

    def __init__(self, panel: "Panel", menu: Menu) -> None:
        self._panel, self._menu, self.on_badge = panel, menu, menu.on_badge

    def show(self) -> Page:
        page = self._menu.show()
        *onward, back = phrases_in(page.hint, but=PICK)
        back = _("* Signed in") if self._panel.sign_in.is_open else back
        return replace(page, hint=hint_of(*onward, joined(" ", SPARE_KEY, _("Dice")), back))

    def press(self, key: str) -> bool:
        if key != SPARE_KEY:
            return self._menu.press(key)
        panel, again = self._panel, self._panel.again
        repeat = (lambda: panel.open(again())) if again else None
        hint = hint_of(_("# Last roll again"), BACK) if again else ""
        panel.open(Menu(_("Dice"), procedure_items(panel, DICE), done=repeat, hint=hint))
        return True


def procedure_items(panel: "Panel", game: str, *, referee: bool = False) -> list[Item]:
    procedures = [
        Item(
            procedure.declared.title,
            _form_kind(panel)(panel, procedure, referee=referee).open,
        )
        for procedure in panel.clerk.library.procedures(game)
        if procedure.declared.listed and (referee or not procedure.declared.referee)
    ]
    if game == DICE:
        return [*favourite_items(panel), *procedures, *recent_items(panel)]
    return procedures


def game_item(panel: "Panel", game: str, label: str = "", *, referee: bool = False) -> Item:
    title = label or panel.clerk.library.game(game).title
    return Item(
        title, lambda: panel.open(Menu(title, procedure_items(panel, game, referee=referee)))
    )


def _shortcut_item(panel: "Panel", shortcut: Shortcut) -> Item:
    if "." not in shortcut.play:
        return game_item(panel, shortcut.play, shortcut.label)
    procedure = panel.clerk.library.procedure(shortcut.play)
    form = _form_kind(panel)(panel, procedure, shortcut.given)
    return Item(shortcut.label or procedure.declared.title, form.open)


def _form_kind(panel: "Panel") -> type[Form]:
    return QuickForm if panel.quick_menus else Form


def public_owed(panel: "Panel") -> Sequence[Owed]:
    return panel.clerk.owed_lists.public


def owed_by(panel: "Panel", who: str) -> list[Owed]:
    return [owed for owed in public_owed(panel) if who in owers(owed, panel.clerk)]


def owed_item(panel: "Panel", owed: Owed) -> Item:
    return Item(owed.label, partial(go_to, panel, owed), time_left(owed))


def time_left(owed: Owed) -> str:
    """In whole minutes, so that a countdown does not wear the e-ink out."""
    if not owed.left:
        return _("ready") if owed.seconds else _("owed")
    return _("paused") if owed.paused else _("{count} min", count=-(-owed.left // 60))


def go_to(panel: "Panel", owed: Owed) -> None:
    clerk = panel.clerk
    if owed.seconds:
        panel.open(Countdown(panel, owed.id))
    elif clerk.library.procedure(clerk.public_sheets[owed.id]["procedure"]).declared.referee:
        panel.as_referee(partial(clerk.take, owed.id, referee=True))
    else:
        clerk.take(owed.id, referee=False)
