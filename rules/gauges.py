"""Gauges: numbers that a whole event shares, such as its air or its hull.

A gauge keeps how far play has moved it, and not its level. So moves that cut-off stations made
all count, an undo takes back only its own, and a new run finds the gauge at its start.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.arguments import Argument, Given, Text, Whole
from rules.effects import Effect, Fields, Sheets, ids_of, name_of, slug
from rules.errors import BadInput, quoted, unknown
from rules.table import Table

GAUGE = "gauge"
USUAL_FULL, LARGEST = 10, 10_000

FIELDS: Mapping[str, Argument] = {
    "full": Whole("Full at", 1, LARGEST, unset=str(USUAL_FULL)),
    "start": Whole("Starts at", 0, LARGEST, unset="full"),
    "moved": Whole("Moved by", -LARGEST, LARGEST, progress=True),
}

_MINUS = "\N{MINUS SIGN}\N{EN DASH}"
_NAME_FIRST = re.compile(rf"(?P<name>.+?)[ :]*(?P<sign>[-+{_MINUS}]) ?(?P<size>[0-9]{{1,4}})")
_AMOUNT_FIRST = re.compile(rf"(?P<sign>[-+{_MINUS}]) ?(?P<size>[0-9]{{1,4}}) (?P<name>.+)")


class Move(NamedTuple):
    gauge: str
    """Its name, as the organiser wrote it."""
    amount: int

    def __str__(self) -> str:
        return f"{self.gauge} {self.amount:+}"


@dataclass(frozen=True)
class Gauge:
    id: str
    name: str
    level: int
    full: int


def gauges_in(sheets: Sheets) -> tuple[Gauge, ...]:
    return tuple(
        Gauge(id, name_of(id, sheets), _level(sheets[id]), _full(sheets[id]))
        for id in ids_of(GAUGE, sheets)
    )


def moving(id: str, fields: Fields, amount: int) -> Effect:
    """What moves a gauge, no lower than 0 and no higher than full."""
    start = _start(fields)
    return Effect("add", id, "moved", amount, -start, _full(fields) - start)


def gauge_called(name: str, names: Mapping[str, str]) -> str | None:
    """Its id, among names by id. A gauge that was renamed still answers to its first name."""
    firsts = {id: _first_name(id) for id in names}
    called = (id for id, each in [*names.items(), *firsts.items()] if slug(each) == slug(name))
    return next(called, None)


def by_todays_names(text: str, sheets: Sheets) -> str:
    """Stored moves, as they are shown."""
    names = {gauge.id: gauge.name for gauge in gauges_in(sheets)}
    return ", ".join(str(Move(_listable(names[id]), by)) for id, by in _moves_by_id(text, names))


def moves_in(text: str) -> Iterator[Move]:
    """From 'Air +2, Hull -1'."""
    for part in filter(None, (" ".join(part.split()) for part in re.split(r"[,;\n]", text))):
        if not (move := _NAME_FIRST.fullmatch(part) or _AMOUNT_FIRST.fullmatch(part)):
            raise BadInput(f"{quoted(part)} needs a gauge and a signed number, as in 'Air +2'.")
        yield Move(move["name"], int(move["size"]) * (1 if move["sign"] == "+" else -1))


@dataclass(frozen=True)
class GaugeMoves(Text):
    """Such as 'Air +2, Hull -1', which is also how it is stored.

    A renamed gauge is stored under its first name, which no later renaming takes from it.
    """

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> str:
        if isinstance(value, dict):
            signed = {gauge: f"+{by}".replace("+-", "-") for gauge, by in value.items()}
            value = [f"{gauge} {by}" for gauge, by in signed.items()]
        text = ", ".join(map(str, value)) if isinstance(value, list) else value
        names = {gauge.id: gauge.name for gauge in table.sheets(GAUGE)}
        moves = _moves_by_id(super().parse(name, text, table, earlier), names)
        return ", ".join(str(Move(_lasting_name(id, names[id]), by)) for id, by in moves)


def _moves_by_id(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, int]]:
    for move in moves_in(text):
        if not (id := gauge_called(move.gauge, names)):
            raise unknown(GAUGE, move.gauge, names.values())
        yield id, move.amount


def _first_name(id: str) -> str:
    return id.removeprefix(f"{GAUGE}/").replace("-", " ").capitalize()


def _lasting_name(id: str, name: str) -> str:
    return _listable(name) if slug(name) == slug(_first_name(id)) else _first_name(id)


def _listable(name: str) -> str:
    return re.sub("[,;]", "", name)


def _full(fields: Fields) -> int:
    return _number(fields, "full", USUAL_FULL)


def _start(fields: Fields) -> int:
    return min(_number(fields, "start", LARGEST), _full(fields))


def _level(fields: Fields) -> int:
    return max(0, min(_start(fields) + _number(fields, "moved", 0), _full(fields)))


def _number(fields: Fields, field: str, default: int) -> int:
    """Every view reads these, so a game's own sheet of this kind must not be able to stop one."""
    value = fields.get(field)
    return value if isinstance(value, int) else default
