"""The referee's menu on the keys. It is reached only through the PIN, and locks when it is left."""

from functools import partial
from typing import TYPE_CHECKING

from rules.effects import Effect
from station.keypad.enrol import enrol_item
from station.keypad.home import game_item
from station.keypad.pages import Item, Menu
from station.play.owed import owed_rolls
from station.play.runs import begin_run, changed_by_hand

if TYPE_CHECKING:
    from station.keypad.panel import Panel

REASON = "At the keys"


def staff_menu(panel: "Panel") -> Menu:
    seldom = [enrol_item(panel), Item("Start a new run", partial(_confirm_new_run, panel))]
    return Menu("Referee", lambda: [*_play_items(panel), *panel.staff_items, *seldom])


def _play_items(panel: "Panel") -> list[Item]:
    clerk = panel.clerk
    pause = partial(clerk.pause, not clerk.paused)
    items = [Item("Resume play" if clerk.paused else "Pause everything", pause)]
    if turn := clerk.public_turn:
        if turn.play.answers:
            items.append(Item("Take back an answer", lambda: clerk.withdraw(turn.question_id)))
        call_off = partial(clerk.abandon, turn.question_id, referee=True)
        return [*items, Item("Call off this roll", call_off)]

    games = [game_item(panel, game, referee=True) for game in clerk.library.names]
    items.append(Item("Games", lambda: panel.open(Menu("Referee's games", games))))
    if (last := clerk.public_closing) and (result := last.result):
        text = [f"{result.title}: {result.headline}", *result.lines[:2]]
        undo = partial(clerk.undo, last.record.id, REASON)
        confirm = Menu("Undo this?", [], text=text, done=undo, hint="# Undo   * Back")
        items.append(Item("Undo the last result", partial(panel.open, confirm)))
    if _dismissals(panel):
        owed = Menu("Dismiss which?", partial(_dismissals, panel))
        items.append(Item("Dismiss an owed roll", partial(panel.open, owed)))
    return items


def _confirm_new_run(panel: "Panel") -> None:
    def begin(*by_hand: str) -> None:
        begin_run(panel.clerk, by_hand=by_hand)
        panel.go_home()

    text = ["This run goes to the archive. The roster starts afresh, with today's badges."]
    changed = changed_by_hand(panel.clerk)
    kept: set[str] = set()

    def items() -> list[Item]:
        toggle = kept.symmetric_difference_update
        return [
            Item(f"Keep edits to {kind}s", partial(toggle, [kind]), str(len(names)), kind in kept)
            for kind, names in changed.items()
        ]

    hint = "# Start it   * Back"
    panel.open(Menu("A new run?", items, text=text, done=lambda: begin(*kept), hint=hint))


def _dismissals(panel: "Panel") -> list[Item]:
    """Other stations' jobs too: one that has died must not keep its people busy."""
    edit = panel.clerk.edit
    return [
        Item(owed.label, partial(edit, [Effect("remove", owed.id)], f"Dismissed {owed.label}"))
        for owed in owed_rolls(panel.clerk.public_sheets, panel.clerk.library, lambda _: 0)
        if not owed.hidden
    ]
