"""Any dice, by formula. A file with `system: dice` makes a game of its own from named rolls."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules.arguments import Argument, FormulaText, Text, Who, Whole
from rules.decisions import Number
from rules.effects import CHARACTER, field_key
from rules.formula.named_rolls import LARGEST_NUMBER, NamedRoll, RollRow
from rules.game import Declared, FieldsByKind, Game, Measure, Parameter, Rules
from rules.phrases import _
from rules.sheet import Sheet
from rules.sheet_parts import Meter
from rules.table import Outcome, Table
from rules.yamlfile import Name

MOST_ROLLS = 200
TO_SUCCEED: dict[str, Measure] = {"to succeed": lambda facts: facts.get("success")}


class NamedRolls(Rules):
    rolls: dict[Name, NamedRoll] = Field(default={}, max_length=MOST_ROLLS)


game = Game("Any dice", NamedRolls)


@game.procedure("Roll dice", chances=TO_SUCCEED, chances_need="target")
def roll(
    table: Table[NamedRolls],
    formula: Annotated[str, FormulaText("Formula")],
    target: Annotated[int | None, Whole("Target", -99_999, 99_999)] = None,
    who: Annotated[Sheet | None, Who("Who", unset="nobody")] = None,
    name: Annotated[str, Text("Name")] = "",
) -> Outcome:
    """Throw a formula, such as 2d6+3. With a target, a total of at least that is a success."""
    if who:
        table.turn_to(who)
    if who or name:
        table.entitle(f"{who.short_name}: {name or formula}" if who else name)
    return _against(target, table.roll(formula, target=target))


def _against(target: int | None, total: int) -> Outcome:
    if target is None:
        return Outcome(str(total), total=total)
    if total >= target:
        return Outcome(_("{total}: success", total=total), "success", total=total, success=True)
    return Outcome(_("{total}: failure", total=total), "failure", total=total, success=False)


@game.procedures_from_data
def _named_rolls(rules: NamedRolls) -> dict[str, Declared]:
    return {name: _declared(name, named) for name, named in rules.rolls.items()}


@game.sheet_fields
def _fields(rules: NamedRolls) -> FieldsByKind:
    rolls = rules.rolls.values()
    added = {name for named in rolls for row in named.rows.values() for name in row.add}
    fields = {field_key(name): _whole(name) for named in rolls for name in named.sheet_names}
    meters = {field_key(name): replace(_whole(name), meter=Meter(starts=0)) for name in added}
    return {CHARACTER: fields | meters}


def _declared(name: str, named: NamedRoll) -> Declared:
    title = named.title or _label(name)

    def rule(table: Table[NamedRolls], /, who: Sheet | None = None, **given: int) -> Outcome:
        if who:
            table.entitle(f"{who.short_name}: {title}")
        numbers = {each: _number(table, each, given, who) for each in named.names}
        return _play(table, named, numbers, who)

    arguments: dict[str, Argument] = {"who": Who("Who", unset="nobody")}
    arguments |= {each: _whole(each, unset="from the sheet") for each in named.names}
    parameters = tuple(Parameter(each, kind, False, None) for each, kind in arguments.items())
    return Declared(rule, title, parameters, _chances(named), on_sheet=True)


def _number(table: Table[Any], name: str, given: Mapping[str, int], who: Sheet | None) -> int:
    """What was given comes before the sheet. What neither has is asked for."""
    if name in given:
        return given[name]
    if who is not None and field_key(name) in who:
        return who.number(field_key(name))
    return table.ask(Number(name, f"{_label(name)}?", -LARGEST_NUMBER, LARGEST_NUMBER))


def _play(
    table: Table[Any], named: NamedRoll, numbers: Mapping[str, int], who: Sheet | None
) -> Outcome:
    target = named.target_for(numbers)
    if named.naturals:  # Odds are far slower where the faces matter, and not just the total.
        working = table.roll_for_faces(named.formula, numbers, target=target)
        total, natural = working.total or 0, named.natural_row(working)
    else:
        total, natural = table.roll(named.formula, numbers, target=target), None
    plain = _against(target, total)
    if not (row := natural or named.row(total)):
        return plain
    _apply(table, row, who)
    facts = {**plain.facts, "result": row.label}
    if target is not None and row.tone in ("success", "failure") and natural:
        facts["success"] = row.tone == "success"
    return Outcome(row.headline, plain.tone if row.tone == "neutral" else row.tone, **facts)


def _apply(table: Table[Any], row: RollRow, who: Sheet | None) -> None:
    for line in filter(None, (row.label if row.label != row.headline else "", row.note)):
        table.say(line)
    for name, amount in row.add.items():
        table.say(f"{f'{who.short_name}: ' if who else ''}{_label(name)} {amount:+}")
        if who:
            who.add(field_key(name), amount, low=min(0, who.number(field_key(name), 0)))


def _chances(named: NamedRoll) -> dict[str, Measure]:
    """The chance to succeed, if the roll says what that is, or else the chance of each row."""
    if named.target is not None:
        return TO_SUCCEED
    rows = named.rows.values()
    if successes := [row.label for row in rows if row.tone == "success"]:
        return {"to succeed": _result_among(successes)}
    return {row.headline: _result_among([row.label]) for row in rows} if len(rows) <= 4 else {}


def _result_among(labels: list[str]) -> Measure:
    return lambda facts: facts.get("result") in labels


def _whole(name: str, unset: str = "none") -> Whole:
    return Whole(_label(name), -LARGEST_NUMBER, LARGEST_NUMBER, unset=unset)


def _label(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
