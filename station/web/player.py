"""The routes behind a player's own page."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException

from rules.phrases import _
from station.play.character_sheets import CharacterSheets, SheetRoll, ShownMeter
from station.play.owed import Owed
from station.play.players import Pass, Player, is_pick
from station.runtime.controller import Controller
from station.web.access import PlayersPass, TheStation
from station.web.bodies import Body
from station.web.forms import Control, OtherRollJson, controls, other_rolls
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/player")


async def _required(player: PlayersPass) -> Pass:
    if player is None:
        raise HTTPException(401, _("Open the link that the referee gave you."))
    return player


TheirPass = Annotated[Pass, Depends(_required)]


class Picks(Body):
    procedure: str
    picks: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults


@dataclass(frozen=True)
class PlayerJson:
    name: str | None
    meters: list[ShownMeter]
    marks: list[str]
    rolls: list[SheetRoll]
    details: list[tuple[str, str, str]]
    """Game, label and value of the fields that are none of those."""
    notices: list[tuple[str, str]]
    """The label and value of those fields that are messages to the player."""
    asked: str | None
    """The id of the open question, if it is theirs to answer."""
    owed: list[str]
    waiting: list[Owed]
    """Those rolls in full, since the view holds only the first few that are owed."""
    procedures: list[OtherRollJson]


@router.get("")
async def own_page(station: TheStation, claim: TheirPass) -> PlayerJson:
    def look(controller: Controller) -> PlayerJson:
        clerk = controller.clerk
        player, turn = Player(clerk, claim), clerk.public_turn
        reader = CharacterSheets(clerk.library, clerk.public_sheets, station.config.offers)
        id, allowed = player.character, {each.name for each in player.procedures()}
        others = (each for each in reader.procedures(id) if each.name in allowed)
        return PlayerJson(
            name=clerk.public_sheets[id].get("name"),
            meters=reader.meters(id),
            marks=reader.marks(id),
            rolls=[roll for roll in reader.rolls(id) if roll.procedure in allowed],
            details=reader.details(id),
            notices=reader.notices(id),
            asked=turn.question_id if turn and player.is_asked(turn) else None,
            owed=[owed.id for owed in player.owed()],
            waiting=player.owed(),
            procedures=other_rolls(others, clerk.library),
        )

    return station.language.translated(await in_loop(station, look))


@router.post("/form")
async def form(station: TheStation, claim: TheirPass, body: Picks) -> list[Control]:
    def describe(controller: Controller) -> list[Control]:
        procedure = controller.clerk.library.procedure(body.procedure)
        given = Player(controller.clerk, claim).given(procedure, body.picks)
        shown = filter(is_pick, procedure.declared.parameters[1:])
        return controls(procedure, shown, given, controller.clerk.public_sheets)

    return station.language.translated(await in_loop(station, describe))
