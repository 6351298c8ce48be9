"""What the games let a sheet hold, and checking a cell against it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from rules.arguments import Argument, Flag, Picked, Text, Whole
from rules.effects import CHARACTER, Sheets, name_of, slug
from rules.errors import BadInput, quoted
from rules.library import EVERY_SHEET, GameLibrary
from rules.spelling import field_label, spellings, spellings_in
from rules.wording import shortened
from station.play.badges import CHIP, checked_number
from station.play.editing import LONGEST_NAME
from station.play.players import LINK_NUMBER
from station.rosters.cells import TICKS, field_name, is_error, one_line, plain, whole_number
from station.rosters.names import part_of_name

ANY_NUMBER = Whole("A specialty", -99, 99)
"""A field that no game declares is a specialty of the organiser's own."""
RESERVED = frozenset((*EVERY_SHEET, CHIP, LINK_NUMBER))


class SheetFields:
    def __init__(self, library: GameLibrary, sheets: Sheets) -> None:
        self.library, self.sheets = library, sheets
        self.skills = {field_name(str(s["skill"])) for s in sheets.values() if "skill" in s}
        self._parsed: dict[tuple[str, str, str], Any] = {}
        self.spelt_in_file: dict[str, str] = {}
        self._spelt = spellings_in(sheets)

    def note_spellings(self, names: Iterable[str]) -> None:
        """Take the file's spelling of these, if they are specialties."""
        for field, name in spellings(names).items():
            if self.library.is_specialty(field):
                self.spelt_in_file[field] = self._spelt[field] = name

    def label(self, field: str) -> str:
        declared = self.declared(CHARACTER, field)
        if declared and field_name(declared.label) == field:
            return declared.label
        return field_label(field, self._spelt)

    def in_words(self, stats: Mapping[str, int]) -> str:
        return " · ".join(f"{self.label(name)}\N{NO-BREAK SPACE}{n}" for name, n in stats.items())

    def spelt(self, value: object) -> str:
        """A field's value in a few words."""
        if value is None or value == []:
            return "blank"
        if isinstance(value, bool):
            return "yes" if value else "no"
        listed = map(str, value if isinstance(value, list) else [value])
        names = (name_of(each, self.sheets) if each in self.sheets else each for each in listed)
        return shortened(", ".join(names), 40)

    def labels(self) -> dict[str, str]:
        """The fields that a column can be mapped to by name."""
        declared = {name: a.label for name, (_, a) in self.library.fields[CHARACTER].items()}
        skills = {skill: self.label(skill) for skill in self.skills}
        return dict(sorted((skills | declared).items(), key=lambda pair: pair[1]))

    def declared(self, kind: str, field: str) -> Argument | None:
        found = self.library.fields[kind].get(field)
        return found[1] if found else EVERY_SHEET.get(field)

    def is_name(self, heading: str) -> bool:
        return part_of_name(heading) is not None

    def knows(self, field: str) -> bool:
        """Whether a game declares it, or a job or an item names it as its skill."""
        return field in self.library.fields[CHARACTER] or field in self.skills

    def is_prose(self, kind: str, field: str) -> bool:
        return field not in ("name", "badge") and isinstance(self.declared(kind, field), Text)

    def fits(self, field: str, cell: str) -> bool:
        try:
            self.value(CHARACTER, field, cell)
        except BadInput:
            return False
        return True

    def value(self, kind: str, field: str, cell: str) -> Any:
        """What the sheet would store. `BadInput` says why the cell will not do."""
        if is_error(cell) and not isinstance(self.declared(kind, field), Whole):
            raise BadInput(f"{self.label(field)} is {quoted(cell)}, a spreadsheet's error.")
        if field == "name":
            return _name(cell)
        if field == "badge":
            return _badge(cell)
        if field in (CHIP, LINK_NUMBER):
            raise BadInput(f"The station keeps {quoted(field)} for itself.")
        if (key := (kind, field, cell)) not in self._parsed:
            try:
                self._parsed[key] = self._parse(kind, field, cell)
            except BadInput as problem:
                self._parsed[key] = problem
        if isinstance(self._parsed[key], BadInput):
            raise BadInput(*self._parsed[key].args)
        return self._parsed[key]

    def _parse(self, kind: str, field: str, cell: str) -> Any:
        argument = self.declared(kind, field)
        value: object = cell
        if argument is None or isinstance(argument, Whole):
            number = whole_number(cell)
            value = cell if number is None else number
        elif isinstance(argument, Flag):
            value = TICKS.get(cell.lower(), "yes" if field_name(cell) == field else plain(cell))
        elif isinstance(argument, Picked) and argument.many:
            value = re.split(r"[,;|\n]", cell)
        try:
            if argument is None:
                return ANY_NUMBER.parse(
                    field, value, self.library.table(self.library.names[0], {}), {}
                )
            return self.library.parse_field(kind, field, value, self.sheets)[1]
        except BadInput as problem:
            raise BadInput(_with_label(str(problem), field, self.label(field))) from problem


def _with_label(message: str, field: str, label: str) -> str:
    starts_with_it = message.startswith(f"{field} ")
    return label + message.removeprefix(field) if starts_with_it else message


def _name(cell: str) -> str:
    name = one_line(cell)
    if len(name) > LONGEST_NAME or not slug(name):
        rule = f"A name has a letter or a digit, and at most {LONGEST_NAME} characters"
        raise BadInput(f"{rule}: {quoted(name)} does not.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise BadInput(f"The name {quoted(name)} holds a control character. Type it again.")
    return name


def _badge(cell: str) -> str:
    code = plain(cell[:200])
    if re.fullmatch(r"[0-9]([.,][0-9]+[eE]\+?|[eE]\+)[0-9]+", code):
        raise BadInput(f"The spreadsheet has rounded the badge to {code}. Format it as text.")
    if re.match(r"[0-9]{4}-[01][0-9]-[0-3][0-9]( |$)", code):
        raise BadInput("The spreadsheet has made the badge a date or a time. Format it as text.")
    return checked_number(re.sub(r"^([0-9]+)[.,]0$", r"\1", code))
