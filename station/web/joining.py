"""A second box joins an event: the first gives out a code, and the second fetches its settings."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import AddressValueError, IPv4Address
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Response
from fastapi.concurrency import run_in_threadpool

from station.app.network import LOOPBACK
from station.app.settings.form import Difference
from station.app.settings.join_code import JoinCode, JoinInvitation
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body
from station.web.settings import Editor, SavedJson, put_in_force

router = APIRouter(prefix="/api/settings")


class Inviting(Body):
    open: bool


class Join(Body):
    code: str
    name: str
    seen: str


@dataclass(frozen=True)
class InvitationJson:
    code: str | None
    problem: str | None
    """Why only a station on this same computer could use a code."""


@dataclass(frozen=True)
class JoinPreviewJson:
    station: str
    changes: list[Difference]
    files_taken: list[str]
    files_removed: list[str]
    python_missing: list[str]


@router.get("/invitation", dependencies=[RefereeOnly])
async def invitation(station: TheStation) -> InvitationJson:
    code = station.services.get(JoinInvitation).code
    return InvitationJson(str(code) if code else None, station.network.problem())


@router.post("/invitation")
async def invite(station: TheStation, body: Inviting) -> InvitationJson:
    if body.open:
        try:
            host = IPv4Address(station.network.host_for_phones() or station.network.host)
        except AddressValueError:  # A code has no room for a name, or for an IPv6 address.
            host = IPv4Address(LOOPBACK)
        host = IPv4Address(LOOPBACK) if host.is_unspecified else host
        station.services.get(JoinInvitation).open_at(host, station.network.port)
    else:
        station.services.get(JoinInvitation).withdraw()
    return await invitation(station)


@router.get("/event-copy")
def copy_for_another_box(
    station: TheStation, editor: Editor, join_code: Annotated[str, Header()] = ""
) -> Response:
    """Only the code opens this, and not the PIN: it is for a box, and never for a page."""
    from station.app.settings.joining import event_copy

    if not station.services.get(JoinInvitation).admits(join_code):
        raise HTTPException(403, "This takes a code from the settings page.")
    config, logo = editor.saved().config, station.look.chosen_logo
    if config.look.logo and not logo:
        with suppress(OSError):
            logo = b64encode(config.look.logo.read_bytes()).decode()
    look = config.look.model_copy(update=station.look.chosen)
    copy = event_copy(
        config.model_copy(update={"look": look}), editor.game_files, logo, station.data
    )
    return Response(copy.model_dump_json(), media_type="application/json")


@router.post("/join/preview")
def preview(station: TheStation, editor: Editor, body: Join) -> JoinPreviewJson:
    from station.app.settings.joining import Joining

    joining = Joining(editor, station.data, JoinCode.read(body.code), body.name)
    plan = joining.plan(editor.saved())
    return JoinPreviewJson(
        station=joining.copy.station,
        changes=plan.settings,
        files_taken=[file.name for file in plan.files if file.content is not None],
        files_removed=[file.name for file in plan.files if file.content is None],
        python_missing=plan.missing,
    )


@router.post("/join")
async def join(station: TheStation, editor: Editor, body: Join) -> SavedJson:
    from station.app.settings.joining import Joining

    code = JoinCode.read(body.code)
    joining = await run_in_threadpool(Joining, editor, station.data, code, body.name)
    await run_in_threadpool(joining.carry_out, body.seen)
    return await put_in_force(station, editor, joining.copy.logo)
