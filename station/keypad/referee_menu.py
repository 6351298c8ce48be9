"""The referee's menu on the keys. It takes the PIN, unless they are still signed in."""

from functools import partial
from typing import TYPE_CHECKING

from station.keypad.enrol import enrol_item
from station.keypad.home import game_item
from station.keypad.pages import Item, Menu, confirmation
from station.play import calling
from station.play.clerk import Clerk
from station.play.corrections import Undoing, drafts_of
from station.play.owed import Owed, owed_rolls
from station.play.preview import differences, preview
from station.play.runs import added_by_hand, begin_run, changed_by_hand
from station.play.sheet_words import SheetWords
from station.slow import finish
from station.store.records import Ended, Record, is_a

if TYPE_CHECKING:
    from station.keypad.panel import Panel

REASON = "At the keys"
MOST_NAMED = 4
"""How many changes, or results, fit on a small display."""


def referee_menu(panel: "Panel") -> Menu:
    seldom = [enrol_item(panel), Item("Start a new run", partial(_confirm_new_run, panel))]
    if panel.sign_in.is_open:
        seldom.insert(0, Item("Sign out", partial(_sign_out, panel)))
    return Menu("Referee", lambda: [*_play_items(panel), *panel.referee_items, *seldom])


def _sign_out(panel: "Panel") -> None:
    panel.sign_in.close()
    panel.go_home()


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
    if (last := clerk.public_closing) and last.result and is_a(record := last.record, Ended):
        items.append(Item("Undo the last result", partial(_confirm_undo, panel, record)))
    if _dismissals(panel):
        owed = Menu("Dismiss which?", partial(_dismissals, panel))
        items.append(Item("Dismiss an owed roll", partial(panel.open, owed)))
    return items


def _confirm_undo(panel: "Panel", result: Record[Ended]) -> None:
    clerk = panel.clerk
    text = [f"{result.body.title}: {result.body.headline}", *_what_undoing_does(clerk, result.id)]
    undo = partial(clerk.undo, result.id, REASON)
    panel.open(confirmation("Undo this?", text, "# Undo", undo))


def _what_undoing_does(clerk: Clerk, id: str) -> list[str]:
    """The room can see this display, so it tells only of public results and public sheets."""
    undoing = Undoing(id, REASON)
    later = (clerk.journal.find(line.id) for line in finish(preview(clerk, undoing)).lost)
    lost = [
        f"{r.body.title}: {r.body.headline}" for r in later if is_a(r, Ended) and not r.body.hidden
    ]
    after = finish(clerk.fold.under(clerk.journal.history_if(*drafts_of(clerk, undoing))))
    words = SheetWords(clerk.library, clerk.public_sheets, public=True)
    changes = words.changes(differences(clerk.public_sheets, after.public))
    return [
        *([f"Also undoes {_listed(lost)}"] if lost else []),
        _listed(changes) or "No sheet changes.",
    ]


def _listed(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return "; ".join(names[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


def _confirm_new_run(panel: "Panel") -> None:
    def begin(*by_hand: str) -> None:
        begin_run(panel.clerk, by_hand=by_hand)
        panel.go_home()

    text = ["This run goes to the archive. The roster starts afresh, with today's badges."]
    if added := added_by_hand(panel.clerk):
        text.append(f"Kept: {_listed(added)}")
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


def _confirm_dismissal(panel: "Panel", owed: Owed) -> None:
    def dismiss() -> None:
        panel.close(confirm)
        if owed.id in panel.clerk.fold.sheets.owed:
            calling.dismiss(panel.clerk, owed.id)

    text = [owed.label, "It ends with no roll. The console's log can undo this."]
    panel.open(confirm := confirmation("Dismiss this?", text, "# Dismiss", dismiss))


def _dismissals(panel: "Panel") -> list[Item]:
    """Other stations' jobs too: one that has died must not keep its people busy."""
    return [
        Item(owed.label, partial(_confirm_dismissal, panel, owed))
        for owed in owed_rolls(panel.clerk.public_sheets, panel.clerk.library, lambda _: 0)
        if not owed.hidden
    ]
