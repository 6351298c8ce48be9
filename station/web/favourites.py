"""Named favourites and recent formulas. A player has their own, and may roll the table's."""

from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request

from rules.library import PLAIN_ROLL
from rules.phrases import _
from station.errors import NeedsReferee
from station.play.clerk import Clerk
from station.play.favourites import (
    Favourite,
    Recent,
    all_favourites,
    character_named,
    favourites_for,
    find_favourite,
    given_for,
    recent_formulas,
    remove_favourite,
    save_favourite,
)
from station.play.players import Pass, Player
from station.runtime.controller import Controller
from station.web.access import PlayersPass, TheStation, require_referee
from station.web.bodies import Body
from station.web.station_calls import act, in_loop
from station.web.view_json import ViewJson


async def _referee_or_player(request: Request, player: PlayersPass) -> None:
    if player is None:
        await require_referee(request)


router = APIRouter(prefix="/api/favourites", dependencies=[Depends(_referee_or_player)])


class AsSomeone(Body):
    who: str | None = None
    """A character's id. A player is always their own character."""


class NewFavourite(AsSomeone):
    name: str
    formula: str
    target: int | None = None


class AboutFavourite(AsSomeone):
    id: str


class FormulaRoll(AsSomeone):
    """Either a favourite's `id`, or a `formula` with perhaps a `target`."""

    id: str | None = None
    formula: str | None = None
    target: int | None = None
    hidden: bool = False


@dataclass(frozen=True)
class FavouritesJson:
    favourites: list[Favourite]
    recent: list[Recent]


@router.get("")
async def favourites(
    station: TheStation, player: PlayersPass, who: str | None = None
) -> FavouritesJson:
    """A character's and the table's. With no `who`, the referee gets everyone's."""
    return await in_loop(station, lambda c: _listed(c.clerk, _character(c.clerk, player, who)))


@router.post("/save")
async def save(station: TheStation, player: PlayersPass, body: NewFavourite) -> FavouritesJson:
    """With no `who`, the referee saves it for the table."""

    def work(controller: Controller) -> FavouritesJson:
        clerk = controller.clerk
        who = _character(clerk, player, body.who)
        save_favourite(clerk, who, body.name, body.formula, body.target)
        return _listed(clerk, who)

    return await in_loop(station, work)


@router.post("/remove")
async def remove(station: TheStation, player: PlayersPass, body: AboutFavourite) -> FavouritesJson:
    def work(controller: Controller) -> FavouritesJson:
        clerk = controller.clerk
        who = _character(clerk, player, body.who)
        favourite = find_favourite(body.id, who, clerk.public_sheets)
        if player and favourite.owner is None:
            raise NeedsReferee(_("Only the referee removes the table's favourites."))
        remove_favourite(clerk, favourite)
        return _listed(clerk, who)

    return await in_loop(station, work)


@router.post("/roll")
async def roll(station: TheStation, player: PlayersPass, body: FormulaRoll) -> ViewJson:
    def work(controller: Controller) -> None:
        clerk = controller.clerk
        who = _character(clerk, player, body.who)
        given: dict[str, object] = {"who": who}
        if body.id:
            given = given_for(find_favourite(body.id, who, clerk.public_sheets), who)
        else:
            given["formula"] = body.formula
        if body.target is not None:
            given["target"] = body.target
        clerk.begin(PLAIN_ROLL, given, referee=player is None, hidden=body.hidden)

    return await act(station, work)


def _character(clerk: Clerk, player: Pass | None, who: str | None) -> str | None:
    if player is None:
        return character_named(who, clerk) if who else None
    own = Player(clerk, player).character
    if who not in (None, own):
        raise NeedsReferee("A player's link is for their own character alone.")
    return own


def _listed(clerk: Clerk, who: str | None) -> FavouritesJson:
    sheets = clerk.public_sheets
    saved = favourites_for(who, sheets) if who else all_favourites(sheets)
    return FavouritesJson(saved, recent_formulas(clerk, who))
