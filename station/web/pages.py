"""The pages' addresses, and the files that they load."""

import mimetypes
from collections.abc import Callable
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

STATIC = Path(__file__).parent / "static"
FONTS = Path(__file__).parent.parent / "screens" / "fonts"
PAGES = {
    "/": "play",
    "/box": "box",
    "/console": "console",
    "/player": "player",
    "/camera": "camera",
    "/phone": "phone",
    "/afterwards": "afterwards",
    "/roster": "roster",
    "/jobs": "jobs",
    "/print": "print",
    "/event": "event",
    "/settings": "settings",
    "/tv": "tv",
    "/overlay": "overlay",
}
"""Pages are empty shells, open to all. What they show comes from routes that ask who wants it."""
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
"""Windows takes these from its registry, where any program may have left a wrong one."""


def add_pages(app: FastAPI) -> None:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/fonts", StaticFiles(directory=FONTS))
    for path, name in PAGES.items():
        app.get(path, include_in_schema=False)(_page(name))


def _page(name: str) -> Callable[[], FileResponse]:
    return lambda: FileResponse(STATIC / name / "index.html")
