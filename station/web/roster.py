"""The roster page's routes: importing, badges, and what is printed. All are the referee's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, Json

from rules.effects import CHARACTER, check_exists, name_of
from station.errors import Conflict
from station.keypad.enrol import Enrolment, enrol
from station.play import badges
from station.play.clerk import Clerk
from station.play.players import LINK_NUMBER
from station.reports.odds_sheet import Printed, odds_tables
from station.rosters.fields import SheetFields
from station.rosters.files import check_size
from station.rosters.limits import MOST_ROWS
from station.rosters.matching import Doubt
from station.rosters.merging import Plan, check_importable, plan
from station.rosters.reading import read_roster
from station.rosters.roster import Problem, Roster
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/roster", dependencies=[RefereeOnly])


class Upload(Body):
    """How to read the file, which is the request's whole body."""

    columns: Json[dict[str, str]] | None = None
    sheet: str = ""
    skip_problems: bool = False
    remove_missing: bool = False
    preview: bool = False
    same: Json[dict[int, bool]] | None = None
    """By row, the answers to the preview's doubts."""
    digest: str = ""
    """The preview's. If it is given, the import does exactly what that said, or nothing."""


class Enrol(Body):
    who: Annotated[list[str], Field(max_length=MOST_ROWS)]
    """Those whom the next taps are for, in turn. Nobody ends the enrolment."""


class BadgeNumberBody(Body):
    who: str
    badge: str


@dataclass(frozen=True)
class CharacterJson:
    id: str
    name: str
    badge: str | None
    chip: str | None
    stats: dict[str, int]
    stats_in_words: str


@dataclass(frozen=True)
class CrewJson:
    characters: list[CharacterJson]
    enrolling: Sequence[str]
    """Those whom the next taps of a badge are for."""


@dataclass(frozen=True)
class ImportedRowJson:
    row: int
    name: str
    badge: str | None
    stats: Mapping[str, Any]
    stats_in_words: str
    state: str
    notes: Sequence[str]


@dataclass(frozen=True)
class ColumnJson:
    index: int
    letter: str
    heading: str
    use: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ImportJson:
    """What importing a file did, or would do."""

    summary: str
    losses: list[str]
    doubts: list[Doubt]
    digest: str
    characters: list[ImportedRowJson]
    problems: list[Problem]
    warnings: list[str]
    seen_by_players: Sequence[str]
    missing: list[str]
    columns: list[ColumnJson]
    fields: dict[str, str]
    sheet: str
    sheets: Sequence[str]


@router.get("")
async def crew(station: TheStation) -> CrewJson:
    return await in_loop(station, _crew)


@router.post("/import")
async def upload(
    station: TheStation, request: Request, how: Annotated[Upload, Query()]
) -> ImportJson:
    check_size(int(request.headers.get("content-length", 0)))
    data = await request.body()
    known = await in_loop(station, lambda d: SheetFields(d.clerk.library, dict(d.clerk.sheets)))
    roster = await run_in_threadpool(read_roster, data, known, how.columns, how.sheet)

    def merge(controller: Controller) -> Plan:
        clerk, start = controller.clerk, controller.clerk.starting_sheets
        made = plan(
            roster,
            known,
            clerk.sheets,
            start,
            clerk.identities.used(),
            remove_missing=how.remove_missing,
            answers=how.same,
        )
        carry_out(clerk, roster, made, how)
        return made

    return described(roster, await in_loop(station, merge), known)


@router.post("/enrol")
async def start_enrolling(station: TheStation, body: Enrol) -> CrewJson:
    def work(controller: Controller) -> CrewJson:
        for id in body.who:
            check_exists(CHARACTER, id, controller.clerk.sheets)
        if body.who or isinstance(controller.panel.top, Enrolment):
            enrol(controller.panel, body.who)
        return _crew(controller)

    return await in_loop(station, work)


@router.post("/number")
async def give_number(station: TheStation, body: BadgeNumberBody) -> CrewJson:
    await in_loop(
        station, lambda controller: badges.give(controller.clerk, body.who, "badge", body.badge)
    )
    return await crew(station)


@router.post("/number-everyone")
async def number_everyone(station: TheStation) -> CrewJson:
    await in_loop(station, lambda controller: badges.number_everyone(controller.clerk))
    return await crew(station)


@router.get("/odds")
async def odds_sheet(station: TheStation) -> list[Printed]:
    library = await in_loop(station, lambda controller: controller.clerk.library)
    games = filter(station.config.offers, library.names)
    return await run_in_threadpool(
        lambda: [t for game in games for t in odds_tables(library, game)]
    )


def _crew(controller: Controller) -> CrewJson:
    sheets, top = controller.clerk.sheets, controller.panel.top
    known = SheetFields(controller.clerk.library, sheets)

    def stats(id: str) -> dict[str, int]:
        return {k: v for k, v in sheets[id].items() if type(v) is int and k != LINK_NUMBER}

    characters = [
        CharacterJson(
            id=id,
            name=name_of(id, sheets),
            badge=sheets[id].get("badge"),
            chip=sheets[id].get(badges.CHIP),
            stats=stats(id),
            stats_in_words=known.in_words(stats(id)),
        )
        for id in badges.characters(sheets)
    ]
    return CrewJson(
        characters=characters, enrolling=top.queue if isinstance(top, Enrolment) else []
    )


def carry_out(clerk: Clerk, roster: Roster, made: Plan, how: Upload) -> None:
    """Store an import, unless it is only a preview."""
    if how.preview:
        return
    check_importable(roster, skip_problems=how.skip_problems)
    if how.digest not in ("", made.digest):
        raise Conflict("The sheets have changed since the preview. Read it again.")
    if made.effects:
        clerk.edit(made.effects, made.reason, imported=True)


def described(roster: Roster, made: Plan, known: SheetFields) -> ImportJson:
    characters = [
        ImportedRowJson(
            row=change.entry.row,
            name=change.entry.name,
            badge=change.entry.fields.get("badge"),
            stats=change.entry.stats,
            stats_in_words=known.in_words(change.entry.stats),
            state=change.state,
            notes=change.notes,
        )
        for change in made.changes
    ]
    return ImportJson(
        summary=made.summary,
        losses=made.losses,
        doubts=made.doubts,
        digest=made.digest,
        characters=characters,
        problems=roster.problems,
        warnings=[*made.warnings, *roster.warnings],
        seen_by_players=roster.seen_by_players,
        missing=made.missing,
        columns=[
            ColumnJson(c.index, c.letter, c.heading, c.use, c.examples) for c in roster.columns
        ],
        fields=known.labels(),
        sheet=roster.table,
        sheets=roster.tables,
    )
