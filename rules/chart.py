"""Tables that are read by a throw, checked when they load: every total has exactly one row."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Self

from pydantic import model_validator

from rules.dice import MOST_DICE, Dice
from rules.die_kinds import MOST_SIDES
from rules.errors import quoted
from rules.yamlfile import Settings

FURTHEST = 9999
_DASHES = str.maketrans("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}", "---")
_NUMBER = r"([+-]?[0-9]{1,4})"


class Chart(Settings):
    """`rows` by the total of `dice`, to which the rule may add anything within `modifiers`."""

    dice: str
    modifiers: str = "0"
    rows: dict[str, str]

    def throw(self, prompt: str = "") -> Dice:
        return Dice(*self._size(), prompt)

    def row(self, total: int) -> str:
        for totals, row in self.rows.items():
            if total in span(totals):
                return row
        raise LookupError(f"the chart has no row for a total of {total}")

    def _size(self) -> tuple[int, int]:
        match = re.fullmatch(r"([0-9]{0,2})d([0-9]{1,4})", self.dice.lower().replace(" ", ""))
        count, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
        if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
            raise ValueError(f"{quoted(self.dice)} cannot be thrown. Write dice as in 2d6")
        return count, sides

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        (count, sides), added = self._size(), span(self.modifiers)
        reach = range(count + added[0], count * sides + added[-1] + 1)
        for totals in self.rows:
            if not among(reach, span(totals)):
                gives = f"{self.dice} gives {reach[0]} to {reach[-1]} here"
                raise ValueError(f"The row {quoted(totals)} can never be rolled: {gives}")
        check_rows(self.rows, reach, self.dice)
        if reach[-1] > FURTHEST:
            raise ValueError(f"There is no row for totals over {FURTHEST}")
        return self


def span(text: str) -> range:
    """The numbers meant by '7', '7-9', '-1 to 3', 'up to 6' or '10+'.

    As on percentile dice, the last number of '99-00' is 100, and of '9-0' is 10.
    """
    plain = " ".join(text.lower().translate(_DASHES).split())
    if match := re.fullmatch(rf"{_NUMBER}(?:\s*(?:-|to|\.\.)\s*{_NUMBER})?", plain):
        low, high = int(match[1]), int(match[2] or match[1])
        if plain == "00" or (low > 0 and match[2] in ("0", "00")):
            high = 10 ** len(match[2] or plain)
            low = low or high
    elif match := re.fullmatch(rf"up to\s*{_NUMBER}|{_NUMBER}\s*(?:-|or less)", plain):
        low, high = -FURTHEST, int(match[1] or match[2])
    elif match := re.fullmatch(rf"{_NUMBER}\s*(?:\+|or more)", plain):
        low, high = int(match[1]), FURTHEST
    if not match or low > high:
        raise ValueError(f"{quoted(text)} is not a range. Write 7, 7-9, up to 6 or 10+")
    return range(low, high + 1)


def check_rows(rows: Iterable[str], totals: Sequence[int], dice: str) -> None:
    """Refuse rows that overlap, or that leave out any of `totals`, which are in order."""
    spans = sorted(map(span, rows), key=lambda each: each.start)
    for lower, upper in pairwise(spans):
        if twice := range(upper.start, min(lower.stop, upper.stop)):
            shown = f"{twice[-1]} or less" if twice[0] == -FURTHEST else listed(twice)
            raise ValueError(f"There are two rows for {shown}")
    starts = [-FURTHEST, *(each.stop for each in spans)]
    stops = [*(each.start for each in spans), FURTHEST + 1]
    gaps = (among(totals, range(*gap)) for gap in zip(starts, stops, strict=True))
    if missing := [total for gap in gaps for total in gap]:
        gives = f": {dice} gives {totals[0]} to {totals[-1]}" if dice else ""
        raise ValueError(f"There is no row for {listed(missing)}{gives}")


def among(totals: Sequence[int], row: range) -> Sequence[int]:
    """Those of `totals`, which are in order, that a row holds."""
    return totals[bisect_left(totals, row.start) : bisect_left(totals, row.stop)]


def nearest_row(rows: Collection[str], total: int) -> str:
    """A total that has no row takes the nearest below it, or else the first."""
    starts = {span(row).start: row for row in rows}
    return starts[max((start for start in starts if start <= total), default=min(starts))]


def listed(numbers: Iterable[int]) -> str:
    """The first few of some numbers, for a message."""
    ordered = sorted(numbers)
    return ", ".join(map(str, ordered[:8])) + (", …" if len(ordered) > 8 else "")
