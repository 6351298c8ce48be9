"""Favourites and recent formulas as lines of a menu. Picking one asks for its dice."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from rules.effects import name_of
from rules.library import PLAIN_ROLL
from rules.phrases import _
from station.keypad.form import Form
from station.keypad.hints import BACK
from station.keypad.pages import Item
from station.play.favourites import all_favourites, given_for, recent_formulas

if TYPE_CHECKING:
    from station.keypad.panel import Panel


def favourite_items(panel: "Panel") -> list[Item]:
    """Oldest first, so that saving another changes no key."""
    sheets = panel.clerk.public_sheets
    return [
        Item(
            f"{name_of(each.owner, sheets)}: {each.name}" if each.owner else each.name,
            partial(_roll, panel, given_for(each)),
            _with_target(each.formula, each.target),
        )
        for each in all_favourites(sheets)
    ]


def recent_items(panel: "Panel") -> list[Item]:
    return [
        Item(
            _with_target(each.formula, each.target), partial(_roll, panel, vars(each)), _("recent")
        )
        for each in recent_formulas(panel.clerk)
    ]


def _roll(panel: "Panel", given: Mapping[str, Any]) -> None:
    preset = {name: value for name, value in given.items() if value is not None}
    Form(panel, panel.clerk.library.procedure(PLAIN_ROLL), preset).begin()
    panel.allow_calling_off(BACK)


def _with_target(formula: str, target: int | None) -> str:
    return (
        formula if target is None else _("{formula} for {target}", formula=formula, target=target)
    )
