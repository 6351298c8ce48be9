"""The party as the referee sees it: everyone at a glance, their rolls, and one-tap changes."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from rules.effects import CHARACTER, Sheets, check_exists, ids_of, name_of, slug
from station.app.station import Station
from station.play.character_sheets import CharacterSheets, SheetRoll, ShownMeter
from station.play.clerk import Clerk
from station.play.players import asked_of, owers
from station.play.sheet_words import SheetWords
from station.runtime.controller import Controller
from station.store.records import Edited
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.forms import OtherRollJson, other_rolls
from station.web.station_calls import in_loop

MOST_SHOWN = 40
_STROKED = str.maketrans("øłđħŧ", "oldht")

router = APIRouter(prefix="/api/console/party", dependencies=[RefereeOnly])


class Nudge(Body):
    id: str
    field: str
    step: Literal[-1, 1]


@dataclass(frozen=True)
class MemberJson:
    id: str
    name: str
    badge: str
    meters: list[ShownMeter]
    marks: list[str]
    owes: list[str]
    """The ids of their owed rolls."""
    asked: bool
    """Whether an open question is theirs."""


@dataclass(frozen=True)
class PartyJson:
    members: list[MemberJson]
    found: int
    everyone: int
    games: list[tuple[str, str]]
    """The name and title of each game in play."""


@dataclass(frozen=True)
class MembersRollsJson:
    name: str
    rolls: list[SheetRoll]
    procedures: list[OtherRollJson]
    details: list[tuple[str, str, str]]
    """Game, label and value of the fields that are no meter, mark or roll."""


@dataclass(frozen=True)
class NudgedJson:
    record: str
    words: str


@router.get("")
async def party(
    station: TheStation, find: Annotated[str, Query(max_length=200)] = "", game: str = ""
) -> PartyJson:
    """Those whose name, badge or marks hold every word of `find`. `game` leaves the others out."""

    def look(controller: Controller) -> PartyJson:
        clerk = controller.clerk
        sheets, everything = clerk.sheets, _reader(station, clerk, "")
        everyone = ids_of(CHARACTER, sheets)
        games = everything.games_in_play(everyone)
        reader = _reader(station, clerk, game) if game in games else everything
        found = [id for id in everyone if game not in games or reader.games_of(id)]
        if words := _as_typed(find).split():
            found = [id for id in found if _matches(words, id, sheets, reader)]
        owes, asked = _owed_by(clerk), set(map(asked_of, clerk.turns.values()))
        # In a crowd, those with a roll to make are never the ones left out.
        shown = set(sorted(found, key=lambda id: (id not in asked, id not in owes))[:MOST_SHOWN])
        members = [
            MemberJson(
                id=id,
                name=name_of(id, sheets),
                badge=str(sheets[id].get("badge", "")),
                meters=reader.meters(id),
                marks=reader.marks(id),
                owes=owes.get(id, []),
                asked=id in asked,
            )
            for id in found
            if id in shown
        ]
        titles = [(name, clerk.library.game(name).title) for name in games]
        return PartyJson(members, len(found), len(everyone), titles)

    return await in_loop(station, look)


@router.get("/member")
async def member(station: TheStation, id: str, game: str = "") -> MembersRollsJson:
    def look(controller: Controller) -> MembersRollsJson:
        check_exists(CHARACTER, id, controller.clerk.sheets)
        reader = _reader(station, controller.clerk, game)
        others = other_rolls(reader.procedures(id), controller.clerk.library)
        name = name_of(id, controller.clerk.sheets)
        return MembersRollsJson(name, reader.rolls(id), others, reader.details(id))

    return await in_loop(station, look)


@router.post("/nudge")
async def nudge(station: TheStation, body: Nudge) -> NudgedJson:
    """Move a meter by one. `/api/undo` with the reply's record takes it back."""

    def work(controller: Controller) -> NudgedJson:
        clerk = controller.clerk
        effects, change = _reader(station, clerk, "").nudge(body.id, body.field, body.step)
        words = SheetWords(clerk.library, clerk.sheets).change(change)
        record = clerk.journal.draft(Edited(reason=words), effects)
        clerk.accept([record])
        return NudgedJson(record.id, words)

    return await in_loop(station, work)


def _reader(station: Station, clerk: Clerk, game: str) -> CharacterSheets:
    return CharacterSheets(clerk.library, clerk.sheets, station.config.offers, only=game)


def _as_typed(text: str) -> str:
    """Its words, as on a keyboard with no accents. To Unicode, a stroke is no accent."""
    return slug(text).replace("-", " ").translate(_STROKED)


def _matches(words: list[str], id: str, sheets: Sheets, reader: CharacterSheets) -> bool:
    text = _as_typed(
        " ".join([name_of(id, sheets), str(sheets[id].get("badge", "")), *reader.marks(id)])
    )
    return all(word in text for word in words)


def _owed_by(clerk: Clerk) -> dict[str, list[str]]:
    owes = defaultdict(list)
    for owed in clerk.owed():
        for who in owers(owed, clerk):
            owes[who].append(owed.id)
    return owes
