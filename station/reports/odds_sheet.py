"""The paper fallback: tables of exact odds, from the same code and settings that the box plays."""

from dataclasses import dataclass
from typing import Any

from rules.errors import BadInput
from rules.game import OddsTable
from rules.library import GameLibrary
from rules.odds import measured, odds, percent
from rules.play import Procedure, argument_name

PATIENCE = 5.0
"""Seconds for one cell. Nobody is waiting at the keys for these."""


@dataclass(frozen=True)
class TableAxis:
    label: str
    values: list[str]


@dataclass(frozen=True)
class Printed:
    title: str
    chance: str
    rows: TableAxis
    columns: TableAxis
    cells: list[list[str]]
    notes: tuple[str, ...]


def odds_tables(library: GameLibrary, game: str) -> list[Printed]:
    loaded = library.game(game)
    printed = []
    for index, table in enumerate(loaded.rules.odds_sheet):
        try:
            procedure = library.procedure(f"{game}.{table.play.rpartition('.')[2]}")
            printed.append(_printed(loaded.title, procedure, table))
        except BadInput as problem:
            raise loaded.file.error(["odds_sheet", index], problem) from problem
    return printed


def _printed(title: str, procedure: Procedure, table: OddsTable) -> Printed:
    (down, rows), (across, columns) = *table.rows.items(), *table.columns.items()
    if (chance := next(iter(procedure.declared.measures), None)) is None:
        raise BadInput(f"{procedure.name} shows no chances.")

    def cell(given: dict[str, Any]) -> str:
        play = procedure.begin({**table.given, **given}, {})
        return percent(measured(play, odds(play, {}, patience=PATIENCE))[chance])

    def side(name: str, values: list[Any]) -> TableAxis:
        arguments = {each.name: each.argument for each in procedure.declared.parameters}
        argument = arguments[argument_name(name)]
        return TableAxis(argument.label, [argument.unset if v is None else str(v) for v in values])

    if not rows or not columns:
        raise BadInput("List at least one value for the rows, and one for the columns.")
    cells = [[cell({down: row, across: column}) for column in columns] for row in rows]
    return Printed(title, chance, side(down, rows), side(across, columns), cells, table.notes)
