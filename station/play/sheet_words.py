"""Changes to sheets as short lines for the referee, with the games' labels and people's names."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from rules.arguments import Argument, Flag, Picked, Whole
from rules.effects import OUTPUTS, OWED, WAIT, Effect, Sheets, kind_of
from rules.errors import BadInput
from rules.library import GameLibrary
from rules.spelling import field_label, spellings_in
from station.play.imported import FOR_THE_NEXT_FILE, IMPORTED, IMPORTED_JOBS
from station.play.preview import SheetChange

MOST_LINES = 12
TEMPORARY = {OWED: "Owed", WAIT: "Timed"}
"""The kinds of sheet that go by themselves, each with its word in place of 'Added'."""
BOOKKEEPING = (IMPORTED, IMPORTED_JOBS, *FOR_THE_NEXT_FILE)
TIMING_OF_A_JOB = ("seconds", "paused")
"""The fields of an owed roll that the referee sets. The rest are the station's own."""


class SheetWords:
    def __init__(self, library: GameLibrary, sheets: Sheets, *, public: bool = False) -> None:
        """`public` lines give only numbers and ticks, since text may be meant for one player."""
        self._library, self._sheets, self._public = library, sheets, public
        self._spelt = spellings_in(sheets)

    def effects(self, effects: Sequence[Effect]) -> list[str]:
        """What a record did. An effect does not say what the value was before."""
        shown = [
            each
            for each in effects
            if each.sheet not in BOOKKEEPING
            and (each.verb == "create" or kind_of(each.sheet) not in TEMPORARY)
        ]
        lines, more = list(map(self._effect, shown[:MOST_LINES])), len(shown) - MOST_LINES
        return [*lines, f"and {more} more"] if more > 0 else lines

    def changes(self, changes: Iterable[SheetChange]) -> list[str]:
        """What a correction, a force or an undo would do. None takes back an output that fired."""
        shown = (
            each
            for each in changes
            if each.sheet not in (*BOOKKEEPING, OUTPUTS)
            and (kind_of(each.sheet) != OWED or each.field in ("", *TIMING_OF_A_JOB))
        )
        return list(filter(None, map(self.change, shown)))

    def change(self, change: SheetChange) -> str:
        """Empty where both values read the same, such as a number that is 0 or absent."""
        sheet, field, values = change.sheet, change.field, (change.before, change.after)
        if not field:
            return _whole_sheet(sheet, change.name, is_added=bool(change.after))
        subject = f"{change.name}: {self._label(sheet, field)}"
        before, after = (self._value(sheet, field, each) for each in values)
        if before == after:
            return ""
        if self._public and not all(isinstance(each, int | None) for each in values):
            return f"{subject} changes"
        return f"{subject} {before} → {after}"

    def _effect(self, effect: Effect) -> str:
        sheet, field, value = effect.sheet, effect.field, effect.value
        name = self._sheets.get(sheet, {}).get("name", sheet.partition("/")[2])
        if effect.verb == "create" and "name" not in value:
            return ", ".join(
                f"{self._label(sheet, key)}: {self._value(sheet, key, value[key])}" for key in value
            )
        if effect.verb == "create":
            return _whole_sheet(sheet, value["name"], is_added=True)
        if effect.verb == "remove":
            return _whole_sheet(sheet, name, is_added=False)
        subject = f"{name}: {self._label(sheet, field)}"
        if effect.verb == "add":
            return f"{subject} {value:+}"
        if value is None:
            return f"{subject} cleared"
        return f"{subject} set to {self._value(sheet, field, value)}"

    def _declared(self, sheet: str, field: str) -> tuple[str, Argument | None]:
        """The game that declares a field, and how."""
        return self._library.fields.get(kind_of(sheet), {}).get(field, ("", None))

    def _label(self, sheet: str, field: str) -> str:
        _, argument = self._declared(sheet, field)
        return argument.label if argument else field_label(field, self._spelt)

    def _value(self, sheet: str, field: str, value: object) -> str:
        game, argument = self._declared(sheet, field)
        match value:
            case bool():
                return "yes" if value else "no"
            case None if isinstance(argument, Whole) and argument.low <= 0:
                return "0"
            case None if isinstance(argument, Flag):
                return "no"
            case None | "" | []:
                return "none"
            case list() | tuple():
                return ", ".join(self._value(sheet, field, each) for each in value)
            case str() if value in self._sheets:
                return str(self._sheets[value].get("name", value))
            case str() if isinstance(argument, Picked):
                with suppress(BadInput):
                    table = self._library.table(game, self._sheets)
                    return argument.offered(table, {}).get(value, value)
        return str(value)


def _whole_sheet(sheet: str, name: str, *, is_added: bool) -> str:
    if word := TEMPORARY.get(kind_of(sheet)):
        return f"{word}: {name}" if is_added else f"No longer {word.lower()}: {name}"
    return f"{'Added' if is_added else 'Removed'}: {name}"
