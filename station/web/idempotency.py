"""A POST that repeats an `Idempotency-Key` is answered as the first was, and not carried out again.

That makes a double tap, or a retry after a lost reply, harmless. A key belongs to its sender: the
referee, or one player's link. A refusal changes nothing, so it does not use its key up.
"""

import asyncio
import hashlib
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from station.app.station import Station
from station.errors import NotStored, ShuttingDown
from station.runtime.controller import Controller
from station.web.station_calls import in_loop
from station.web.view_json import ViewJson

LONGEST_KEY = 255
KEPT_SECONDS = 3600
MOST_KEYS = 1000
"""For each sender, so that nobody can push out another's."""
MOST_REPLY_BYTES = 2_000_000
"""For all replies together. A repeat whose reply has been dropped gets the public view."""
MOST_SAVED = 100
NOTE = "idempotency-keys"

Key = tuple[str, str]
"""Digests of the sender and of the header."""


class OnceOnly:
    """Middleware. It stands inside `Guard`, which says who the sender is."""

    def __init__(self, app: ASGIApp, station: Station) -> None:
        self._app, self._station = app, station
        self._used, self._replies = UsedKeys(), KeptReplies()
        self._running: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._loaded = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self._app(scope, receive, send)
        request = Request(scope)
        header, sender = request.headers.get("idempotency-key"), self._sender(request)
        if not header or not sender:
            return await self._app(scope, receive, send)
        if len(header) > LONGEST_KEY:
            message = f"An Idempotency-Key has at most {LONGEST_KEY} characters."
            return await JSONResponse({"error": message}, 422)(scope, receive, send)

        key = _digest(sender), _digest(header)
        async with self._running.setdefault(key, asyncio.Lock()):
            try:
                reply = await self._answer(key, scope, receive)
            except ShuttingDown as error:
                reply = JSONResponse({"error": str(error)}, 503)
        return await reply(scope, receive, send)

    def _sender(self, request: Request) -> str | None:
        """None for a stranger, who can only sign in, and must not be given another's cookie."""
        if player := request.state.player:
            return str(player.key(self._station.secret))
        return "referee" if request.state.referee else None

    async def _answer(self, key: Key, scope: Scope, receive: Receive) -> Response:
        if not self._loaded:
            for saved, at in await in_loop(self._station, _saved_keys):
                self._used.add(saved, at)
            self._loaded = True
        if key in self._used:
            return self._replies.get(key) or self._public_view()
        before = await in_loop(self._station, _place_in_play)
        reply = await self._carry_out(scope, receive)
        if reply.status_code < 400:
            self._used.add(key, time.time())
            self._replies.add(key, reply)
            with suppress(NotStored, ShuttingDown):  # The request has succeeded all the same.
                await in_loop(self._station, partial(_save, key, before))
        return reply

    async def _carry_out(self, scope: Scope, receive: Receive) -> Response:
        reply = Response()

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply.status_code, reply.raw_headers = message["status"], message["headers"]
            else:
                reply.body = b"".join([reply.body, message.get("body", b"")])

        await self._app(scope, receive, collect)
        return reply

    def _public_view(self) -> Response:
        view = ViewJson.of(self._station.loop.view)
        return Response(view.model_dump_json(), media_type="application/json")


class UsedKeys:
    """The keys of recent requests that succeeded."""

    def __init__(self) -> None:
        self._times: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def __contains__(self, key: Key) -> bool:
        sender, header = key
        return time.time() - self._times[sender].get(header, 0) < KEPT_SECONDS

    def add(self, key: Key, at: float) -> None:
        sender, header = key
        times = self._times[sender]
        times.pop(header, None)
        times[header] = at
        if len(times) > MOST_KEYS:
            del times[next(iter(times))]


class KeptReplies:
    """The latest replies, for as many as fit."""

    def __init__(self) -> None:
        self._replies: dict[Key, Response] = {}
        self._bytes = 0

    def get(self, key: Key) -> Response | None:
        return self._replies.get(key)

    def add(self, key: Key, reply: Response) -> None:
        self._drop(key)
        self._replies[key] = reply
        self._bytes += len(reply.body)
        while self._bytes > MOST_REPLY_BYTES or len(self._replies) > MOST_KEYS:
            self._drop(next(iter(self._replies)))

    def _drop(self, key: Key) -> None:
        if reply := self._replies.pop(key, None):
            self._bytes -= len(reply.body)


def _saved_keys(controller: Controller) -> list[tuple[Key, float]]:
    saved = controller.clerk.journal.note(NOTE) or ()
    return [((sender, header), at) for (sender, header), at in saved]


def _save(key: Key, before: object, controller: Controller) -> None:
    """Keep a key across a restart, if play has moved on since `before`.

    Walking through a menu, or sending a webcam's frames, thus writes nothing to the card.
    """
    if _place_in_play(controller) != before:
        keys = [*_saved_keys(controller), (key, time.time())]
        controller.clerk.journal.commit(notes={NOTE: keys[-MOST_SAVED:]})


def _place_in_play(controller: Controller) -> object:
    clerk = controller.clerk
    return clerk.journal.last_position(), [turn.question_id for turn in clerk.turns.values()]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
