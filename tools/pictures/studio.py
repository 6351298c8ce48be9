"""A real station on loopback, with a browser that is signed in to it."""

import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page

from station.app import network
from station.app.config import Config
from station.app.station import Station
from station.web.server import Server
from station.web.sign_in import referee_key

PHONE, LAPTOP = (380, 740), (1280, 800)
SETTLE_MS = 700
"""Long enough for a page to have fetched and drawn what it was last told of."""


@dataclass(frozen=True)
class Studio:
    station: Station
    web: httpx.Client
    page: Page

    def post(self, path: str, **body: object) -> Any:
        return self.web.post(f"/api/{path}", json=body).raise_for_status().json()

    def play(self, procedure: str, *answers: str, hidden: bool = False, **given: object) -> None:
        self.post("begin", procedure=procedure, given=given, hidden=hidden)
        self.answer(*answers, hidden=hidden)

    def answer(self, *answers: str, hidden: bool = False) -> None:
        for text in answers:
            roll = self.web.get("/api/console/now").json()["screen" if hidden else "table"]
            self.post("answer", question=roll["question"]["id"], text=text)

    def open(self, address: str, size: tuple[int, int]) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.goto(address)

    def tap(self, name: str) -> None:
        self.page.get_by_role("button", name=name).first.click()

    def shot(self, settle_ms: int = SETTLE_MS) -> Image.Image:
        self.page.wait_for_timeout(settle_ms)
        return Image.open(BytesIO(self.page.screenshot(omit_background=True)))


@contextmanager
def running(**config: object) -> Iterator[Station]:
    settings = Config.model_validate({"name": "medbay", "samples": True, **config})
    with tempfile.TemporaryDirectory() as data, Station(settings, Path(data)) as station:
        yield station


@contextmanager
def studio(browser: Browser, **config: object) -> Iterator[Studio]:
    with running(**config) as station:
        ready, listener = threading.Event(), network.listen(network.LOOPBACK, 0)
        url = f"http://{network.LOOPBACK}:{listener.getsockname()[1]}"
        server = Server(station, ready.set)
        serving = threading.Thread(target=server.run, args=([listener],), daemon=True)
        serving.start()
        ready.wait()
        pin = {"Authorization": f"Bearer {station.pin_guard.pin}"}
        with (
            httpx.Client(base_url=url, headers=pin, trust_env=False, timeout=30) as web,
            browser.new_context(base_url=url, reduced_motion="reduce") as context,
        ):
            page = context.new_page()
            page.goto(f"/sign-in?key={referee_key(station)}")
            yield Studio(station, web, page)
        server.should_exit = True
        serving.join()


def side_by_side(pictures: Sequence[Image.Image], across: int = 0, gap: int = 8) -> Image.Image:
    """Pictures of one size, in rows of `across`, or all in one row."""
    across = across or len(pictures)
    width, height = (side + gap for side in pictures[0].size)
    down = -(-len(pictures) // across)
    sheet = Image.new("RGB", (across * width - gap, down * height - gap), "grey")
    for at, picture in enumerate(pictures):
        sheet.paste(picture, (at % across * width, at // across * height))
    return sheet
