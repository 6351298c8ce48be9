"""The event page's routes. Pausing, retiming and undoing are the console's, and reach everyone."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import APIRouter

from rules.gauges import Gauge, gauges_in
from station.errors import Conflict
from station.runtime.controller import Controller
from station.sharing import clashes
from station.sharing.known_stations import set_retired
from station.sharing.membership import join, other_event
from station.sharing.messages import Why
from station.sharing.overview import Overview, overview
from station.sharing.reporting import report_of
from station.sharing.sync_status import SyncStatus
from station.store.checking import StationName
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import act, in_loop
from station.web.view_json import ViewJson

router = APIRouter(prefix="/api/event", dependencies=[RefereeOnly])


class Clash(Body):
    clash: str


class Retirement(Body):
    name: StationName
    retired: bool = True


@dataclass(frozen=True)
class EventJson(Overview):
    event: str | None
    other_event: str | None
    """The event that this journal belongs to, if it is not the configured one."""
    connected: bool
    catching_up: bool
    gauges: tuple[Gauge, ...]
    ignored: Mapping[Why, int]
    """How many messages were ignored, by reason."""


@router.get("")
async def event(station: TheStation) -> EventJson:
    mqtt = station.config.mqtt
    name = mqtt.event if mqtt else None

    def look(controller: Controller) -> EventJson:
        sync_status = station.services.get(SyncStatus)
        own = report_of(controller, sync_status.unshared)
        return EventJson(
            event=name,
            other_event=other_event(controller.clerk.journal, name) if name else None,
            connected=sync_status.connected,
            catching_up=sync_status.catching_up,
            gauges=gauges_in(controller.clerk.sheets),
            ignored=sync_status.ignored,
            **vars(overview(controller.clerk, own, sync_status, time.monotonic())),
        )

    return await in_loop(station, look)


@router.post("/let-stand")
async def let_stand(station: TheStation, body: Clash) -> ViewJson:
    """Take a clash's flag down, and leave both of its records in play."""
    return await act(station, lambda controller: clashes.let_stand(controller.clerk, body.clash))


@router.post("/retire")
async def retire(station: TheStation, body: Retirement) -> ViewJson:
    """Stop counting a station that has left the event, or count it again."""
    peers = station.services.get(SyncStatus).peers
    in_touch = {station.config.name, *(peer.status.report.name for peer, heard in peers if heard)}
    if body.retired and body.name in in_touch:
        raise Conflict(f"{body.name} is in touch. Switch it off before you retire it.")
    return await act(
        station, lambda controller: set_retired(controller.clerk.journal, body.name, body.retired)
    )


@router.post("/join")
async def join_event(station: TheStation) -> ViewJson:
    """Share what this station holds from another event with the one that it is configured for."""
    if station.config.mqtt is None:
        raise Conflict("This station has no broker. Give it one in Settings.")
    event = station.config.mqtt.event
    return await act(station, lambda controller: join(controller.clerk.journal, event))
