"""The routes of the jobs page: the story as it stands, steering it, and importing it.

Jobs, gauges and cards are sheets, so the console's routes add, edit and remove them.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from rules import story
from rules.arguments import Picked
from rules.effects import Effect, Fields, Sheets, kind_of, name_of, slug
from rules.errors import BadInput, quoted
from rules.gauges import GAUGE, LARGEST, Gauge, by_todays_names, gauges_in, moving
from station.app.station import Station
from station.play.clerk import Clerk
from station.play.locations import stations_of
from station.play.unoffered import skills_in
from station.rosters.files import check_size
from station.rosters.job_merging import plan_jobs
from station.rosters.jobs import KINDS, JobFields, read_jobs
from station.rosters.merging import Plan
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.forms import Control, control
from station.web.roster import ImportJson, Upload, carry_out, described
from station.web.sheets import known_stations, warnings_by_sheet
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/jobs", dependencies=[RefereeOnly])


class Opening(Body):
    job: str
    open: bool


class Moving(Body):
    gauge: str
    by: Annotated[int, Field(ge=-LARGEST, le=LARGEST)]


@dataclass(frozen=True)
class StorySheetJson:
    """A job, a gauge or a card."""

    id: str
    fields: Fields
    warnings: list[str]
    why_not: str | None
    """For a job that the story does not allow now, words to follow its name."""
    closed: bool
    back_in: int
    """The seconds until a job comes back."""


@dataclass(frozen=True)
class StoryJson:
    sheets: list[StorySheetJson]
    gauges: tuple[Gauge, ...]
    controls: dict[str, list[Control]]
    """The inputs of each kind's form."""
    skills: list[str]
    stations: list[str]
    unheard: list[str]
    """The stations that jobs name, while this one knows of no other."""
    outputs: list[str]
    """Those that are wired to this box."""


@router.get("")
async def jobs(station: TheStation) -> StoryJson:
    return await in_loop(station, lambda controller: _story(station, controller.clerk))


@router.post("/open")
async def open_or_close(station: TheStation, body: Opening) -> StoryJson:
    def work(controller: Controller) -> None:
        clerk = controller.clerk
        name = _name(clerk, story.JOB, body.job)
        effects = [Effect("set", body.job, "state", story.OPEN if body.open else story.CLOSED)]
        if body.open:
            effects += [Effect("remove", w.id) for w in clerk.waits() if w.about == body.job]
        clerk.edit(effects, f"{'Opened' if body.open else 'Closed'} {name}")

    await in_loop(station, work)
    return await jobs(station)


@router.post("/move")
async def move_gauge(station: TheStation, body: Moving) -> StoryJson:
    def work(controller: Controller) -> None:
        clerk = controller.clerk
        reason = f"{_name(clerk, GAUGE, body.gauge)} {body.by:+}"
        clerk.edit([moving(body.gauge, clerk.sheets[body.gauge], body.by)], reason)

    await in_loop(station, work)
    return await jobs(station)


@router.post("/import")
async def upload(
    station: TheStation, request: Request, how: Annotated[Upload, Query()]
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
        carry_out(clerk, roster, made, how)
        return made

    made = await in_loop(station, merge)
    shown = described(roster, made, known)
    rows = [
        replace(row, stats_in_words=known.all_in_words(change.entry.kind, change.entry.fields))
        for row, change in zip(shown.characters, made.changes, strict=True)
    ]
    return replace(shown, characters=rows, seen_by_players=())


def _name(clerk: Clerk, kind: str, id: str) -> str:
    if id not in clerk.sheets or kind_of(id) != kind:
        raise BadInput(f"There is no {kind} {quoted(id)}.")
    return name_of(id, clerk.sheets)


def _moves_by_todays_names(clerk: Clerk, id: str) -> Fields:
    """A job keeps a gauge's name as it was written, though the gauge may be renamed since."""
    moves = {}
    for field in clerk.sheets[id].keys() & {f"{ending}_gauges" for ending in story.ENDINGS}:
        with suppress(BadInput):
            moves[field] = by_todays_names(str(clerk.sheets[id][field]), clerk.sheets)
    return moves


def _unheard(sheets: Sheets, known: Iterable[str]) -> list[str]:
    jobs = (fields for id, fields in sheets.items() if kind_of(id) == story.JOB)
    named = {slug(name): name for job in jobs for name in stations_of(job)}
    return sorted(named[key] for key in named.keys() - map(slug, known))


def _story(station: Station, clerk: Clerk) -> StoryJson:
    library, sheets, outputs = clerk.library, clerk.sheets, station.config.outputs
    table, stations = library.table(library.names[0], sheets), known_stations(station, clerk)
    # A story is often written on one laptop, long before its stations are switched on.
    unheard = _unheard(sheets, stations) if len(stations) == 1 else []
    warnings = warnings_by_sheet(station, clerk, unheard)
    back_in = {wait.about: wait.left for wait in clerk.waits()}

    def described_sheet(id: str) -> StorySheetJson:
        job = table.sheet(id) if kind_of(id) == story.JOB else None
        return StorySheetJson(
            id=id,
            fields={"name": name_of(id, sheets), **sheets[id], **_moves_by_todays_names(clerk, id)},
            warnings=warnings.get(id, []),
            why_not=story.why_not(table, job) if job else None,
            closed=bool(job and story.is_closed(job)),
            back_in=back_in.get(id, 0),
        )

    def controls(kind: str) -> list[Control]:
        return [
            control(field, it, it.offered(table, {}) if isinstance(it, Picked) else None)
            for field, (_, it) in library.fields[kind].items()
        ]

    return StoryJson(
        sheets=[described_sheet(id) for id in sheets if kind_of(id) in KINDS],
        gauges=gauges_in(sheets),
        controls={kind: controls(kind) for kind in KINDS},
        skills=sorted(skills_in(sheets)),
        stations=sorted({*stations, *unheard}),
        unheard=unheard,
        outputs=list(outputs.root) if outputs else [],
    )
