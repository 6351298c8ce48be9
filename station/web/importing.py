"""Importing a file of characters or of jobs, or seeing first what that would do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Json

from station.errors import Conflict
from station.play.clerk import Clerk
from station.rosters.fields import SheetFields
from station.rosters.files import check_size
from station.rosters.job_merging import plan_jobs
from station.rosters.jobs import JobFields, read_jobs
from station.rosters.matching import Doubt
from station.rosters.merging import Plan, check_importable, plan
from station.rosters.reading import read_roster
from station.rosters.roster import Problem, Roster
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api", dependencies=[RefereeOnly])


class ImportOptions(Body):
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


@router.post("/roster/import")
async def import_roster(
    station: TheStation, request: Request, how: Annotated[ImportOptions, Query()]
) -> ImportJson:
    check_size(int(request.headers.get("content-length", 0)))
    data = await request.body()
    known = await in_loop(station, lambda c: SheetFields(c.clerk.library, dict(c.clerk.sheets)))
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
        _store(clerk, roster, made, how)
        return made

    return _as_json(roster, await in_loop(station, merge), known)


@router.post("/jobs/import")
async def import_jobs(
    station: TheStation, request: Request, how: Annotated[ImportOptions, Query()]
) -> ImportJson:
    def fields(controller: Controller) -> JobFields:
        clerk = controller.clerk
        used = {*clerk.starting_sheets, *clerk.identities.used()}
        return JobFields(clerk.library, dict(clerk.sheets), used)

    check_size(int(request.headers.get("content-length", 0)))
    data, known = await request.body(), await in_loop(station, fields)
    roster = await run_in_threadpool(read_jobs, data, known, how.columns or {}, how.sheet)

    def merge(controller: Controller) -> Plan:
        clerk = controller.clerk
        made = plan_jobs(roster, known, clerk.sheets, remove_missing=how.remove_missing)
        _store(clerk, roster, made, how)
        return made

    made = await in_loop(station, merge)
    shown = _as_json(roster, made, known)
    rows = [
        replace(row, stats_in_words=known.all_in_words(change.entry.kind, change.entry.fields))
        for row, change in zip(shown.characters, made.changes, strict=True)
    ]
    return replace(shown, characters=rows, seen_by_players=())


def _store(clerk: Clerk, roster: Roster, made: Plan, how: ImportOptions) -> None:
    """Store an import, unless it is only a preview."""
    if how.preview:
        return
    check_importable(roster, skip_problems=how.skip_problems)
    if how.digest not in ("", made.digest):
        raise Conflict("The sheets have changed since the preview. Read it again.")
    if made.effects:
        clerk.edit(made.effects, made.reason, imported=True)


def _as_json(roster: Roster, made: Plan, known: SheetFields) -> ImportJson:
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
