"""Calls to a Discord webhook, and what each reply means. No error or log line has its address."""

import json
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import httpx

TIMEOUT = 10.0
LONGEST_WAIT = 3600.0
API = "/api/v10/"
"""A copied address names no version, and so gets one that has counted waits in milliseconds."""
USER_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) DiceStation"
"""Discord requires this form, naming the client's library. Its proxy may block any other."""
UNKNOWN_MESSAGE = 10008
PROXY_CODES = (None, 0, 40333)
"""A 403 with one of these comes from Discord's proxy, and passes. Any other is about a message."""
SUPPRESS_EMBEDS = 1 << 2
NOT_TAKEN = (502, 503, 521, 523, 525, 526)
"""The server errors that mean 'nobody has handled this, try again'."""

for _name in ("httpx", "httpcore"):  # Both log every address that they call.
    logging.getLogger(_name).setLevel(logging.WARNING)


@dataclass(frozen=True)
class Reply:
    verdict: Literal["done", "slow down", "not taken", "unsure", "refused", "gone"]
    """After 'unsure', a new message may have been posted or not. 'gone' is for good."""
    message: str = ""
    wait: float = 0.0
    """How long Discord wants to be left alone."""


class Webhook:
    def __init__(self, address: str) -> None:
        self._url = httpx.URL(re.sub(r"(?i)/api(/v[0-9]+)?/(?=webhooks/)", API, address.strip()))
        # On a kept connection that has gone stale, a failure would not say whether it was sent.
        once = httpx.Limits(max_keepalive_connections=0)
        self._client = httpx.Client(
            headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT, limits=once, trust_env=False
        )

    def close(self) -> None:
        self._client.close()

    def check(self) -> Reply:
        try:
            return _meaning(self._client.get(self._url))
        except httpx.HTTPError:
            return Reply("not taken")

    def post(self, text: str, sending: Callable[[], None]) -> Reply:
        """`sending` is called once Discord is on the line, before it can take the message."""
        body = {**_body(text), "flags": SUPPRESS_EMBEDS}
        return self._call("POST", self._url.copy_set_param("wait", "true"), body, sending)

    def edit(self, message: str, text: str) -> Reply:
        url = self._url.copy_with(path=f"{self._url.path.rstrip('/')}/messages/{message}")
        return self._call("PATCH", url, _body(text), lambda: None)

    def _call(self, method: str, url: httpx.URL, body: Any, sending: Callable[[], None]) -> Reply:
        data, sent = json.dumps(body).encode(), False

        def content() -> Iterator[bytes]:
            nonlocal sent
            sending()
            sent = True
            yield data

        headers = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        try:
            return _meaning(self._client.request(method, url, content=content(), headers=headers))
        except httpx.HTTPError:
            return Reply("unsure" if sent else "not taken")


def _body(text: str) -> dict[str, Any]:
    return {"content": text, "allowed_mentions": {"parse": []}}


def _meaning(response: httpx.Response) -> Reply:
    status, headers, said = response.status_code, response.headers, {}
    with suppress(ValueError, TypeError):
        said = dict(response.json())
    if status == 429:
        return Reply(
            "slow down", wait=_seconds(said.get("retry_after", headers.get("retry-after")))
        )
    spent = headers.get("x-ratelimit-remaining") == "0"
    wait = _seconds(headers.get("x-ratelimit-reset-after")) if spent else 0.0
    if response.is_success:
        id = str(said.get("id", ""))
        return Reply("done", id if id.isascii() and id.isdigit() else "", wait)
    if said.get("code") == UNKNOWN_MESSAGE:  # Someone has deleted it, so there is nothing to edit.
        return Reply("done", wait=wait)
    if status in (401, 404):
        return Reply("gone")
    if status == 403 and said.get("code") in PROXY_CODES:
        return Reply("not taken", wait=wait)
    if response.is_client_error:
        return Reply("refused", wait=wait)
    return Reply(
        "not taken" if status in NOT_TAKEN or response.is_redirect else "unsure", wait=wait
    )


def _seconds(given: Any) -> float:
    try:
        return min(LONGEST_WAIT, max(0.0, float(given)))
    except (TypeError, ValueError):
        return 1.0
