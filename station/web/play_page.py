"""What the Play page offers, and its latest results.

The referee signs that page in, but the whole table looks at it. So these routes read only the
sheets as the room knows them, and tell of a character only what the box's menus would.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from fastapi import APIRouter

from rules.effects import CHARACTER, ids_of, name_of
from rules.errors import BadInput
from rules.play import Procedure
from station.play.character_sheets import CharacterSheets, SheetRoll
from station.play.clerk import Clerk
from station.play.favourites import RECORDS_SEARCHED, character_named
from station.play.players import actor_of
from station.runtime.controller import Controller
from station.store.records import Ended, is_a
from station.view.public_view import closed_roll_view, with_lengths_now
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import RecordBody
from station.web.forms import Control, FormBody, controls
from station.web.station_calls import act, in_loop
from station.web.view_json import RollJson, ViewJson

MOST_RESULTS = 6
RESULTS_SEARCHED = 50
"""More than are shown, since some may have been undone."""

router = APIRouter(prefix="/api/play", dependencies=[RefereeOnly])


@dataclass(frozen=True)
class OfferJson:
    characters: list[tuple[str, str]]
    """Id and name."""
    games: list[tuple[str, list[SheetRoll]]]
    """Title and rolls. Those that are the referee's alone are left to the console."""


class PastRollJson(RollJson):
    record: str
    repeatable: bool


@router.get("/offer")
async def offer(station: TheStation) -> OfferJson:
    def look(controller: Controller) -> OfferJson:
        library, sheets = controller.clerk.library, controller.clerk.public_sheets
        games = [
            (library.game(game).title, _rolls_by_form(library.procedures(game)))
            for game in filter(station.config.offers, library.names)
        ]
        characters = [(id, name_of(id, sheets)) for id in ids_of(CHARACTER, sheets)]
        return OfferJson(characters, [(title, rolls) for title, rolls in games if rolls])

    return station.language.translated(await in_loop(station, look))


@router.get("/rolls")
async def rolls(station: TheStation, who: str) -> list[SheetRoll]:
    def look(controller: Controller) -> list[SheetRoll]:
        clerk = controller.clerk
        sheets = CharacterSheets(clerk.library, clerk.public_sheets, station.config.offers)
        every = sheets.rolls(character_named(who, clerk))
        return [roll for roll in every if _is_offered(clerk.library.procedure(roll.procedure))]

    return station.language.translated(await in_loop(station, look))


@router.post("/form")
async def form(station: TheStation, body: FormBody) -> list[Control]:
    def describe(controller: Controller) -> list[Control]:
        clerk = controller.clerk
        procedure = clerk.library.procedure(body.procedure)
        return controls(procedure, procedure.declared.parameters, body.given, clerk.public_sheets)

    return station.language.translated(await in_loop(station, describe))


@router.get("/results")
async def results(station: TheStation) -> list[PastRollJson]:
    """This station's public results that still stand, latest first."""

    def look(controller: Controller) -> list[PastRollJson]:
        clerk, journal = controller.clerk, controller.clerk.journal
        history, since = journal.history(), journal.last_position() - RECORDS_SEARCHED
        latest = journal.public_results(journal.station, since, RESULTS_SEARCHED)
        standing = [each for each in latest if history.standing_version(each.id) == each.id]
        return [
            PastRollJson.of_roll(
                replace(
                    closed_roll_view(each.body), lines=with_lengths_now(each, clerk.public_sheets)
                ),
                station.language,
                record=each.id,
                repeatable=_is_repeatable(each.body, clerk),
            )
            for each in standing[:MOST_RESULTS]
        ]

    return await in_loop(station, look)


@router.post("/again")
async def again(station: TheStation, body: RecordBody) -> ViewJson:
    """Begin the same roll as one of the results, with the sheets as they are now."""

    def work(controller: Controller) -> None:
        clerk = controller.clerk
        record = clerk.journal.record(body.record)
        if not (is_a(record, Ended) and _is_repeatable(record.body, clerk)):
            raise BadInput("That roll cannot be made again from here.")
        clerk.begin(record.body.procedure, record.body.given, referee=False)

    return await act(station, work)


def _is_offered(procedure: Procedure) -> bool:
    return procedure.declared.is_open_to_all


def _rolls_by_form(procedures: Iterable[Procedure]) -> list[SheetRoll]:
    """`actor` is empty for a roll that no one character makes."""
    rolls = []
    for procedure in filter(_is_offered, procedures):
        title, actor = procedure.declared.title, actor_of(procedure)
        ready = not procedure.declared.parameters
        who = actor.name if actor else ""
        rolls.append(SheetRoll(title, title, None, procedure.name, who, {}, ready))
    return rolls


def _is_repeatable(result: Ended, clerk: Clerk) -> bool:
    """A roll that was owed is made once, and so is an act with nothing thrown."""
    if result.hidden or result.settles or not result.answers:
        return False
    try:
        return _is_offered(clerk.library.procedure(result.procedure))
    except BadInput:  # Its game has been removed.
        return False
