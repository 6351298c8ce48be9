"""Why a sheet will never be offered, given the stations that this one knows of."""

from collections.abc import Iterable

from station.app.station import Station
from station.play.clerk import Clerk
from station.play.unoffered import unoffered
from station.sharing import known_stations
from station.sharing.overview import RECENT
from station.sharing.sync_status import SyncStatus


def station_names(station: Station, clerk: Clerk) -> set[str]:
    journal, peers = clerk.journal, station.services.get(SyncStatus).peers
    names = {journal.station, *(peer.status.report.name for peer, _ in peers)}
    names.update(
        journal.stations_with_results(journal.last_position() - RECENT, journal.current_run())
    )
    return names | known_stations.active(journal)


def warnings_by_sheet(
    station: Station, clerk: Clerk, expected: Iterable[str] = ()
) -> dict[str, list[str]]:
    """By id, why each sheet will never be offered. `expected` stations count as known."""
    warnings: dict[str, list[str]] = {}
    for each in unoffered(clerk.sheets, station_names(station, clerk).union(expected)):
        warnings.setdefault(each.id, []).append(each.message)
    return warnings
