"""Finding the rows of result tables that their dice never give."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.chart import listed, span
from rules.errors import quoted
from rules.games.tables import TableDice, Tables
from rules.library import TABLES, GameLibrary


class UnreachedRows(NamedTuple):
    message: str
    is_fault: bool


def unreached_rows(library: GameLibrary) -> Iterator[UnreachedRows]:
    """Rows beyond either end may be meant for modifiers, so several of those are only remarked on.

    Rows between the totals of a d66 are a fault: the table was numbered for a die of 66 sides.
    """
    rules = library.game(TABLES).rules
    assert isinstance(rules, Tables)
    for name, table in rules.tables.items():
        starts = [span(row).start for row in table.rows_never_thrown()]
        throw, totals = TableDice.written(table.dice), table.totals
        rows = f"{len(starts)} of its rows ({listed(starts)})"
        never = f"Table {quoted(name)}: {table.dice} never gives {rows}"
        if throw and any(totals[0] < start < totals[-1] for start in starts):
            advice = "It is thrown as tens and units, so number the rows 11-16, 21-26 and so on."
            yield UnreachedRows(f"{never}. {advice}", is_fault=True)
        elif len(starts) > 1:
            yield UnreachedRows(f"{never} without a modifier.", is_fault=False)
