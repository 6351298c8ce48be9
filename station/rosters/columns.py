"""What each column is for.

A column that is not recognised is left out unless it holds small whole numbers, so that e-mail
addresses, telephone numbers and notes are never stored by accident.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rules.arguments import Text, Whole
from rules.effects import CHARACTER, slug
from rules.errors import BadInput, quoted, unknown
from station.rosters.cells import field_name, is_blank, is_error, one_line, whole_number
from station.rosters.fields import ANY_NUMBER, RESERVED, SheetFields
from station.rosters.files import Rows
from station.rosters.headings import (
    BADGE_HEADINGS,
    LEVEL_HEADING,
    SERIAL_HEADINGS,
    SPECIALTY_HEADING,
)
from station.rosters.names import name_columns

NAME, BADGE, SPECIALTY, LEVEL, IGNORE = "name", "badge", "specialty", "level", "ignore"

NOT_A_SKILL = re.compile(
    r"age|year|born|phone|tel|mobile|e?mail|zip|postcode|id|number|no|nr|row|page|room|cabin|bed|"
    r"ticket|price|fee|paid|size|height|weight|notes?|comments?|remarks?|secrets?|player|total|"
    r"index|idx|seq"
)
LONGEST_NUMBER = 24
LONGEST_RUN_OF_LEVELS = 6
"""A column that goes 1, 2, 3 for longer than this numbers the rows."""
NUMBER_WORDS = re.compile(r"zero|one|two|three|four|five|six|seven|eight|nine|ten", re.IGNORECASE)
AROUND_A_SKILL = re.compile(r"^(skill|stat)_|_(level|lvl|value|score|rating|skill|\d+_\d+)$")
"""As in 'Skill: Surgery', 'Mettle score' and 'Body (1-6)'."""
SKILL_AND_LEVEL = re.compile(r"([^\d:=(]*[^\d:=( ])(?: ?[:=(] ?| )([+-]?\d+)\)?")
"""One entry of a list, with single spaces."""


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    use: str
    """One of the five words above, or the field of a sheet that it fills."""
    examples: tuple[str, ...]
    chosen: bool = False
    """Whether the organiser said what it is for, now or in an earlier import."""

    @property
    def letter(self) -> str:
        """As a spreadsheet calls it."""
        first, last = divmod(self.index, 26)
        return (chr(64 + first) if first else "") + chr(65 + last)

    @property
    def title(self) -> str:
        return self.heading or f"column {self.letter}"

    def key(self, among: Sequence["Column"]) -> str:
        """What it is known by in the next file: its heading if that is its own, or its letter."""
        is_alone = sum(column.heading == self.heading for column in among) == 1
        return (is_alone and field_name(self.heading)) or self.letter


def columns_of(
    headings: Sequence[str],
    body: Rows,
    fields: SheetFields,
    chosen: Mapping[str, str],
    hidden: Collection[int],
    recalled: Mapping[str, str],
) -> list[Column]:
    """Every column that holds anything. `chosen` overrules a guess, by heading or by letter.

    `recalled` holds earlier choices, by `Column.key`. They give way to those in `chosen`.
    """
    columns, cells = [], {}
    for column, filled in filled_columns(headings, body):
        columns.append(replace(column, use=_guess(column.heading, filled, fields)))
        cells[column.index] = filled

    uses = chosen_uses(chosen, columns)
    replaced = {NAME, BADGE}.intersection(uses.values())
    earlier = {c.index: recalled.get(c.key(columns)) for c in columns if recalled}
    uses = {index: use for index, use in earlier.items() if use and use not in replaced} | uses
    columns = [replace(column, chosen=column.index in uses) for column in columns]
    uses = dict.fromkeys(hidden, IGNORE) | uses
    free = [column for column in columns if column.index not in uses]
    wordy = {c.index: c.heading for c in free if not _only_digits(cells[c.index])}
    serial = [c for c in free if _headed([c], SERIAL_HEADINGS) and _are_badges(cells[c.index])]
    if NAME not in uses.values():
        uses |= dict.fromkeys(name_columns(wordy, cells), NAME)
    if BADGE not in uses.values():
        for column in _headed(free, BADGE_HEADINGS) or serial[:1]:
            uses[column.index] = BADGE
    columns = [replace(column, use=uses.get(column.index, column.use)) for column in columns]
    return _without_strays(columns, cells, explicit=set(uses))


def filled_columns(headings: Sequence[str], body: Rows) -> Iterator[tuple[Column, list[str]]]:
    """Every column that holds anything, with no use yet, and its cells that are not blank."""
    for index, heading in enumerate(one_line(heading[:200]) for heading in headings):
        filled = [row[index] for row in body.values() if index < len(row)]
        filled = [cell for cell in filled if not is_blank(cell) and cell != heading]
        if heading or filled:
            examples = tuple(one_line(cell)[:40] for cell in islice(dict.fromkeys(filled), 3))
            yield Column(index, heading, IGNORE, examples), filled


def chosen_uses(chosen: Mapping[str, str], columns: Sequence[Column]) -> dict[int, str]:
    return {_column_called(called, columns).index: _use(use) for called, use in chosen.items()}


def pairs_of(columns: Sequence[Column]) -> list[tuple[Column, Column | None]]:
    """Each specialty's column with its level's: the one of the same number, or else the next."""
    levels = [column for column in columns if column.use == LEVEL]
    pairs = []
    for column in (column for column in columns if column.use == SPECIALTY):
        number = re.findall(r"\d+", column.heading)
        alike = [level for level in levels if re.findall(r"\d+", level.heading) == number]
        next_door = [level for level in levels if level.index == column.index + 1]
        level = next(iter(alike or next_door), None)
        levels = [each for each in levels if each != level]
        pairs.append((column, level))
    return pairs


def _without_strays(
    columns: list[Column], cells: Mapping[int, Sequence[str]], explicit: set[int]
) -> list[Column]:
    """A Level with no specialty is a number of its own, and Skills with no levels are prose."""
    pairs = pairs_of(columns)
    uses = {c.index: field_name(c.heading) for c in columns if c.use == LEVEL}
    for column, level in pairs:
        if level:
            del uses[level.index]
        elif column.index not in explicit and not any(map(levels_in, cells[column.index])):
            uses[column.index] = IGNORE
    for index, use in uses.items():
        if use in ("", LEVEL) or not _mostly_numbers(cells[index]):
            uses[index] = IGNORE
    return [replace(column, use=uses.get(column.index, column.use)) for column in columns]


def levels_in(cell: str) -> list[tuple[str, str]]:
    """'Surgery 2, Diving: 4' as pairs, or nothing if the cell holds anything else."""
    entries = filter(None, map(one_line, re.split(r"[,;\n]", cell) if len(cell) <= 400 else ()))
    matches = [SKILL_AND_LEVEL.fullmatch(entry) for entry in entries]
    return [(match[1], match[2]) for match in matches if match] if all(matches) else []


def _guess(heading: str, cells: Sequence[str], fields: SheetFields) -> str:
    key = field_name(heading)
    if re.fullmatch(LEVEL_HEADING, key):
        return LEVEL
    if re.fullmatch(SPECIALTY_HEADING, key):
        return SPECIALTY
    if not key or key in RESERVED or is_error(heading):
        return IGNORE
    if not fields.knows(key) and fields.knows(bare := AROUND_A_SKILL.sub("", key)):
        key = bare
    argument = fields.declared(CHARACTER, key)
    if key in fields.skills:
        fits = True
    elif argument is None:
        personal = any(NOT_A_SKILL.fullmatch(word) for word in key.split("_"))
        counts_rows = len(cells) > LONGEST_RUN_OF_LEVELS and _count_up(cells)
        fits = not personal and not counts_rows and _mostly_numbers(cells, ANY_NUMBER.high)
    elif isinstance(argument, Whole):
        # One number is enough, so that mistakes are reported. With none, Food is somebody's diet.
        short = (cell for cell in cells if len(cell) <= 10)
        fits = not cells or any(re.search(r"[\d#]", c) or NUMBER_WORDS.fullmatch(c) for c in short)
    elif isinstance(argument, Text):
        fits = not any("@" in cell for cell in cells)
    else:
        sample = cells[:200]
        fits = 2 * sum(fields.fits(key, cell) or is_error(cell) for cell in sample) >= len(sample)
    return key if fits else IGNORE


def _mostly_numbers(cells: Sequence[str], largest: float = float("inf")) -> bool:
    def is_number(cell: str) -> bool:
        if (number := whole_number(cell)) is not None:
            return abs(number) <= largest
        return bool(NUMBER_WORDS.fullmatch(cell)) or is_error(cell)

    counts = Counter(cell for cell in cells if len(cell) <= LONGEST_NUMBER)
    return bool(cells) and 2 * sum(n for cell, n in counts.items() if is_number(cell)) >= len(cells)


def _count_up(cells: Sequence[str]) -> bool:
    return all(whole_number(cell) == number for number, cell in enumerate(cells, start=1))


def _are_badges(cells: Sequence[str]) -> bool:
    """Not if they repeat, or are the numbers of rows, which may have been sorted or thinned."""
    numbers = [whole_number(cell.rstrip(".")) for cell in cells if not re.match(r"0\d", cell)]
    small = [number for number in numbers if number is not None and number <= 2 * len(cells) + 1]
    return len(set(cells)) == len(cells) and len(small) < len(cells)


def _only_digits(cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(str.isdecimal, cells))


def _headed(columns: Sequence[Column], patterns: Sequence[str]) -> list[Column]:
    """The one column that best fits the patterns, if any does."""
    matches = (c for p in patterns for c in columns if re.fullmatch(p, field_name(c.heading)))
    return list(islice(matches, 1))


def _column_called(called: str, columns: Sequence[Column]) -> Column:
    lettered = [column for column in columns if called.strip() == column.letter]
    headed = [c for c in columns if c.heading and slug(c.heading) == slug(called)]
    if len(headed) > 1 and not lettered:
        letters = " or ".join(column.letter for column in headed)
        raise BadInput(f"Several columns are headed {quoted(called)}. Give the letter: {letters}.")
    if not (found := lettered or headed):
        raise unknown("column", called, (column.heading for column in columns if column.heading))
    return found[0]


def _use(word: str) -> str:
    return field_name(word) or IGNORE
