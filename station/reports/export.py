"""Every result, in the order that all stations agree on, for programs and for spreadsheets."""

import csv
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from rules.arguments import Who
from rules.effects import CHARACTER, OWED, Sheets, kind_of, sheets_named
from rules.errors import BadInput
from rules.library import GameLibrary
from station.store.queries import JournalReader
from station.store.records import AnyRecord, Ended, Record, is_a

COLUMNS = (
    "id", "run", "station", "time", "procedure", "who", "headline", "voided", "hidden",
    "amended", "reason", "sum", "answers", "given", "outcome",
)  # fmt: skip
"""Then comes a column for each argument that names a sheet, in the games that were played."""
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def results(journal: JournalReader) -> Iterator[tuple[Record[Ended], bool]]:
    """Each result, and whether it has been undone."""
    undone = journal.undone()
    return ((record, record.id in undone) for record in journal.results())


def json_lines(journal: JournalReader) -> Iterator[str]:
    for record, voided in results(journal):
        facts = record.body.model_dump(include={"procedure", "given", "outcome"})
        line = {"id": record.id, "station": record.station, **facts, "voided": voided}
        yield f"{json.dumps(line)}\n"


def csv_lines(journal: JournalReader, library: GameLibrary) -> Iterator[str]:
    arguments, undone = _arguments_naming_sheets(journal, library), journal.undone()
    names = SheetNames(library.starting_sheets(samples=True))
    headings = [f"{name} (given)" if name in COLUMNS else name for name in arguments]
    # Without the mark, Excel mangles accented names.
    yield "\N{BYTE ORDER MARK}" + _line([*COLUMNS, *headings])
    for record in journal.records():
        names.follow(record, stands=record.id not in undone)
        if is_a(record, Ended):
            yield _line(_row(record, record.id in undone, names, arguments))


class SheetNames:
    """What each sheet was called, and what each owed roll was for, as the records go by."""

    def __init__(self, start: Sheets) -> None:
        self._names = {id: fields.get("name") for id, fields in start.items()}
        self._owed: dict[str, Mapping[str, Any]] = {}

    def follow(self, record: AnyRecord, *, stands: bool) -> None:
        for effect in record.effects:
            if effect.verb == "create" and kind_of(effect.sheet) == OWED:
                self._owed[effect.sheet] = effect.value["given"]
            elif effect.verb == "create" and "name" in effect.value:
                self._names[effect.sheet] = effect.value["name"]
            elif stands and effect.verb == "set" and effect.field == "name":
                self._names[effect.sheet] = effect.value

    def of(self, id: str) -> str:
        return str(self._names.get(id) or id.partition("/")[2] or id)

    def owed_rolls_in(self, given: Mapping[str, Any]) -> list[str]:
        return [id for id in sheets_named(given.values()) if id in self._owed]

    def spelt_out(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments, with those of any owed roll that they name in its place."""
        spelt = dict(given)
        for id in self.owed_rolls_in(given):
            spelt |= self._owed[id]
        return spelt


def _arguments_naming_sheets(journal: JournalReader, library: GameLibrary) -> list[str]:
    played = {str(procedure).partition(".")[0] for procedure in journal.procedures_played()}
    found: dict[str, None] = {}
    for game in filter(played.__contains__, library.names):
        with suppress(BadInput):  # A broken game loses its own columns, and none of its rows.
            for procedure in library.procedures(game):
                parameters = procedure.declared.parameters
                found |= {each.name: None for each in parameters if isinstance(each.argument, Who)}
    return [name for name in found if name != "who"]


def _row(
    record: Record[Ended], voided: bool, names: SheetNames, arguments: Sequence[str]
) -> list[str]:
    body = record.body
    amendment, given = body.amendment, names.spelt_out(body.given)
    people = (id for id in sheets_named(given.values()) if kind_of(id) == CHARACTER)
    return [
        record.id,
        record.run,
        record.station,
        datetime.fromtimestamp(record.at, UTC).isoformat(timespec="seconds"),
        body.procedure,
        ", ".join(map(names.of, people)),
        body.headline,
        "yes" if voided else "no",
        "yes" if body.hidden else "no",
        amendment.how if amendment else "forced" if _is_ruling(record, names) else "",
        amendment.reason if amendment else "",
        "; ".join(body.lines),
        "; ".join(answer.text for answer in body.answers),
        json.dumps(body.given, ensure_ascii=False),
        json.dumps(body.outcome, ensure_ascii=False),
        *(", ".join(map(names.of, sheets_named([given.get(name)]))) for name in arguments),
    ]


def _is_ruling(record: Record[Ended], names: SheetNames) -> bool:
    """Whether it names an owed roll, and ends it with nothing thrown or drawn."""
    named = names.owed_rolls_in(record.body.given)
    ended = any(effect.verb == "remove" and effect.sheet in named for effect in record.effects)
    return ended and not record.body.answers


def _line(cells: Sequence[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula. An apostrophe stops it."""
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell
