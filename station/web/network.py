"""The referee's switch that opens the station to phones, and the code that makes one its camera."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter, Request

from rules.errors import BadInput, unknown
from station.app import network
from station.camera.phone import Phone
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.links import LinkJson, link_to
from station.web.listeners import Listeners
from station.web.pictures import refuse_beside_camera

router = APIRouter(prefix="/api/network", dependencies=[RefereeOnly])


class Switch(Body):
    open: bool
    address: str | None = None
    """One of this computer's. By default, the one that phones most likely share."""


class Pairing(Body):
    paired: bool


@dataclass(frozen=True)
class NetworkJson:
    link: LinkJson
    always_open: bool
    """Whether `--host` or `web.host` has opened it, so that the switch cannot close it."""
    address: str | None
    addresses: list[str]
    camera_fitted: bool
    camera_link: LinkJson | None
    """The code for a phone's camera, from when it is asked for until it is withdrawn."""
    camera_sending: bool


@router.get("")
async def status(station: TheStation, request: Request) -> NetworkJson:
    phone, host = station.services.get(Phone), station.network.host_for_phones()
    port = station.services.get(Listeners).port("https", host)
    # The code leads to plain HTTP, where the page explains the warning before the phone gives it.
    path = f"/phone?https={port}#{key}" if port and (key := phone.invitation.code) else None
    return NetworkJson(
        link=link_to("/", station.network, request),
        always_open=station.network.always_open,
        address=host,
        addresses=network.own_addresses() if station.network.can_choose else [],
        camera_fitted=station.config.camera is not None,
        camera_link=link_to(path, station.network, request) if path else None,
        camera_sending=phone.sending,
    )


@router.post("")
async def switch(station: TheStation, request: Request, body: Switch) -> NetworkJson:
    listeners = station.services.get(Listeners)
    async with listeners.changing:
        if body.open:
            host = await _open(station.network, listeners, body.address)
            if station.services.get(Phone).invitation.code:
                await _open_https(station.data, listeners, host)
        elif station.network.always_open:
            raise BadInput("The station was started open, by --host or web.host, and stays so.")
        else:
            listeners.close()
            station.network.chosen = None
            station.services.get(Phone).withdraw()
    return await status(station, request)


@router.post("/camera")
async def pair_camera(station: TheStation, request: Request, body: Pairing) -> NetworkJson:
    """Make the code for a phone's camera, opening the station if need be, or withdraw the code."""
    listeners = station.services.get(Listeners)
    phone = station.services.get(Phone)
    async with listeners.changing:
        if body.paired:
            refuse_beside_camera(station)
            host = await _open(station.network, listeners, None)
            await _open_https(station.data, listeners, host)
            phone.invite()
        else:
            phone.withdraw()
    return await status(station, request)


async def _open(own: network.StationAddress, listeners: Listeners, address: str | None) -> str:
    """Returns the address at which phones reach the station."""
    if (host := own.host_for_phones()) and address in (None, host):
        return host
    addresses = network.own_addresses() if own.can_choose else [own.host]
    if not addresses:
        raise BadInput(network.NO_NETWORK)
    host = address or addresses[0]
    if host not in addresses:
        raise unknown("address", host, addresses)
    if not (own.always_open or listeners.port("http", host)):
        await listeners.open_http(host, own.port)
    own.chosen = host
    return host


async def _open_https(data: Path, listeners: Listeners, host: str) -> None:
    from station.app.certificate import tls_context  # It is slow to load, and seldom wanted.

    if not listeners.port("https", host):
        await listeners.open_https(host, await asyncio.to_thread(tls_context, data, host))
