"""The referee's view of the sheets, of every kind: reading, editing, adding and removing them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from rules.arguments import Argument, Picked, Text, Whole
from rules.effects import CHARACTER, Effect, Fields, field_key, kind_of, name_of, name_slug, slug
from rules.errors import BadInput, quoted
from rules.library import EVERY_SHEET
from rules.spelling import field_label, keeping, spellings, spellings_in
from station.app.station import Station
from station.errors import Conflict
from station.play.badges import CHIP, wearer
from station.play.character_sheets import CharacterSheets
from station.play.clerk import Clerk
from station.play.identities import new_id
from station.play.players import LINK_NUMBER, Pass
from station.play.removing import removal
from station.play.unoffered import unoffered
from station.runtime.controller import Controller
from station.sharing.overview import RECENT
from station.sharing.sync_status import SyncStatus
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body, Reason
from station.web.forms import Control, control
from station.web.links import LinkJson, link_to
from station.web.station_calls import in_loop

LONGEST_NAME = 80
ANY_NUMBER = -999, 999

router = APIRouter(prefix="/api/console", dependencies=[RefereeOnly])


class About(Body):
    id: str
    reason: Reason = ""


class Edit(About):
    fields: Annotated[dict[str, Any], Field(max_length=200)]
    """Only those to change, so that play which happened meanwhile is not written over."""


class Add(Body):
    kind: str
    name: Annotated[str, Field(max_length=LONGEST_NAME)]


@dataclass(frozen=True)
class SheetFormJson:
    id: str
    fields: Fields
    groups: list[tuple[str, list[Control]]]
    """The inputs of its form, under each game's title."""
    more: list[tuple[str, list[Control]]]
    """A character's inputs that wait until asked for: those seldom used, and other games'."""
    warnings: list[str]
    """Why it will never be offered, such as a skill that nobody has."""


@dataclass(frozen=True)
class SheetIdJson:
    id: str


@dataclass(frozen=True)
class SavedSheetJson:
    id: str
    warnings: list[str]


@dataclass(frozen=True)
class RemovalJson:
    id: str
    losses: list[str]
    """What removing the sheet takes away."""


@router.get("/sheets")
async def sheets(station: TheStation) -> dict[str, list[tuple[str, str, str]]]:
    """Id, name and a word about each, by kind."""

    def look(controller: Controller) -> dict[str, list[tuple[str, str, str]]]:
        kinds: dict[str, list[tuple[str, str, str]]] = {
            k: [] for k in controller.clerk.library.fields
        }
        warnings = warnings_by_sheet(station, controller.clerk)
        for id, fields in controller.clerk.sheets.items():
            if kind_of(id) in kinds:
                word = _disabled_by(controller.clerk, id) or " ".join(warnings.get(id, ()))
                kinds[kind_of(id)].append(
                    (id, fields.get("name", id), word or fields.get("badge", ""))
                )
        return kinds

    return await in_loop(station, look)


@router.get("/sheet")
async def sheet(station: TheStation, id: str) -> SheetFormJson:
    def look(controller: Controller) -> SheetFormJson:
        clerk, fields = controller.clerk, _fields(controller.clerk, id)
        groups = {"": _own_controls(clerk, id)}
        more: dict[str, list[Control]] = {}
        for game, field, argument, in_use in _declared_fields(station, clerk, id):
            group = (groups if in_use else more).setdefault(clerk.library.game(game).title, [])
            group.append(control(field, argument, _options(clerk, game, argument)))
        warnings = warnings_by_sheet(station, clerk).get(id, [])
        return SheetFormJson(id, fields, list(groups.items()), list(more.items()), warnings)

    return await in_loop(station, look)


@router.post("/sheet/add")
async def add(station: TheStation, body: Add) -> SheetIdJson:
    def work(controller: Controller) -> SheetIdJson:
        clerk = controller.clerk
        taken = clerk.sheets, clerk.starting_sheets, clerk.identities.used()
        id = new_id(body.kind, body.name, *taken)
        _, name = _parsed(clerk, id, "name", body.name)
        _check_name_is_free(clerk, id, name)
        clerk.edit([Effect("create", id, value={"name": name})], f"Added {name}")
        return SheetIdJson(id)

    return await in_loop(station, work)


@router.post("/sheet/edit")
async def edit(station: TheStation, body: Edit) -> SavedSheetJson:
    def work(controller: Controller) -> SavedSheetJson:
        clerk, before = controller.clerk, _fields(controller.clerk, body.id)
        parsed = dict(_parsed(clerk, body.id, *change) for change in body.fields.items())
        if "name" in parsed and name_slug(parsed["name"]) != name_slug(before["name"]):
            _check_name_is_free(clerk, body.id, parsed["name"])
        effects = [Effect("set", body.id, f, v) for f, v in parsed.items() if before.get(f) != v]
        if effects and kind_of(body.id) == CHARACTER:
            own = (name for name in body.fields if clerk.library.is_specialty(field_key(name)))
            effects += keeping(spellings(own), clerk.sheets)
        if effects:
            clerk.edit(effects, body.reason or f"Edited {before['name']}")
        return SavedSheetJson(body.id, warnings_by_sheet(station, clerk).get(body.id, []))

    return await in_loop(station, work)


@router.get("/sheet/removal")
async def preview_removal(station: TheStation, id: str) -> RemovalJson:
    def look(controller: Controller) -> RemovalJson:
        clerk = controller.clerk
        _fields(clerk, id)
        return RemovalJson(id, removal([id], clerk.sheets, clerk.library).losses)

    return await in_loop(station, look)


