"""The referee's own games and tables: listing, checking, saving and removing their files."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from rules.library import SHIPPED_FOLDER
from station.app.game_files import GameFile, GameFiles, game_files_of
from station.app.game_preview import ChangePreview
from station.web.access import RefereeOnly, TheStation
from station.web.bodies import Body

router = APIRouter(prefix="/api/console/files", dependencies=[RefereeOnly])


async def _files(station: TheStation) -> GameFiles:
    return game_files_of(station)


async def _content(request: Request) -> bytes:
    return await request.body()


Files = Annotated[GameFiles, Depends(_files)]
Content = Annotated[bytes, Depends(_content)]


class RemoveFile(Body):
    name: str
    seen: str


@dataclass(frozen=True)
class FileJson:
    name: str
    text: str = ""


@dataclass(frozen=True)
class ChangePreviewJson:
    name: str
    """The file that would change."""
    seen: str
    """Which version of it would go, or "" if it is new. Send this back to go ahead."""
    faults: list[str]
    remarks: list[str]
    gone: list[str]
    new: list[str]


@router.get("")
def listed(files: Files) -> list[GameFile]:
    return files.listed()


@router.get("/text")
def text(files: Files, name: str, earlier: bool = False) -> FileJson:
    return FileJson(name, files.text(name, earlier=earlier))


@router.get("/examples")
def examples() -> list[FileJson]:
    """The shipped games of formulas. Each begins with a comment that says what it is."""
    paths = sorted((SHIPPED_FOLDER / "examples").glob("*.yaml"))
    return [FileJson(path.name, path.read_text(encoding="utf-8")) for path in paths]


@router.post("/check")
def check(files: Files, content: Content, name: str) -> ChangePreviewJson:
    return _as_json(files, name, files.preview(files.saving(name, content)))


@router.post("/save")
def save(files: Files, content: Content, name: str, seen: str = "") -> FileJson:
    return FileJson(files.make(files.saving(name, content), seen).name)


@router.get("/removal")
def preview_removal(files: Files, name: str) -> ChangePreviewJson:
    return _as_json(files, name, files.preview(files.removing(name)))


@router.post("/remove")
def remove(files: Files, body: RemoveFile) -> FileJson:
    return FileJson(files.make(files.removing(body.name), body.seen).name)


def _as_json(files: GameFiles, name: str, preview: ChangePreview) -> ChangePreviewJson:
    name, seen = (
        (preview.change.name, files.version(preview.change.name)) if preview.change else (name, "")
    )
    return ChangePreviewJson(name, seen, preview.faults, preview.remarks, preview.gone, preview.new)
