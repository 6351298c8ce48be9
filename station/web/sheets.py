"""The referee's view of the sheets, of every kind: reading, editing, adding and removing them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from rules.arguments import Argument, Picked, Text, Whole
from rules.effects import CHARACTER, Fields, kind_of
from rules.errors import BadInput
from rules.library import EVERY_SHEET
from rules.spelling import field_label, spellings_in
from station.app.station import Station
from station.play import players
from station.play.character_sheets import CharacterSheets
from station.play.clerk import Clerk
from station.play.editing import LONGEST_NAME, add_sheet, edit_sheet, editable_fields, remove_sheet
from station.play.players import LINK_NUMBER, Pass
from station.play.removing import removal
from station.runtime.controller import Controller
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body, Reason
from station.web.forms import Control, control
from station.web.links import LinkJson, link_to
from station.web.sheet_warnings import warnings_by_sheet
from station.web.station_calls import in_loop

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
        clerk, fields = controller.clerk, editable_fields(controller.clerk, id)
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
    return SheetIdJson(await in_loop(station, lambda c: add_sheet(c.clerk, body.kind, body.name)))


@router.post("/sheet/edit")
async def edit(station: TheStation, body: Edit) -> SavedSheetJson:
    def work(controller: Controller) -> SavedSheetJson:
        clerk = controller.clerk
        edit_sheet(clerk, body.id, body.fields, body.reason)
        return SavedSheetJson(body.id, warnings_by_sheet(station, clerk).get(body.id, []))

    return await in_loop(station, work)


@router.get("/sheet/removal")
async def preview_removal(station: TheStation, id: str) -> RemovalJson:
    def look(controller: Controller) -> RemovalJson:
        clerk = controller.clerk
        editable_fields(clerk, id)
        return RemovalJson(id, removal([id], clerk.sheets, clerk.library).losses)

    return await in_loop(station, look)


@router.post("/sheet/remove")
async def remove(station: TheStation, body: About) -> RemovalJson:
    losses = await in_loop(station, lambda c: remove_sheet(c.clerk, body.id, body.reason))
    return RemovalJson(body.id, losses)


@router.get("/link")
async def link(station: TheStation, request: Request, id: str) -> LinkJson:
    """A player's own link. The key is after the #, which browsers never send or log."""

    def claim(controller: Controller) -> Pass:
        _check_has_link(controller.clerk, id)
        return Pass.of(controller.clerk, id)

    key = (await in_loop(station, claim)).key(station.secret)
    return link_to(f"/player#{key}", station.network, request)


@router.post("/link/withdraw")
async def withdraw_link(station: TheStation, body: About) -> SheetIdJson:
    def work(controller: Controller) -> SheetIdJson:
        _check_has_link(controller.clerk, body.id)
        players.withdraw_link(controller.clerk, body.id)
        return SheetIdJson(body.id)

    return await in_loop(station, work)


def _check_has_link(clerk: Clerk, id: str) -> None:
    if kind_of(id) != CHARACTER:
        raise BadInput("Only a character has a link.")
    editable_fields(clerk, id)


def _disabled_by(clerk: Clerk, id: str) -> str:
    """The label of the ticked field that takes this sheet out of play, if there is one."""
    flags = clerk.library.disabling_flags
    return next((flags[flag].lower() for flag in flags if clerk.sheets[id].get(flag)), "")


def _own_controls(clerk: Clerk, id: str) -> list[Control]:
    """The inputs for the fields that no game declares."""
    library, fields = clerk.library, editable_fields(clerk, id)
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
