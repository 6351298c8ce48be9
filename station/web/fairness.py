"""The route of the fairness report, which reads the journal without holding up the keys."""

from dataclasses import dataclass

from fastapi import APIRouter

from station.app.station import Station
from station.reports.fairness import SetReport
from station.reports.fairness_keeper import FairnessKeeper
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation

router = APIRouter(prefix="/api/afterwards", dependencies=[RefereeOnly])


@dataclass(frozen=True)
class FairnessJson:
    sets: list[SetReport]


def start_counting(station: Station) -> None:
    """The web calls this once it is built, so that a long count cannot slow the station's start."""

    def start(controller: Controller) -> None:
        controller.services.put(keeper := FairnessKeeper(controller.clerk.journal, station.loop))
        controller.on_tick.append(keeper.tick)

    station.loop.post(start)


@router.get("/fairness")
def fairness(station: TheStation) -> FairnessJson:
    keeper = station.loop.post(lambda controller: controller.services.get(FairnessKeeper))
    return FairnessJson(keeper.result().report())
