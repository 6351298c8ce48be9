"""The roster page's routes: the crew, their badges, and what is printed. All are the referee's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from rules.effects import CHARACTER, check_exists, name_of
from station.keypad.enrol import Enrolment, enrol
from station.play import badges
from station.play.players import LINK_NUMBER
from station.reports.odds_sheet import Printed, odds_tables
from station.rosters.fields import SheetFields
from station.rosters.limits import MOST_ROWS
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/roster", dependencies=[RefereeOnly])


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


@router.get("")
async def crew(station: TheStation) -> CrewJson:
    return await in_loop(station, _crew)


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
