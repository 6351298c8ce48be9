"""The routes for runs: the archive, starting a new run, and bringing an earlier one back."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from station.play import runs
from station.runtime.controller import Controller
from station.slow import Slow
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop, slowly_in_loop

router = APIRouter(prefix="/api/roster/runs", dependencies=[RefereeOnly])


class NewRun(Body):
    name: Annotated[str, Field(max_length=80)] = ""
    roster: bool = True
    added: bool = True
    by_hand: Annotated[list[str], Field(max_length=100)] = []  # noqa: RUF012 - pydantic copies it


class EarlierRun(Body):
    number: int


@dataclass(frozen=True)
class RunsJson:
    runs: list[runs.ArchivedRun]
    added: list[str]
    """The names of the sheets that the referee added."""
    by_hand: dict[str, list[str]]
    """By kind, the names of the other sheets that the referee edited."""


@router.get("")
async def list_runs(station: TheStation) -> RunsJson:
    def look(controller: Controller) -> RunsJson:
        clerk = controller.clerk
        archive = runs.runs(clerk.journal)
        return RunsJson(archive, runs.added_by_hand(clerk), runs.changed_by_hand(clerk))

    return await in_loop(station, look)


@router.post("")
async def new_run(station: TheStation, body: NewRun) -> RunsJson:
    def work(controller: Controller) -> None:
        clerk, name = controller.clerk, body.name.strip()
        runs.begin_run(clerk, name, roster=body.roster, added=body.added, by_hand=body.by_hand)
        controller.panel.go_home()

    await in_loop(station, work)
    return await list_runs(station)


@router.post("/bring-back")
async def bring_back(station: TheStation, body: EarlierRun) -> RunsJson:
    def work(controller: Controller) -> Slow[None]:
        yield from runs.bring_back(controller.clerk, str(body.number))
        controller.panel.go_home()

    await slowly_in_loop(station, work)
    return await list_runs(station)
