"""A phone over a table: Chromium, whose camera shows real photographs, on the phone's own page.

Chromium's fake camera can only play a file in a loop. So `getUserMedia` is given the stream of a
canvas instead, on which a photograph can be changed at a known moment.
"""

import base64
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from station.vision import pictures
from station.vision.pictures import Frame

if TYPE_CHECKING:
    from playwright.sync_api import Browser

TWO_FIVES, FOUR_AND_SIX = "13_07_50", "13_08_32"
OTHER_THROWS = "13_07_45", "13_08_05", "13_08_23"
"""Photographs by their time of day. All show a red and a yellow die on the same table."""

CAMERA = """
const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
const pen = canvas.getContext("2d");
window.lens = { pictures: {}, showing: "", frozen: false };
function draw() {
  if (lens.frozen || !lens.pictures[lens.showing]) return;
  pen.drawImage(lens.pictures[lens.showing], 0, 0);
  pen.fillStyle = `hsl(0 0% ${100 * Math.random()}% / 5%)`;  // A sensor's noise.
  for (let speck = 0; speck < 20; speck++) pen.fillRect(1280 * Math.random(), 720 * Math.random(), 8, 8);
}
setInterval(draw, 1000 / 30);
if (navigator.mediaDevices) navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
"""  # noqa: E501
LOAD = """async ([name, encoded]) => {
  const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  lens.pictures[name] = await createImageBitmap(new Blob([bytes]));
}"""


def photograph(photos: Path, time: str) -> Frame:
    """The part that a camera over a tray would see, without the tripod's feet."""
    (path,) = (photos / "skovy").glob(f"*_{time}_Pro.jpg")
    return pictures.load(path)[90:810, 570:1850].copy()


def bare_table(photos: Path) -> Frame:
    """None was photographed, but no place is covered in most throws."""
    throws = [photograph(photos, time) for time in (TWO_FIVES, FOUR_AND_SIX, *OTHER_THROWS)]
    return pictures.as_frame(np.median(throws, axis=0))


class PhoneBrowser:
    """It has scanned the code at `url`. It will go past the certificate's warning when told to."""

    def __init__(self, browser: "Browser", url: str) -> None:
        self.context = browser.new_context(
            ignore_https_errors=True, viewport={"width": 390, "height": 800}
        )
        self.context.add_init_script(f"{{{CAMERA}}}")
        self.page = self.context.new_page()
        self.page.goto(url)

    def start_camera(self, **scenes: Frame) -> None:
        """The first of `scenes` is in view to begin with."""
        self.page.get_by_role("button", name="Go on to the warning").click()
        self.page.wait_for_url(lambda url: url.startswith("https:"), wait_until="domcontentloaded")
        for name, frame in scenes.items():
            self.page.evaluate(LOAD, [name, base64.b64encode(pictures.encode(frame)).decode()])
        self.show(next(iter(scenes)))

    def show(self, scene: str) -> None:
        self.page.evaluate("(name) => { lens.showing = name }", scene)

    def freeze(self, frozen: bool) -> None:
        """A phone whose screen locks may go on giving its last frame."""
        self.page.evaluate("(frozen) => { lens.frozen = frozen }", frozen)
