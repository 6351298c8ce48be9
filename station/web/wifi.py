"""Choosing a Pi's network from a phone."""

import socket
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends

from station.app.network import url_of
from station.app.station import Station
from station.app.wifi import NearbyNetwork, Wifi, wifi_of
from station.errors import Conflict
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body

router = APIRouter(prefix="/api/wifi", dependencies=[RefereeOnly])


async def _wifi(station: TheStation) -> Wifi:
    if (wifi := wifi_of(station)) is None:
        raise Conflict("Only a Pi's Wi-Fi is set here. Use this computer's own settings.")
    return wifi


ThePisWifi = Annotated[Wifi, Depends(_wifi)]


class NetworkToJoin(Body):
    name: str
    password: str = ""


@dataclass(frozen=True)
class WifiJson:
    network: str | None
    hotspot: str | None
    on_hotspot: bool
    moving_to: str | None
    problem: str | None
    address: str
    """By name, so that it holds on any network."""


@router.get("")
def status(station: TheStation, wifi: ThePisWifi) -> WifiJson:
    wifi.look()
    return _as_json(station, wifi)


@router.get("/nearby")
def nearby(wifi: ThePisWifi) -> list[NearbyNetwork]:
    return wifi.nearby()


@router.post("/join")
def join(station: TheStation, wifi: ThePisWifi, body: NetworkToJoin) -> WifiJson:
    wifi.join(body.name, body.password)
    return _as_json(station, wifi)


@router.post("/hotspot")
def start_hotspot(station: TheStation, wifi: ThePisWifi) -> WifiJson:
    wifi.look()
    wifi.start_hotspot()
    return _as_json(station, wifi)


def _as_json(station: Station, wifi: Wifi) -> WifiJson:
    state, host = wifi.state, socket.gethostname().partition(".")[0]
    return WifiJson(
        network=state.network,
        hotspot=state.hotspot.name if state.hotspot else None,
        on_hotspot=state.on_hotspot,
        moving_to=wifi.moving_to,
        problem=wifi.problem,
        address=url_of(f"{host}.local", station.network.port),
    )
