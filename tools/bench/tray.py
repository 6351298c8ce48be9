"""Time what the station does with each frame of a still tray, on one core.

    python -m tools.bench.tray

It is processor time, from the frame's arrival to the verdict, with an open question. Taking the
frame from the camera, which may mean decoding a JPEG, comes on top.
"""

import statistics
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from station.app.config import Config
from station.app.station import Station
from station.camera.service import camera_service
from station.vision.pictures import as_frame
from tools.vision.tables import five_dice

FRAMES = 1500
DIFFERENT_FRAMES = 30
"""More than fit in the processor's cache, as a camera's never do."""
TARGET_MS = 1


def watching(size: tuple[int, int]) -> list[float]:
    tray, random = cv2.resize(five_dice(0), size), np.random.default_rng(0)
    frames = [
        as_frame(cv2.add(tray, random.integers(0, 5, tray.shape, np.uint8)))
        for _ in range(DIFFERENT_FRAMES)
    ]
    with tempfile.TemporaryDirectory() as data, Station(Config(), Path(data)) as station:
        loop, times = station.loop, []
        camera = camera_service(loop.post)
        loop.post(
            lambda controller: controller.clerk.begin("stress.roll", {"base": 5}, referee=True)
        ).result()
        for number in range(FRAMES):
            began = time.thread_time()
            camera.watch(frames[number % DIFFERENT_FRAMES], number / 15, loop.view)
            times.append(1000 * (time.thread_time() - began))
        assert camera.state == "still"
    return times[DIFFERENT_FRAMES:]  # By then the tray has come to rest, and been read.


def main() -> None:
    cv2.setNumThreads(1)
    print(f"The target is under {TARGET_MS} ms a frame")
    for size in ((1280, 720), (1920, 1080)):
        times = watching(size)
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"{size[1]}p: median {median:.2f} ms, 99th percentile {slow:.2f} ms")


if __name__ == "__main__":
    main()
