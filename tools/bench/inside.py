"""`dicestation run` on a simulated Pi, taking orders from a benchmark.

Orders come as lines on standard input. Each picture that reaches the LED matrix's wire is reported
on standard output, with the time on the clock that every process shares.
"""

import os
import sys
import threading
import time
from collections import deque
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from simulation.lit import Max7219Chain
from simulation.pi import SimulatedPi
from station.app.config import load_config
from station.cli.launch import launch
from station.devices import matrix
from station.view.model import View

LAST_ROW = 8
THROW = "k6 k2 k3 k4 k5"


class Webcam:
    """Stands in for `cv2.VideoCapture`: 720p JPEGs at 15 a second, decoded as OpenCV would."""

    def __init__(self) -> None:
        import cv2

        from simulation.trays import NOISE, picture

        def jpegs(layout: str) -> list[Any]:
            frames = (cv2.resize(cv2.add(picture(layout), noise), (1280, 720)) for noise in NOISE)
            return [
                cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 80])[1] for frame in frames
            ]

        self._decode = partial(cv2.imdecode, flags=cv2.IMREAD_COLOR)
        self._scenes, self.scene = {"empty": jpegs(""), "dice": jpegs(THROW)}, "empty"
        self._frames = 0

    def __call__(self, *_: object) -> "Webcam":
        return self

    isOpened = set = release = staticmethod(lambda *_: True)

    def grab(self) -> bool:
        time.sleep(1 / 15 - time.monotonic() % (1 / 15))
        self._taken = self._scenes[self.scene]
        return True

    def retrieve(self) -> tuple[bool, Any]:
        self._frames += 1
        return True, self._decode(self._taken[self._frames % 3])

    def read(self) -> tuple[bool, Any]:
        self.grab()
        return self.retrieve()


def report_pictures(stack: ExitStack) -> None:
    drawn: list[View] = []
    draw = vars(matrix)["draw"]

    def noting(view: View, *how: object) -> Any:
        drawn[:] = [view]
        return draw(view, *how)

    def receive(_chain: object, data: bytes) -> None:
        if data[0] == LAST_ROW and drawn:
            view = drawn[0]
            state = "asking" if view.roll.question else "idle"
            os.write(1, f"led {time.monotonic()} {view.presses} {state}\n".encode())

    stack.enter_context(patch.object(matrix, "draw", noting))
    stack.enter_context(patch.object(Max7219Chain, "receive", receive))


def keep_no_history(pi: Any) -> None:
    """For tests' sake the simulation notes every byte and edge, which would look like a leak."""
    pi.eink.commands, pi.eink.refreshes = deque(maxlen=1), deque(maxlen=1)
    for number in range(2, 28):
        pi.pin(number).levels = deque(maxlen=1)


def obey(pi: Any, webcam: Webcam | None) -> None:
    for line in sys.stdin:
        order, *words = line.split()
        if order == "hold":
            pi.down = frozenset(words)
        elif webcam:
            webcam.scene = order


def main() -> None:
    config, data, port = sys.argv[1:]
    settings = load_config(Path(config))
    webcam = Webcam() if settings.camera else None
    with ExitStack() as stack:
        report_pictures(stack)
        pi = stack.enter_context(SimulatedPi(settings))
        keep_no_history(pi)
        if webcam:
            stack.enter_context(patch("cv2.VideoCapture", webcam))
        threading.Thread(target=obey, args=(pi, webcam), daemon=True).start()
        sys.argv[1:] = ["run", "--config", config, "--data", data, "--port", port]
        launch()
