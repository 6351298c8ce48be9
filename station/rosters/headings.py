"""Which row, or pair of rows, holds a table's headings."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice, zip_longest
from statistics import median_high

from station.rosters.cells import field_name, whole_number
from station.rosters.fields import SheetFields
from station.rosters.files import Merged, Rows, Worksheet
from station.rosters.limits import MOST_COLUMNS, TOP_ROWS
from station.rosters.names import part_of_name

_WHO = r"(character|char|pc|role)"
_NUMBERED = r"(_?(id|number|no|nr|num|code|uid))"
BADGE_HEADINGS = (
    rf"badges?{_NUMBERED}?",
    rf"(rfid|nfc|uid|chip|(short_)?code){_NUMBERED}?|card{_NUMBERED}",
)
SERIAL_HEADINGS = (rf"({_WHO}_)?(id|number|no|nr)|card|tag",)
"""These stand in for the badge only if no two rows share a value, and they do not count rows."""
_SKILL = r"(special(i?ty|ties|ities)|skills?|ability)"
SPECIALTY_HEADING = rf"{_SKILL}(_name)?(_?\d+)?(_name)?"
LEVEL_HEADING = rf"({_SKILL}_?(\d+_)?)?(level|lvl|value|rank|rating|score)(_?\d+)?"
_ROLES = re.compile("|".join((*BADGE_HEADINGS, SPECIALTY_HEADING, LEVEL_HEADING)))


def header_of(rows: Rows, fields: SheetFields) -> tuple[tuple[bool, int], int]:
    """How much like a roster's headings the likeliest row looks, and that row's number."""

    @cache
    def likeness(number: int) -> tuple[bool, int]:
        words = {cell[:80] for cell in set(rows[number]) if cell and not cell[0].isdigit()}
        return any(map(fields.is_name, words)), sum(_is_known(word, fields) for word in words)

    def rank(number: int) -> tuple[bool, bool, int]:
        # A title or a label above the table is a row of one or two cells.
        named, known = likeness(number)
        wide = 2 * sum(map(bool, rows[number])) >= usual
        wordy = not any(whole_number(cell) is not None for cell in rows[number])
        return wide and wordy, named, known if named else 0

    top = list(islice(rows, TOP_ROWS))
    usual = median_high(sum(map(bool, rows[number])) for number in top)
    best = max(top, key=lambda number: (likeness(number) >= (True, 2), rank(number)))
    return likeness(best), best


def headings_at(header: int, table: Worksheet, fields: SheetFields) -> tuple[list[str], int]:
    """Each column's heading, and the last row of the headings, which may take two."""
    before = [cell for cell in table.rows.get(header - 1, ()) if cell]
    if len(before) > 1 and any(part_of_name(cell) or _is_known(cell, fields) for cell in before):
        header -= _are_subheadings(table.rows[header - 1], table.rows[header], fields, (), header)
    upper, lower = list(table.rows[header]), table.rows.get(header + 1, ())
    merges = [merged for merged in table.merged if header in merged.rows]
    body = [row for number, row in table.rows.items() if number > header] if merges else []
    used = {index for index, column in enumerate(zip_longest(*body)) if any(column)}
    for merged in merges[:MOST_COLUMNS]:
        top = table.rows.get(merged.rows.start, ())[merged.columns.start :][:1]
        upper += [""] * (merged.columns.stop - len(upper))
        for index in used.intersection(merged.columns) if top else ():
            upper[index] = top[0]
    if not _are_subheadings(upper, lower, fields, merges, header + 1):
        return upper, header
    headings, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        together = f"{group} {below}"
        # 'Level' under 'Specialty 1' needs both words, and so does 'Name' under 'Player'.
        is_role = part_of_name(together) or _ROLES.fullmatch(field_name(together))
        needs_both = is_role or field_name(group) in ("player", "players")
        headings.append((together if needs_both else below) if below else above)
    return headings, header + 1


def _are_subheadings(
    upper: Sequence[str],
    lower: Sequence[str],
    fields: SheetFields,
    merges: Sequence[Merged],
    row: int,
) -> bool:
    if any(merged.rows.start < row <= merged.rows[-1] for merged in merges):
        return True
    if any(whole_number(cell) is not None for cell in lower):
        return False
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    nameless = all(
        not below or part_of_name(below) for above, below in pairs if part_of_name(above)
    )
    grouped = bool(merges) or any(below and not above for above, below in pairs)
    return nameless and grouped and any(part_of_name(c) or _is_known(c, fields) for c in lower)


def _is_known(heading: str, fields: SheetFields) -> bool:
    key = field_name(heading)
    return fields.knows(key) or bool(_ROLES.fullmatch(key))
