"""The roster page's routes: importing, badges, what is printed, and runs. All are the referee's."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, Json

from rules.errors import BadInput
from station.keypad.enrol import Enrolment, enrol
from station.play import badges, runs
from station.play.players import LINK_NUMBER
from station.reports.odds_sheet import Printed, odds_tables
from station.rosters.fields import SheetFields
from station.rosters.files import check_size
from station.rosters.limits import MOST_ROWS
from station.rosters.merging import Plan, check_importable, plan
from station.rosters.reading import read_roster
from station.rosters.roster import Roster
from station.runtime.controller import Desk
from station.web.access import RefereeOnly, TheStation
from station.web.api import Body
from station.web.bridge import at_desk

router = APIRouter(prefix="/api/roster", dependencies=[RefereeOnly])

Answer = dict[str, Any]


class Upload(Body):
    """How to read the file, which is the request's whole body."""

    columns: Json[dict[str, str]] | None = None
    sheet: str = ""
    skip_problems: bool = False
    remove_missing: bool = False
    preview: bool = False


class Enrol(Body):
    who: Annotated[list[str], Field(max_length=MOST_ROWS)]
    """Those whom the next taps are for, in turn. Nobody ends the enrolment."""


class Number(Body):
    who: str
    badge: str


class NewRun(Body):
    name: Annotated[str, Field(max_length=80)] = ""
    roster: bool = True
    by_hand: Annotated[list[str], Field(max_length=100)] = []  # noqa: RUF012 - pydantic copies it


@router.get("")
async def crew(station: TheStation) -> Answer:
    return await at_desk(station, _crew)


@router.post("/import")
async def upload(station: TheStation, request: Request, how: Annotated[Upload, Query()]) -> Answer:
    check_size(int(request.headers.get("content-length", 0)))
    data = await request.body()
    known = await at_desk(station, lambda d: SheetFields(d.clerk.shelf, dict(d.clerk.sheets)))
    roster = await run_in_threadpool(read_roster, data, known, how.columns, how.sheet)

    def merge(desk: Desk) -> Plan:
        clerk, start = desk.clerk, desk.clerk.starting_sheets
        made = plan(roster, known, clerk.sheets, start, remove_missing=how.remove_missing)
        if not how.preview:
            check_importable(roster, skip_problems=how.skip_problems)
            if made.effects:
                clerk.edit(made.effects, made.reason, imported=True)
        return made

    return _described(roster, await at_desk(station, merge), known)


@router.post("/enrol")
async def start_enrolling(station: TheStation, body: Enrol) -> Answer:
    def work(desk: Desk) -> Answer:
        if strangers := set(body.who) - set(badges.characters(desk.clerk.sheets)):
            raise BadInput(f"There is no character {min(strangers)[:80]!r}.")
        if body.who or isinstance(desk.panel.top, Enrolment):
            enrol(desk.panel, body.who)
        return _crew(desk)

    return await at_desk(station, work)


@router.post("/number")
async def give_number(station: TheStation, body: Number) -> Answer:
    await at_desk(station, lambda desk: badges.give(desk.clerk, body.who, "badge", body.badge))
    return await crew(station)


@router.post("/number-everyone")
async def number_everyone(station: TheStation) -> Answer:
    await at_desk(station, lambda desk: badges.number_everyone(desk.clerk))
    return await crew(station)


@router.get("/odds")
async def odds_sheet(station: TheStation) -> list[Printed]:
    shelf = await at_desk(station, lambda desk: desk.clerk.shelf)
    games = filter(station.config.offers, shelf.names)
    return await run_in_threadpool(lambda: [t for game in games for t in odds_tables(shelf, game)])


@router.get("/runs")
async def list_runs(station: TheStation) -> Answer:
    def look(desk: Desk) -> Answer:
        return {"runs": runs.runs(desk.clerk.journal), "by_hand": runs.changed_by_hand(desk.clerk)}

    return await at_desk(station, look)


@router.post("/runs")
async def new_run(station: TheStation, body: NewRun) -> Answer:
    def work(desk: Desk) -> None:
        runs.begin_run(desk.clerk, body.name.strip(), roster=body.roster, by_hand=body.by_hand)
        desk.panel.go_home()

    await at_desk(station, work)
    return await list_runs(station)


def _crew(desk: Desk) -> Answer:
    sheets, top = desk.clerk.sheets, desk.panel.top
    characters = [
        {
            "id": id,
            "name": badges.name_of(id, sheets),
            "badge": sheets[id].get("badge"),
            "chip": sheets[id].get(badges.CHIP),
            "stats": {k: v for k, v in sheets[id].items() if type(v) is int and k != LINK_NUMBER},
        }
        for id in badges.characters(sheets)
    ]
    return {"characters": characters, "enrolling": top.queue if isinstance(top, Enrolment) else []}


def _described(roster: Roster, made: Plan, known: SheetFields) -> Answer:
    characters = [
        {
            "row": change.entry.row,
            "name": change.entry.name,
            "badge": change.entry.fields.get("badge"),
            "stats": change.entry.stats,
            "state": change.state,
            "notes": change.notes,
        }
        for change in made.changes
    ]
    return {
        "summary": made.summary,
        "characters": characters,
        "problems": [asdict(problem) for problem in roster.problems],
        "warnings": roster.warnings,
        "seen_by_players": roster.seen_by_players,
        "missing": made.missing,
        "columns": [{**asdict(column), "letter": column.letter} for column in roster.columns],
        "fields": known.labels(),
        "sheet": roster.table,
        "sheets": roster.tables,
    }
