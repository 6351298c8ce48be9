"""Answering the open question with a photograph, from the console or from a player's own page."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends

from rules.asks import ChanceAsk
from rules.errors import BadInput
from rules.phrases import _
from station.errors import Conflict
from station.play.players import Player
from station.runtime.controller import Controller
from station.view.model import Asked
from station.view.public_view import roll_view
from station.web.access import PlayersPass, TheStation
from station.web.pictures import TheCamera, Upload
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/answer")


@dataclass(frozen=True)
class PhotoAnswerJson:
    doubt: str | None
    """None if the reading was taken as the answer."""
    guess: str | None
    """The answer as it was read, for whoever threw to confirm or put right."""


async def _open_throw(station: TheStation, player: PlayersPass, question: str) -> Asked:
    """Checked before the picture is taken in, so that nobody else's upload holds up the table."""

    def look(controller: Controller) -> Asked:
        clerk = controller.clerk
        if player:
            Player(clerk, player).check_asked(question)
        asked = roll_view(clerk).question
        if not asked or asked.id != question:
            raise Conflict(_("That question is no longer open."))
        if clerk.paused:
            raise Conflict(_("No photograph is read while play is paused."))
        if not isinstance(asked.ask, ChanceAsk):
            raise BadInput(_("A photograph answers only a throw or a draw."))
        return asked

    return await in_loop(station, look)


@router.post("/photo")
def answer_with_photo(
    asked: Annotated[Asked, Depends(_open_throw)],
    station: TheStation,
    camera: TheCamera,
    picture: Upload,
) -> PhotoAnswerJson:
    """A doubtful reading leaves the question open."""
    from station.vision.pictures import decode

    camera.show(None)  # The photograph before frees its memory.
    sighting = camera.answer(decode(picture), asked)
    doubt = station.language.translated(sighting.doubt)
    try:
        return PhotoAnswerJson(doubt, sighting.ask.normalise(sighting.text))
    except BadInput:  # A piece is missing, or has no face.
        return PhotoAnswerJson(doubt, None)
