"""A badge's number that is keyed on a menu, where digits also pick rows. It counts as a tap."""

from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from rules.effects import Sheets
from station.keypad.countdown import Countdown
from station.keypad.pages import KeyPage, Menu
from station.play.badges import SHORTEST_NUMBER, wearer


class KeyedDigit(NamedTuple):
    digit: str
    pages: Sequence[KeyPage]
    """Those that were open when it was pressed."""


def begins_a_number(digit: str, page: KeyPage) -> bool:
    """Whether a tap would count on this menu, and the digit picks nothing there."""
    return _takes_taps(page) and not page.has_key(digit)


def badge_among(
    keyed: Sequence[KeyedDigit], sheets: Sheets
) -> tuple[str, Sequence[KeyPage]] | None:
    """A number that ends these digits though its first picked a row, and the pages it began on."""
    for start, (digit, pages) in enumerate(keyed[: 1 - SHORTEST_NUMBER]):
        if not (pages and isinstance(menu := pages[-1], Menu | Countdown)):
            return None  # A page for numbers has had every digit since.
        code = "".join(each.digit for each in keyed[start:])
        if _takes_taps(menu) and menu.has_key(digit) and wearer(code, sheets):
            return code, pages
    return None


def _takes_taps(page: KeyPage) -> TypeGuard[Menu | Countdown]:
    return isinstance(page, Countdown) or (isinstance(page, Menu) and page.on_badge is not None)
