"""The referee's routes for pairing Pixels dice."""

from dataclasses import dataclass

from fastapi import APIRouter

from rules.effects import CHARACTER, ids_of, name_of
from station.devices.pixels.answering import TABLE
from station.devices.pixels.pairings import PixelPairings
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/console/pixels", dependencies=[RefereeOnly])


class PairPixelBody(Body):
    die: str
    owner: str | None


@dataclass(frozen=True)
class PixelJson:
    id: str
    name: str
    kind: str
    owner: str | None
    connected: bool
    battery: int | None


@dataclass(frozen=True)
class PixelsJson:
    fitted: bool
    searching: bool
    fault: str
    dice: list[PixelJson]
    owners: dict[str, str]
    """The name of each that a die can be paired to."""


@router.get("")
async def pixels(station: TheStation) -> PixelsJson:
    def look(controller: Controller) -> PixelsJson:
        pairings, sheets = PixelPairings.of(controller), controller.clerk.public_sheets
        people = {id: name_of(id, sheets) for id in ids_of(CHARACTER, sheets)}
        faults = (fault.message for fault in station.loop.view.faults if fault.part == "pixels")
        return PixelsJson(
            fitted=station.config.pixels is not None,
            searching=pairings.searching,
            fault=next(faults, ""),
            dice=[_die(pairings, id) for id in sorted({*pairings.paired, *pairings.heard})],
            owners={TABLE: "The table", **dict(sorted(people.items(), key=lambda each: each[1]))},
        )

    return await in_loop(station, look)


@router.post("/search")
async def search(station: TheStation) -> PixelsJson:
    await in_loop(station, lambda controller: PixelPairings.of(controller).search())
    return await pixels(station)


@router.post("/pair")
async def pair(station: TheStation, body: PairPixelBody) -> PixelsJson:
    await in_loop(
        station, lambda controller: PixelPairings.of(controller).pair(body.die, body.owner)
    )
    return await pixels(station)


def _die(pairings: PixelPairings, id: str) -> PixelJson:
    paired, heard = pairings.paired.get(id), pairings.heard.get(id)
    known = heard or pairings.paired[id]
    owner, battery = paired.owner if paired else None, heard.battery if heard else None
    return PixelJson(id, known.name, known.kind, owner, id in pairings.connected, battery)