@router.post("/sheet/remove")
async def remove(station: TheStation, body: About) -> RemovalJson:
    def work(controller: Controller) -> RemovalJson:
        clerk, name = controller.clerk, _fields(controller.clerk, body.id)["name"]
        made = removal([body.id], clerk.sheets, clerk.library)
        clerk.edit(made.effects, body.reason or f"Removed {name}")
        return RemovalJson(body.id, made.losses)

    return await in_loop(station, work)


@router.get("/link")
async def link(station: TheStation, request: Request, id: str) -> LinkJson:
    """A player's own link. The key is after the #, which browsers never send or log."""

    def claim(controller: Controller) -> Pass:
        _character(controller.clerk, id)
        return Pass.of(controller.clerk, id)

    key = (await in_loop(station, claim)).key(station.secret)
    return link_to(f"/player#{key}", request)


@router.post("/link/withdraw")
async def withdraw_link(station: TheStation, body: About) -> SheetIdJson:
    def work(controller: Controller) -> SheetIdJson:
        reason = f"Withdrew the link of {_character(controller.clerk, body.id)['name']}"
        controller.clerk.edit([Effect("add", body.id, LINK_NUMBER, 1)], reason)
        return SheetIdJson(body.id)

    return await in_loop(station, work)


def _fields(clerk: Clerk, id: str) -> Fields:
    if id not in clerk.sheets or kind_of(id) not in clerk.library.fields:
        raise BadInput(f"There is no sheet {quoted(id)}.")
    return {"name": id.partition("/")[2], **clerk.sheets[id]}


def _character(clerk: Clerk, id: str) -> Fields:
    if kind_of(id) != CHARACTER:
        raise BadInput("Only a character has a link.")
    return _fields(clerk, id)


def _parsed(clerk: Clerk, id: str, field: str, value: object) -> tuple[str, Any]:
    blank = value in ("", [])
    field, stored = clerk.library.parse_field(
        kind_of(id), field, None if blank else value, clerk.sheets
    )
    if field == "name" and not (stored and slug(stored) and len(stored) <= LONGEST_NAME):
        raise BadInput(f"A name has a letter or digit, and at most {LONGEST_NAME} characters.")
    if field in ("badge", CHIP) and stored:
        others = {other: fields for other, fields in clerk.sheets.items() if other != id}
        if other := wearer(str(stored), others):
            raise BadInput(f"{name_of(other, others)} has that badge.")
    return field, stored


def _check_name_is_free(clerk: Clerk, id: str, name: str) -> None:
    """Two of one name could not be told apart on a menu."""
    kind, sheets = kind_of(id), clerk.sheets
    names = (name_slug(name_of(other, sheets)) for other in sheets if kind_of(other) == kind)
    if name_slug(name) in names:
        raise Conflict(f"There is a {kind} called {quoted(name)} already.")


def _disabled_by(clerk: Clerk, id: str) -> str:
    """The label of the ticked field that takes this sheet out of play, if there is one."""
    flags = clerk.library.disabling_flags
    return next((flags[flag].lower() for flag in flags if clerk.sheets[id].get(flag)), "")


def known_stations(station: Station, clerk: Clerk) -> set[str]:
    journal, peers = clerk.journal, station.services.get(SyncStatus).peers
    names = {journal.station, *(peer.status.report.name for peer, _ in peers)}
    names.update(
        journal.stations_with_results(journal.last_position() - RECENT, journal.current_run())
    )
    return names


def warnings_by_sheet(
    station: Station, clerk: Clerk, expected: Iterable[str] = ()
) -> dict[str, list[str]]:
    """By id, why each sheet will never be offered. `expected` stations count as known."""
    warnings: dict[str, list[str]] = {}
    for each in unoffered(clerk.sheets, known_stations(station, clerk).union(expected)):
        warnings.setdefault(each.id, []).append(each.message)
    return warnings


def _own_controls(clerk: Clerk, id: str) -> list[Control]:
    """The inputs for the fields that no game declares."""
    library, fields = clerk.library, _fields(clerk, id)
    declared = library.fields[kind_of(id)]
    spelt = spellings_in(clerk.sheets)
    own: dict[str, Argument] = {**EVERY_SHEET}
    if kind_of(id) != CHARACTER:
        del own["badge"]
    for field, value in fields.items():
        if field not in (*own, *declared, LINK_NUMBER) and isinstance(value, int | str):
            label = field_label(field, spelt)
            is_number = isinstance(value, int)
            own[field] = Whole(label, *ANY_NUMBER) if is_number else Text(label)
    return [control(field, argument, None) for field, argument in own.items()]


def _declared_fields(
    station: Station, clerk: Clerk, id: str
) -> Iterator[tuple[str, str, Argument, bool]]:
    """Game, field and declaration of each, and whether the form opens with it."""
    library = clerk.library
    if kind_of(id) == CHARACTER:
        return CharacterSheets(library, clerk.sheets, station.config.offers).editable(id)
    declared = library.fields[kind_of(id)].items()
    return ((game, field, argument, True) for field, (game, argument) in declared)


def _options(clerk: Clerk, game: str, argument: Argument) -> Mapping[str, str] | None:
    if isinstance(argument, Picked):
        with suppress(BadInput):
            return argument.offered(clerk.library.table(game, clerk.sheets), {})
    return None
