"""The route of the fairness report, which reads the journal without holding up the keys."""

from dataclasses import dataclass

from fastapi import APIRouter

from station.reports.fairness import SetReport
from station.reports.fairness_keeper import FairnessKeeper
from station.web.access import RefereeOnly, TheStation

router = APIRouter(prefix="/api/afterwards", dependencies=[RefereeOnly])


@dataclass(frozen=True)
class FairnessJson:
    sets: list[SetReport]


@router.get("/fairness")
def fairness(station: TheStation) -> FairnessJson:
    keeper = station.loop.post(lambda controller: controller.services.get(FairnessKeeper))
    return FairnessJson(keeper.result().report())
