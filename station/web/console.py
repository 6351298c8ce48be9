"""The referee's console: what is happening now, and calling for more. Every route holds secrets."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from rules.effects import OWED, Effect, kind_of
from rules.errors import BadInput
from station.errors import Conflict
from station.play.clerk import Clerk
from station.play.players import actor_of
from station.runtime.controller import Controller
from station.view.public_view import roll_view
from station.web.access import RefereeOnly, TheStation
from station.web.api import Body, State, act
from station.web.bridge import in_loop, roll_json
from station.web.forms import Control, controls

LARGEST_GROUP = 200
LONGEST_JOB = 24 * 3600

router = APIRouter(prefix="/api/console", dependencies=[RefereeOnly])


class FormBody(Body):
    procedure: str
    given: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults


class CallBody(FormBody):
    who: Annotated[list[str], Field(min_length=1, max_length=LARGEST_GROUP)]
    hidden: bool = False


class Pause(Body):
    paused: bool


class ChangeOwed(Body):
    owed: str
    dismiss: bool = False
    paused: bool | None = None
    seconds: Annotated[int | None, Field(ge=1, le=LONGEST_JOB)] = None


@router.get("/now")
async def now(station: TheStation) -> dict[str, Any]:
    def look(controller: Controller) -> dict[str, Any]:
        clerk = controller.clerk
        return {
            "table": _told_in_full(clerk, hidden=False),
            "screen": _told_in_full(clerk, hidden=True),
            "owed": [asdict(owed) for owed in clerk.owed()],
            "paused": clerk.paused,
            "version": clerk.journal.last_position(),
        }

    return await in_loop(station, look)


@router.get("/games")
async def games(station: TheStation) -> list[dict[str, Any]]:
    def look(controller: Controller) -> list[dict[str, Any]]:
        library = controller.clerk.library
        return [
            {
                "title": library.game(game).title,
                "procedures": [
                    {
                        "name": each.name,
                        "title": each.declared.title,
                        "rolled": bool(actor_of(each)),
                    }
                    for each in library.procedures(game)
                    if each.declared.listed
                ],
            }
            for game in sorted(library.names, key=lambda game: not station.config.offers(game))
        ]

    return await in_loop(station, look)


@router.post("/form")
async def form(station: TheStation, body: FormBody) -> list[Control]:
    def describe(controller: Controller) -> list[Control]:
        procedure = controller.clerk.library.procedure(body.procedure)
        return controls(
            procedure, procedure.declared.parameters, body.given, controller.clerk.sheets
        )

    return await in_loop(station, describe)


@router.post("/call")
async def call(station: TheStation, body: CallBody) -> State:
    """Have each of these characters owe the same roll."""

    def work(controller: Controller) -> None:
        clerk = controller.clerk
        procedure = clerk.library.procedure(body.procedure)
        if (actor := actor_of(procedure)) is None:
            raise BadInput(f"{procedure.declared.title} is not rolled by one character.")
        rolls = []
        for who in dict.fromkeys(body.who):
            play = procedure.begin({**body.given, actor.name: who}, clerk.sheets)
            play.replay(clerk.sheets)  # Whoever cannot make this roll is refused now, by name.
            label = f"{clerk.sheets[play.given[actor.name]]['name']}: {procedure.declared.title}"
            # `people` stays empty: owing a check does not make anyone too busy for a job.
            roll = {"name": label, "procedure": procedure.name, "given": play.given, "people": []}
            rolls.append(roll)
        clerk.owe(rolls, f"Called for {procedure.declared.title}", hidden=body.hidden)

    return await act(station, work)


@router.post("/pause")
async def pause(station: TheStation, body: Pause) -> State:
    return await act(station, lambda controller: controller.clerk.pause(body.paused))


@router.post("/owed")
async def change_owed(station: TheStation, body: ChangeOwed) -> State:
    """Dismiss an owed roll, or pause or retime a job."""

    def work(controller: Controller) -> None:
        owed = controller.clerk.fold.sheets.owed.get(body.owed)
        if owed is None or kind_of(body.owed) != OWED:
            raise Conflict("That roll is no longer owed.")
        if body.dismiss:
            controller.clerk.edit([Effect("remove", body.owed)], f"Dismissed {owed['name']}")
        elif changes := body.model_dump(include={"paused", "seconds"}, exclude_none=True):
            effects = [Effect("set", body.owed, field, value) for field, value in changes.items()]
            controller.clerk.edit(effects, f"Changed the time of {owed['name']}")

    return await act(station, work)


def _told_in_full(clerk: Clerk, *, hidden: bool) -> dict[str, Any]:
    turn, closing = clerk.turns.get(hidden), clerk.closings.get(hidden)
    confided = turn.progress.confided if turn else closing and closing.record.body.confided
    record = closing.record.id if closing and closing.result else None
    return {
        **roll_json(roll_view(clerk, hidden=hidden)),
        "confided": confided or [],
        "record": record,
    }
