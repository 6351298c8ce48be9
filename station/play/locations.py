"""Which station a job, or any other sheet, belongs to. Every station holds every sheet."""

from collections.abc import Iterable

from rules.effects import OWED, Fields, Sheets, kind_of, slug
from rules.errors import BadInput
from rules.phrases import _

STATION = "station"
"""The field that names them, with commas between. A sheet without it is for any station."""


def stations_of(fields: Fields) -> list[str]:
    return [name.strip() for name in str(fields.get(STATION, "")).split(",") if slug(name)]


def is_here(id: str, sheets: Sheets, station: str) -> bool:
    named = stations_of(sheets.get(id, {})) if kind_of(id) != OWED else []
    return not named or slug(station) in map(slug, named)


def check_here(given: Iterable[object], sheets: Sheets, station: str) -> None:
    for id in given:
        if isinstance(id, str) and not is_here(id, sheets, station):
            name, place = sheets[id]["name"], str(sheets[id][STATION])
            raise BadInput(_("{job} is at {station}, not here.", job=name, station=place))
