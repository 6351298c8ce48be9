"""The pages that everything on the keys is built from: a menu and a number.

Digits pick and type, `ok` (#) confirms and `back` (*) takes back. `up` and `down` reach the same
places more slowly, so that four buttons are enough.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, overload

from rules.errors import BadInput, unknown
from rules.phrases import _
from station.keypad.hints import BACK, OK, PICK, hint_of, phrases_in
from station.view.model import Page, Row, Slot

DIGITS = tuple("0123456789")
KEYS = (*DIGITS, "ok", "back", "up", "down", "yes", "no", "pause")
KEYPAD_NAMES = {"#": "ok", "*": "back"}
ROWS_PER_PAGE = 8
SPARE_KEY = "9"
"""No row of a menu has this key."""


def key_named(name: str) -> str:
    key = name.strip().lower()
    key = KEYPAD_NAMES.get(key, key)
    if key not in KEYS:
        raise unknown("key", name, KEYS)
    return key


class KeyPage(Protocol):
    def show(self) -> Page: ...

    def press(self, key: str) -> bool:
        """Act on a key. False if it means nothing here, in which case `back` leaves the page."""


@dataclass(frozen=True)
class Item:
    label: str
    action: Callable[[], None]
    detail: str = ""
    ticked: bool | None = None


class LazyItems(Sequence[Item]):
    """A long list, of which only the rows that are looked at are made."""

    def __init__(self, count: int, make: Callable[[int], Item]) -> None:
        self._places, self._make = range(count), make

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, at: int) -> Item: ...
    @overload
    def __getitem__(self, at: slice) -> list[Item]: ...
    def __getitem__(self, at: int | slice) -> Item | list[Item]:
        places = self._places[at]
        return self._make(places) if isinstance(places, int) else [*map(self._make, places)]


class Menu:
    """With `done`, `ok` confirms the whole menu, unless the cursor is on a row."""

    def __init__(
        self,
        title: str,
        items: Sequence[Item] | Callable[[], Sequence[Item]],
        *,
        text: Sequence[str] = (),
        done: Callable[[], None] | None = None,
        hint: str = "",
        on_badge: Callable[[str], None] | None = None,
    ) -> None:
        self.title = title
        self.on_badge = on_badge
        self._items = items if callable(items) else lambda: items
        self._text = tuple(text)
        self._done = done
        self._hint = hint or hint_of(_("# Done") if done else PICK, BACK)
        self._first = 0
        self._cursor: int | None = None

    def show(self) -> Page:
        items = self._current_items()
        rows = tuple(
            Row(str(i + 1), item.label, item.detail, self._first + i == self._cursor, item.ticked)
            for i, item in enumerate(items[self._first : self._first + ROWS_PER_PAGE])
        )
        hint = self._hint
        if len(items) > ROWS_PER_PAGE:
            pages = -(-len(items) // ROWS_PER_PAGE)
            more = _("0 More ({page}/{pages})", page=self._first // ROWS_PER_PAGE + 1, pages=pages)
            hint = hint_of(more, *phrases_in(hint, but=PICK))
        text = self._text or (() if items else (_("There is nothing to pick just now."),))
        return Page("menu", self.title, hint, text, rows)

    def press(self, key: str) -> bool:
        items = self._current_items()
        if key == "0":
            self._first, self._cursor = self._first + ROWS_PER_PAGE, None
        elif key in DIGITS and self.has_key(key):
            items[self._first + int(key) - 1].action()
        elif key in ("up", "down") and items:
            self._move(1 if key == "down" else -1, len(items))
        elif key in ("ok", "yes") and self._cursor is not None:
            chosen, self._cursor = items[self._cursor], None
            chosen.action()
        elif key in ("ok", "yes") and self._done:
            self._done()
        else:
            return False
        return True

    def has_key(self, digit: str) -> bool:
        """Whether this digit picks a row or turns the page."""
        count = len(self._current_items())
        if digit == "0":
            return count > ROWS_PER_PAGE
        return int(digit) <= min(ROWS_PER_PAGE, count - self._first)

    def _current_items(self) -> Sequence[Item]:
        items = self._items()
        if self._first >= len(items):
            self._first = 0
        if self._cursor is not None and self._cursor >= len(items):
            self._cursor = None
        return items

    def _move(self, step: int, count: int) -> None:
        start = self._first if step > 0 else count - 1
        self._cursor = start if self._cursor is None else (self._cursor + step) % count
        self._first = self._cursor - self._cursor % ROWS_PER_PAGE


def confirmation(title: str, text: Sequence[str], ok: str, done: Callable[[], None]) -> Menu:
    """A page that asks before `done` is called. `ok` is the hint for that key."""
    return Menu(title, [], text=text, done=done, hint=hint_of(ok, BACK))


class NumberPage:
    """A keypad has no minus sign, so a leading 0 stands for one. `ok` on nothing calls `clear`."""

    def __init__(
        self,
        title: str,
        low: int,
        high: int,
        done: Callable[[int], None],
        clear: Callable[[], None] | None = None,
    ) -> None:
        self._title, self._low, self._high = title, low, high
        self._done, self._clear = done, clear
        self._typed = ""

    def show(self) -> Page:
        slot = Slot(_("{low} to {high}", low=self._low, high=self._high), self._typed, current=True)
        minus = _("0 first: minus") if self._low < 0 else ""
        return Page("menu", self._title, hint_of(minus, OK, BACK), slots=(slot,))

    def press(self, key: str) -> bool:
        if key in DIGITS:
            typed = "-" + key if self._typed == "0" and self._low < 0 else self._typed + key
            if not min(self._low, 0) <= int(typed) <= max(self._high, 0):
                raise self._out_of_range()
            self._typed = str(int(typed))
        elif key in ("up", "down"):
            value = int(self._typed) + (1 if key == "up" else -1) if self._typed else 0
            self._typed = str(min(max(value, self._low), self._high))
        elif key == "back" and self._typed:
            self._typed = self._typed[:-1].rstrip("-")
        elif key in ("ok", "yes") and self._clear and not self._typed:
            self._clear()
        elif key in ("ok", "yes"):
            if not self._typed or not self._low <= int(self._typed) <= self._high:
                raise self._out_of_range()
            self._done(int(self._typed))
        else:
            return False
        return True

    def _out_of_range(self) -> BadInput:
        return BadInput(_("Key in a number from {low} to {high}.", low=self._low, high=self._high))


class CodePage:
    """Digits where a leading 0 matters: a badge's number, or a PIN."""

    LONGEST = 16

    def __init__(self, title: str, done: Callable[[str], None], *, masked: bool = False) -> None:
        self._title, self._done, self._masked = title, done, masked
        self._typed = ""

    def show(self) -> Page:
        shown = "•" * len(self._typed) if self._masked else self._typed
        return Page("menu", self._title, hint_of(OK, BACK), slots=(Slot("", shown, current=True),))

    def press(self, key: str) -> bool:
        if key in DIGITS:
            self._typed = (self._typed + key)[: self.LONGEST]
        elif key == "back" and self._typed:
            self._typed = self._typed[:-1]
        elif key == "ok" and self._typed:
            code, self._typed = self._typed, ""
            self._done(code)
        else:
            return False
        return True


class MessagePage:
    """Something to read. Any of `ok` and `back` leaves it."""

    def __init__(self, page: Page, leave: Callable[[], None]) -> None:
        self._page, self._leave = page, leave

    def show(self) -> Page:
        return self._page

    def press(self, key: str) -> bool:
        if key == "ok":
            self._leave()
        return key == "ok"
