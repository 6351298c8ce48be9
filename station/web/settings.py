"""The settings page's routes. No reply holds a stored secret: each is sent as stars."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from rules.errors import BadInput, unknown
from station.app.settings.editor import SettingsEditor
from station.app.settings.first_run import is_new, mark_set_up
from station.app.settings.form import Difference, Setting, station_form
from station.app.station import Station
from station.errors import Conflict
from station.language.files import FOLDER, codes
from station.play.outputs import OutputCalls
from station.web import look
from station.web.access import RefereeOnly, TheStation, is_referee
from station.web.bodies import Body
from station.web.sign_in import signed_in
from station.web.station_calls import in_loop

router = APIRouter(prefix="/api/settings")


def _editor(station: TheStation) -> SettingsEditor:
    return station.services.get(SettingsEditor, lambda: SettingsEditor(station))


Editor = Annotated[SettingsEditor, Depends(_editor)]


class SettingsDraft(Body):
    seen: str
    values: dict[str, Any]
    """All that the file is to set. Stars leave a secret as it is."""
    games: dict[str, dict[str, Any]] = {}  # noqa: RUF012 - pydantic copies defaults


class ServiceToTry(Body):
    service: Literal["mqtt", "discord"]
    values: dict[str, Any]


class OutputToTry(Body):
    name: str


class GoBack(Body):
    seen: str
    number: int


class NewPin(Body):
    pin: str


@dataclass(frozen=True)
class EarlierJson:
    number: int
    faults: list[str] | None
    changes: list[Difference]


@dataclass(frozen=True)
class SettingsJson:
    seen: str
    """Send this back with a change, which is refused if there has been another meanwhile."""
    start: str
    """It differs once the station has started again."""
    file: str
    file_is: Literal["running", "edited", "spoilt"]
    form: list[Setting]
    values: dict[str, Any]
    game_titles: dict[str, str]
    game_forms: list[Setting]
    games: dict[str, dict[str, Any]]
    earlier: list[EarlierJson]
    pin_is_fixed: bool
    has_wifi: bool
    new: bool


@dataclass(frozen=True)
class SavedJson:
    restarting: bool = False


@dataclass(frozen=True)
class WelcomeJson:
    new: bool


@router.get("", dependencies=[RefereeOnly])
def settings(station: TheStation, editor: Editor) -> SettingsJson:
    saved, file = editor.saved(), editor.file
    values, edited = saved.values, saved.text != file.running
    start, new = station.loop.post(
        lambda controller: (controller.clerk.journal.writer, is_new(controller.clerk.journal, file))
    ).result()
    return SettingsJson(
        seen=saved.version,
        start=start,
        file="station.yaml, on the card" if file.card else str(file.path),
        file_is="spoilt" if saved.file_is_spoilt else "edited" if edited else "running",
        form=[_with_languages(part, station) for part in station_form().parts],
        values=values,
        game_titles=saved.games.titles,
        game_forms=saved.games.forms(),
        games=saved.games.values,
        earlier=[EarlierJson(e.number, e.faults, changes) for e, changes in editor.earlier(saved)],
        pin_is_fixed=editor.pin_is_fixed,
        has_wifi=file.card is not None,
        new=new,
    )


@router.post("")
async def save(station: TheStation, editor: Editor, body: SettingsDraft) -> SavedJson:
    """The look that is on show goes into the file too, except where the draft changes that."""
    values, was = body.values, (await run_in_threadpool(editor.saved)).values.get("look", {})
    if (on_show := station.look.chosen) and isinstance(now := values.get("look", {}), dict):
        changes = {key: value for key, value in now.items() if value != was.get(key)}
        values = values | {"look": now | on_show | changes}
    await run_in_threadpool(editor.save, body.seen, values, body.games)
    return await put_in_force(station, editor)


@router.post("/back")
async def go_back(station: TheStation, editor: Editor, body: GoBack) -> SavedJson:
    """What was chosen of the look stays on show, except where going back changes that."""
    before = (await run_in_threadpool(editor.saved)).config.look
    await run_in_threadpool(editor.go_back, body.seen, body.number)
    after = (await run_in_threadpool(editor.saved)).config.look
    unchanged = [key for key, value in after if value == getattr(before, key)]
    return await put_in_force(station, editor, keeping=unchanged)


@router.post("/pin")
def set_pin(station: TheStation, editor: Editor, body: NewPin, response: Response) -> SavedJson:
    """Every other browser is signed out."""
    editor.set_pin(body.pin)
    signed_in(response, station)
    return SavedJson()


@router.post("/try")
def try_service(editor: Editor, body: ServiceToTry) -> SavedJson:
    """With its section as it is typed, and before it is saved."""
    from station.discord.probe import try_webhook
    from station.sharing.probe import try_broker

    saved = editor.saved()
    config = editor.drafted(saved, saved.values | {body.service: body.values})[1]
    if body.service == "mqtt" and config.mqtt:
        try_broker(config.mqtt)
    elif body.service == "discord" and config.discord:
        try_webhook(config.discord)
    else:
        raise BadInput("Fill it in first.")
    return SavedJson()


@router.post("/try-output")
async def try_output(station: TheStation, body: OutputToTry) -> SavedJson:
    """Fire one at this station alone. It has to be saved, since only then is its pin held."""
    config = station.config
    named = config.outputs.root if config.outputs else {}
    parts = dict.fromkeys(named, "outputs") | ({"pulse": "pulse"} if config.pulse else {})
    if body.name not in parts:
        raise unknown("output", body.name, parts)
    for fault in station.loop.view.faults:
        if fault.part == parts[body.name]:
            raise Conflict(fault.message)
    station.services.get(OutputCalls).fire(body.name)
    return SavedJson()


@router.get("/welcome")
async def welcome(request: Request, station: TheStation, editor: Editor) -> WelcomeJson:
    """Whether to offer the first choices. Only the referee is ever offered them."""
    return WelcomeJson(
        is_referee(request)
        and await in_loop(station, lambda controller: is_new(controller.clerk.journal, editor.file))
    )


@router.post("/welcome")
async def skip_welcome(station: TheStation) -> WelcomeJson:
    await _mark_set_up(station)
    return WelcomeJson(new=False)


async def put_in_force(
    station: Station,
    editor: SettingsEditor,
    logo: bytes | None = None,
    keeping: Collection[str] = (),
) -> SavedJson:
    """Follows every change. The server finishes this reply before it stops."""
    try:
        await _mark_set_up(station)
        await look.follow_configuration(station, logo, keeping)
    finally:
        if editor.restart_due:
            station.restart_wanted.set()
    return SavedJson(editor.restart_due)


def _with_languages(setting: Setting, station: Station) -> Setting:
    if setting.name != "language":
        return setting
    return replace(setting, kind="one", options=[*codes(station.data / FOLDER)])


async def _mark_set_up(station: Station) -> None:
    await in_loop(station, lambda controller: mark_set_up(controller.clerk.journal))
