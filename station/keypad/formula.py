"""Building a plain throw, such as 2d6+3, from the keys: how many dice, which, and what to add."""

from collections.abc import Callable
from functools import partial

from rules.phrases import _
from station.keypad.pages import Item, KeyPage, Menu, NumberPage

DIE_KINDS = ("d4", "d6", "d8", "d10", "d12", "d20", "d%", "dF")
MOST_DICE = 40
LARGEST_BONUS = 99


def throw_builder(open_page: Callable[[KeyPage], None], done: Callable[[str], None]) -> KeyPage:
    """The first of three pages. `ok` alone gives one die, and adds nothing."""

    def ask_kind(count: int) -> None:
        throws = [f"{count if count > 1 else ''}{kind}" for kind in DIE_KINDS]
        open_page(Menu(_("Which dice?"), [Item(each, partial(ask_bonus, each)) for each in throws]))

    def ask_bonus(dice: str) -> None:
        def add(bonus: int) -> None:
            done(f"{dice}{bonus:+}" if bonus else dice)

        open_page(
            NumberPage(
                _("{dice} plus", dice=dice), -LARGEST_BONUS, LARGEST_BONUS, add, partial(add, 0)
            )
        )

    return NumberPage(_("How many dice?"), 1, MOST_DICE, ask_kind, partial(ask_kind, 1))
