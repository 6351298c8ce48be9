"""What the organiser said that columns are for, remembered on the station for the next file.

Choices are kept with all the headings of their file, and apply only to a file with nearly the same
headings. In another file, a column of the same heading may hold something else.
"""

import hashlib
from collections.abc import Sequence

from rules.effects import Effect, Sheets
from station.play.imported import COLUMN_CHOICES
from station.rosters.cells import field_name
from station.rosters.columns import Column

SAME_FILE = 0.75
"""The least share of their headings that two versions of one file have in common."""


def recalled(headings: Sequence[str], sheets: Sheets) -> dict[str, str]:
    """The uses that were chosen for such a file, by `Column.key`."""
    these = set(filter(None, map(field_name, headings)))

    def share(those: Sequence[str]) -> float:
        return len(these.intersection(those)) / max(1, len(these.union(those)))

    kept = list(sheets.get(COLUMN_CHOICES, {}).values())
    nearest = max(reversed(kept), key=lambda each: share(each["headings"]), default=None)
    return nearest["uses"] if nearest and share(nearest["headings"]) >= SAME_FILE else {}


def remembering(columns: Sequence[Column], sheets: Sheets) -> list[Effect]:
    headings = sorted({field_name(column.heading) for column in columns} - {""})
    uses = {column.key(columns): column.use for column in columns if column.chosen}
    name = hashlib.sha256(" ".join(headings).encode()).hexdigest()[:12]
    choices = {"headings": headings, "uses": uses}
    if not uses or sheets.get(COLUMN_CHOICES, {}).get(name) == choices:
        return []
    return [Effect("create", COLUMN_CHOICES, value={name: choices})]
