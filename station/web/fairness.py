"""The route of the fairness report, which reads the journal without holding up the keys."""

import threading
from contextlib import closing
from dataclasses import dataclass

from fastapi import APIRouter

from station.app.station import Station
from station.reports.fairness import FairnessReport, SetReport
from station.store.queries import JournalReader
from station.web.access import RefereeOnly, TheStation

router = APIRouter(prefix="/api/afterwards", dependencies=[RefereeOnly])


@dataclass(frozen=True)
class FairnessJson:
    sets: list[SetReport]


class Reporter:
    """One station's fairness report, which only one request may bring up to date at a time."""

    def __init__(self, station: Station) -> None:
        self._data, self._report, self._lock = station.data, FairnessReport(), threading.Lock()

    def report(self) -> list[SetReport]:
        with self._lock, closing(JournalReader(self._data)) as journal:
            return self._report.report(journal)


@router.get("/fairness")
def fairness(station: TheStation) -> FairnessJson:
    return FairnessJson(station.services.get(Reporter, lambda: Reporter(station)).report())
