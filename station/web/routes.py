"""The modules that hold the routes, each imported when it is first needed.

Building every route takes a third of the time to the first page and 8 MB, and many a station is
never asked for most of them.
"""

import asyncio
from importlib import import_module

from fastapi import APIRouter, FastAPI
from starlette.types import Receive, Scope, Send

MODULES = (
    # What every page needs, and then what players and the referee need in play.
    "play", "sign_in", "look", "language", "play_page", "displays", "player", "favourites",
    "formulas", "tray", "photo_answers", "phone", "console", "party", "log", "overruling", "sheets",
    # Setting up, and afterwards.
    "tabletop", "foundry", "network", "settings", "joining", "wifi", "lessons", "pixels",
    "game_files", "roster", "jobs", "importing", "runs", "event", "downloads", "fairness",
    "description",
)  # fmt: skip
"""In the order that they are tried, after any that the path names. No two may share a path."""


def router_of(module: str) -> APIRouter:
    router: APIRouter = import_module(f"station.web.{module}").router
    return router


def add_routes(app: FastAPI) -> None:
    """A request that matches no route yet brings in the next module, and is tried again."""
    waiting, turn, not_found = list(MODULES), asyncio.Lock(), app.router.default

    async def try_more(scope: Scope, receive: Receive, send: Send) -> None:
        if not waiting:
            return await not_found(scope, receive, send)
        async with turn:
            if waiting:
                named = (module for module in waiting if module in scope["path"].split("/"))
                module = next(named, waiting[0])
                app.include_router(await asyncio.to_thread(router_of, module))
                waiting.remove(module)
        return await app.router.app(scope, receive, send)

    app.router.default = try_more
