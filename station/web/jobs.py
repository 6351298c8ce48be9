"""The routes of the jobs page: the story as it stands, and steering it.

Jobs, gauges and cards are sheets, so the console's routes add, edit and remove them.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from rules import story
from rules.arguments import Picked
from rules.effects import Fields, Sheets, kind_of, name_of, slug
from rules.errors import BadInput
from rules.gauges import LARGEST, Gauge, by_todays_names, gauges_in
from station.app.station import Station
from station.play.clerk import Clerk
from station.play.locations import stations_of
from station.play.steering import move_gauge, set_job_open
from station.play.unoffered import skills_in
from station.rosters.jobs import KINDS
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.forms import Control, control
from station.web.sheet_warnings import station_names, warnings_by_sheet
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
    await in_loop(station, lambda controller: set_job_open(controller.clerk, body.job, body.open))
    return await jobs(station)


@router.post("/move")
async def move(station: TheStation, body: Moving) -> StoryJson:
    await in_loop(station, lambda controller: move_gauge(controller.clerk, body.gauge, body.by))
    return await jobs(station)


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
    table, stations = library.table(library.names[0], sheets), station_names(station, clerk)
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
