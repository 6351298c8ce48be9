"""Signing the referee's browser in, by the PIN or by the link that the terminal prints."""

from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from station.app.station import Station
from station.errors import NeedsReferee
from station.play.signing import is_same_secret, signature
from station.web.access import TheStation, is_referee
from station.web.bodies import Body

SIGNED_IN_SECONDS = 30 * 24 * 3600

router = APIRouter()


class SignIn(Body):
    pin: str


@dataclass(frozen=True)
class RoleJson:
    referee: bool


@router.get("/sign-in")
def sign_in_by_link(station: TheStation, key: str = "") -> Response:
    played_on_screen = station.config.booth and not station.config.buttons
    response = RedirectResponse("/tv" if played_on_screen else "/", 303)
    return signed_in(response, station) if _is_key(key, station) else response


@router.post("/api/sign-in")
def sign_in_by_pin(
    station: TheStation, body: SignIn, request: Request, response: Response
) -> RoleJson:
    check_pin(station, body.pin.strip(), request)
    signed_in(response, station)
    return RoleJson(referee=True)


@router.post("/api/sign-out")
def sign_out(station: TheStation, response: Response) -> RoleJson:
    response.delete_cookie(_cookie_name(station))
    return RoleJson(referee=False)


@router.get("/api/me")
def me(request: Request) -> RoleJson:
    return RoleJson(is_referee(request))


def check_pin(station: Station, pin: str, request: Request) -> None:
    try:
        station.pin_guard.check(pin, request.client.host if request.client else "web")
    except NeedsReferee as refusal:
        raise HTTPException(403, str(refusal)) from refusal


def referee_key(station: Station) -> str:
    """Stands for the PIN in the cookie and the printed link. A new PIN signs everyone out."""
    return signature(station.secret, f"referee {station.pin_guard.pin}")[:32]


def signed_in(response: Response, station: Station) -> Response:
    name, key = _cookie_name(station), referee_key(station)
    response.set_cookie(name, key, SIGNED_IN_SECONDS, httponly=True, samesite="strict")
    return response


def has_cookie(request: Request, station: Station) -> bool:
    return _is_key(request.cookies.get(_cookie_name(station), ""), station)


def _is_key(key: str, station: Station) -> bool:
    return is_same_secret(key, referee_key(station))


def _cookie_name(station: Station) -> str:
    """Browsers share cookies between ports, so two stations on one laptop need two names."""
    return f"referee-{signature(station.secret, 'cookie')[:6]}"
