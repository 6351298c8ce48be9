"""Columns that tell people apart, such as an ID or an e-mail address, and so outlast a rename.

The station must not store what is in them. It keeps a 32-bit fingerprint of each cell, which is
enough to know the cell again in the next file.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence

from station.rosters.cells import field_name, is_blank, is_error, one_line, plain, whole_number
from station.rosters.columns import IGNORE, Column
from station.rosters.files import Rows

MOST_KEYS = 4
LONGEST_KEY = 100
ID_HEADING = re.compile(r"((character|char|pc|role)_?)?(id|uuid|guid|key|ref|reference)")
LIKELY_HEADING = re.compile(r"(^|_)(id|number|no|nr|code|e?mail|player|ticket)($|_)")
CERTAIN, COUNTING = "id:", "count:"
"""A key's name starts with one of these if its column is a character's ID, or counts the rows."""

Keys = Mapping[str, str]
"""One person's fingerprints, by the name of their key."""


def keys_by_row(columns: Sequence[Column], body: Rows) -> dict[int, dict[str, str]]:
    keys: dict[int, dict[str, str]] = {number: {} for number in body}
    for _, (name, cells) in zip(range(MOST_KEYS), _key_columns(columns, body), strict=False):
        for number, cell in cells.items():
            keys[number][name] = hashlib.blake2s(cell.encode(), digest_size=4).hexdigest()
    return keys


def _key_columns(columns: Sequence[Column], body: Rows) -> Iterator[tuple[str, dict[int, str]]]:
    """The columns left out that are mostly filled and never repeat, the likeliest first."""
    headed = {field_name(c.heading): c for c in columns if c.use == IGNORE and c.heading}
    for name in sorted(
        headed, key=lambda n: (not ID_HEADING.fullmatch(n), not LIKELY_HEADING.search(n))
    ):
        cells = _distinct_cells(headed[name].index, body)
        if cells and 2 * len(cells) >= len(body):
            numbers = [whole_number(cell) for cell in cells.values()]
            if all(number is not None and number <= len(body) for number in numbers):
                yield COUNTING + name, cells
            else:
                yield (CERTAIN + name if ID_HEADING.fullmatch(name) else name), cells


def _distinct_cells(index: int, body: Rows) -> dict[int, str]:
    """By row, each as a spreadsheet cannot respell it. Empty if any is long or repeats."""
    rows: dict[str, int] = {}
    for number, row in body.items():
        if index < len(row) and not is_blank(cell := row[index]) and not is_error(cell):
            if len(cell) > LONGEST_KEY:
                return {}
            if rows.setdefault(one_line(plain(cell)).casefold().lstrip("0"), number) != number:
                return {}
    return {number: cell for cell, number in rows.items()}
