"""Changes to sheets as short lines for the referee, with the games' labels and people's names."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from rules.arguments import Argument, Flag, Picked, Whole
from rules.effects import OUTPUTS, OWED, WAIT, Effect, kind_of
from rules.errors import BadInput
from rules.spelling import field_label, spellings_in
from station.play.clerk import Clerk
from station.play.imported import FOR_THE_NEXT_FILE, IMPORTED, IMPORTED_JOBS
from station.play.preview import SheetChange

MOST_LINES = 12
COMES = {OWED: "Owed", WAIT: "Timed"}
"""The word for a new sheet of these kinds, which go by themselves."""
BOOKKEEPING = (IMPORTED, IMPORTED_JOBS, *FOR_THE_NEXT_FILE)
UNTOLD = (*BOOKKEEPING, OUTPUTS)
"""No undo takes back an output that has fired."""
TIMING_OF_A_JOB = ("seconds", "paused")
"""The fields of an owed roll that the referee sets. The rest are the station's own."""


def effects_in_words(clerk: Clerk, effects: Sequence[Effect]) -> list[str]:
    """What a record did."""
    shown = [each for each in effects if kind_of(each.sheet) not in COMES or each.verb == "create"]
    shown, spelt = (
        [each for each in shown if each.sheet not in BOOKKEEPING],
        spellings_in(clerk.sheets),
    )
    lines = [_effect(clerk, effect, spelt) for effect in shown[:MOST_LINES]]
    return [*lines, f"and {len(shown) - len(lines)} more"] if len(shown) > len(lines) else lines


def changes_in_words(clerk: Clerk, changes: Iterable[SheetChange]) -> list[str]:
    """What a correction, a force or an undo would do."""
    shown = (c for c in changes if kind_of(c.sheet) != OWED or c.field in ("", *TIMING_OF_A_JOB))
    spelt = spellings_in(clerk.sheets)
    return [line for c in shown if c.sheet not in UNTOLD and (line := _change(clerk, c, spelt))]


def _effect(clerk: Clerk, effect: Effect, spelt: Mapping[str, str]) -> str:
    sheet, field = effect.sheet, effect.field
    name = clerk.sheets.get(sheet, {}).get("name", sheet.partition("/")[2])
    if effect.verb == "create":
        if "name" not in effect.value:
            return ", ".join(
                f"{_label(clerk, sheet, field, spelt)}: {_value(clerk, sheet, field, value)}"
                for field, value in effect.value.items()
            )
        return f"{COMES.get(kind_of(sheet), 'Added')}: {effect.value['name']}"
    if effect.verb == "remove":
        return f"Removed: {name}"
    subject = f"{name}: {_label(clerk, sheet, field, spelt)}"
    if effect.verb == "add":
        return f"{subject} {effect.value:+}"
    if effect.value is None:
        return f"{subject} cleared"
    return f"{subject} set to {_value(clerk, sheet, field, effect.value)}"


def _change(clerk: Clerk, change: SheetChange, spelt: Mapping[str, str]) -> str | None:
    """None where both values read the same, such as a number that is 0 or absent."""
    sheet, field = change.sheet, change.field
    if not field:
        come = COMES.get(kind_of(sheet), "Added")
        gone = f"No longer {come.lower()}" if kind_of(sheet) in COMES else "Removed"
        return f"{come if change.after else gone}: {change.name}"
    before, after = (_value(clerk, sheet, field, each) for each in (change.before, change.after))
    line = f"{change.name}: {_label(clerk, sheet, field, spelt)} {before} → {after}"
    return None if before == after else line


def _declared(clerk: Clerk, sheet: str, field: str) -> tuple[str, Argument | None]:
    """The game that declares a field, and how."""
    return clerk.library.fields.get(kind_of(sheet), {}).get(field, ("", None))


def _label(clerk: Clerk, sheet: str, field: str, spelt: Mapping[str, str]) -> str:
    _, argument = _declared(clerk, sheet, field)
    return argument.label if argument else field_label(field, spelt)


def _value(clerk: Clerk, sheet: str, field: str, value: object) -> str:
    game, argument = _declared(clerk, sheet, field)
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
            return ", ".join(_value(clerk, sheet, field, each) for each in value)
        case str() if value in clerk.sheets:
            return str(clerk.sheets[value].get("name", value))
        case str() if isinstance(argument, Picked):
            with suppress(BadInput):
                table = clerk.library.table(game, clerk.sheets)
                return argument.offered(table, {}).get(value, value)
    return str(value)
