"""The staff's menu at a booth."""

from functools import partial
from typing import TYPE_CHECKING

from rules.arguments import Whole
from rules.errors import BadInput
from station.booth.scenes import Scenes, Staged
from station.booth.totals import Day
from station.keypad.pages import Item, Menu, NumberPage, confirmation
from station.keypad.referee_menu import referee_menu
from station.view.model import Page

if TYPE_CHECKING:
    from station.keypad.panel import Panel

TOTALS = "Today's totals"


def booth_menu(panel: "Panel", scenes: Scenes, day: Day) -> Menu:
    def scene_items() -> list[Item]:
        return [
            Item(each.scene.title, partial(_open_scene, panel, scenes, each), _state(each))
            for each in scenes.all()
        ]

    def start_anew() -> None:
        day.start_anew()
        panel.close(confirm)

    text = ["The totals go back to nothing. The journal keeps every play."]
    confirm = confirmation("Start a new day?", text, "# Start", start_anew)

    def items() -> list[Item]:
        return [
            Item(TOTALS, partial(panel.open, TotalsPage(day))),
            Item("Dice and beads", partial(panel.open, Menu("Which scene?", scene_items))),
            *panel.referee_items,
            Item("Start a new day", partial(panel.open, confirm)),
            Item("Pause, undo and more", partial(panel.open, referee_menu(panel))),
        ]

    return Menu("Staff", items, hint="Press a number   * Leave")


class TotalsPage:
    def __init__(self, day: Day) -> None:
        self._day = day

    def show(self) -> Page:
        totals = self._day.totals()
        counts = {"Plays": totals.plays, "Finishes": totals.finishes, "Walk-offs": totals.walk_offs}
        return Page("menu", TOTALS, "* Back", tuple(f"{k}: {n}" for k, n in counts.items()))

    def press(self, key: str) -> bool:
        return False


def _state(staged: Staged) -> str:
    if staged.left_out:
        return "left out"
    return "lowered" if staged.play.given != staged.full.given else ""


def _open_scene(panel: "Panel", scenes: Scenes, chosen: Staged) -> None:
    def changed(staged: Staged) -> None:
        """A throw that is waiting for the lost piece must not go on waiting."""
        turn = panel.clerk.public_turn
        if turn and scenes.playing(turn.play.procedure.name, turn.play.given) == staged.scene:
            panel.clerk.abandon(turn.question_id, "Staff changed the scene.", referee=True)

    def ask_count(staged: Staged, name: str, count: Whole) -> None:
        def keep(value: int) -> None:
            try:
                scenes.set_count(staged, name, value)
            finally:
                panel.close(page)
            changed(staged)

        page = NumberPage(count.label, count.low, staged.full.given[name], keep)
        panel.open(page)

    def toggle(staged: Staged) -> None:
        scenes.leave_out(staged, not staged.left_out)
        changed(staged)

    def items() -> list[Item]:
        staged = next((each for each in scenes.all() if each.scene == chosen.scene), None)
        if staged is None:
            raise BadInput(scenes.problem)
        arguments = {p.name: p.argument for p in staged.play.procedure.declared.parameters}
        counts = [
            Item(
                count.label,
                partial(ask_count, staged, name, count),
                f"{staged.play.given[name]} of {staged.full.given[name]}",
            )
            for name in staged.scene.counts
            if isinstance(count := arguments[name], Whole)
        ]
        label = "Put this scene back" if staged.left_out else "Leave this scene out"
        return [*counts, Item(label, partial(toggle, staged))]

    panel.open(Menu(chosen.scene.title, items))
