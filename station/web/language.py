"""The station's language: the words that pages make themselves, and the organiser's own file."""

import json

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

from rules.errors import BadInput
from station.disk import write_whole
from station.errors import storing
from station.language.files import FOLDER, TEMPLATE, checked_name, codes, file_in_use
from station.web.access import TheStation

router = APIRouter()


@router.get("/language.js", include_in_schema=False)
async def lines(station: TheStation) -> Response:
    """A script, so that a page has its words before it draws anything."""
    script = f"window.stationLanguage = {json.dumps(vars(station.language))};"
    return Response(script, media_type="text/javascript")


@router.get("/language.po", include_in_schema=False)
def download(station: TheStation, blank: bool = False) -> Response:
    code = station.config.language
    path = TEMPLATE if blank else file_in_use(code, station.data / FOLDER)
    return FileResponse(path, media_type="text/plain", filename=f"{'xx' if blank else code}.po")


@router.post("/api/language")
async def upload(request: Request, station: TheStation, name: str) -> list[str]:
    """The body is a gettext file, and `name` is such as `nl.po`. Gives the languages on offer."""
    content, folder = await request.body(), station.data / FOLDER
    if not content.strip():
        raise BadInput("That file is empty.")
    path = folder / await run_in_threadpool(checked_name, name, content)
    with storing(path.name):
        await run_in_threadpool(write_whole, path, content)
    return codes(folder)
