"""Links for phones. Each either works from one, or says why it will not."""

from dataclasses import dataclass

from fastapi import Request

from station.app.network import StationAddress, is_loopback


@dataclass(frozen=True)
class LinkJson:
    url: str
    qr: str | None
    """The same as a QR code, in a `data:` address. There is none while there is a problem."""
    problem: str | None
    """Why a phone cannot open it. The address is then good on this computer only."""


def link_to(path: str, network: StationAddress, request: Request) -> LinkJson:
    """It uses the address that the referee is using, unless only this computer knows that one."""
    problem = network.problem()
    if problem or request.url.scheme == "https" or is_loopback(request.url.hostname or ""):
        url = f"{network.url()}{path}"
    else:
        url = f"{str(request.base_url).rstrip('/')}{path}"
    return LinkJson(url, None if problem else _qr_code(url), problem)


def _qr_code(url: str) -> str:
    import segno  # It takes a megabyte, which a station that shows no link can spare.

    return segno.make(url, micro=False).svg_data_uri(scale=6, light="#fff")
