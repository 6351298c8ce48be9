"""The camera as a device. One thread takes frames, and another watches the tray in the newest.

A camera that is absent, silent or repeating itself is a fault, and is opened afresh. Nothing that
lay in the tray meanwhile is counted. It is also opened afresh when the lamp comes or goes, so that
its exposure is always locked under the light that it reads in.
"""

import threading
import time
from contextlib import closing

from rules.errors import BadInput
from station.camera import sources
from station.camera.service import camera_service
from station.camera.settings import CameraSettings
from station.runtime.lamp import Lamp
from station.runtime.link import Link
from station.vision.pictures import Frame

OPENING_SECONDS = 10.0
STALLED_SECONDS = 2.0
FROZEN_SECONDS = 3.0
"""A working sensor is noisy, so it never sends the very same picture for this long."""
MOST_STREAMS = 4
"""A hung call cannot be cancelled, so its thread is left behind. This many may be."""
SKIPPED_AT_REST = 2
"""With nothing asked and nothing moving, this many frames go by for each that is looked at."""
THREAD_NAME = "camera frames"


def run(link: Link, settings: CameraSettings) -> None:
    lamp = link.services.get(Lamp)
    lamp.wanted = True
    camera = camera_service(link.post)
    camera.configure(settings)
    light = lamp.changes
    last_sample, changed_at, has_changed = b"", time.monotonic(), False
    with closing(Stream(settings)) as stream:
        while link.running() and lamp.changes == light and not camera.readjust.is_set():
            frame = stream.newest()
            if frame is None:
                continue
            now, sample = time.monotonic(), frame[::16, ::16].tobytes()
            if sample != last_sample:
                last_sample, changed_at, has_changed = sample, now, bool(last_sample)
            elif now - changed_at > FROZEN_SECONDS:
                raise BadInput("The picture is frozen. Uncover the lens, or plug it in again.")
            if has_changed:
                link.working()
            camera.locked = stream.locked
            camera.watch(frame, now, link.view)
            stream.dozing = not link.view.roll.question and camera.state != "moving"


class Stream:
    """A camera's frames. Those that nobody took in time are dropped."""

    def __init__(self, settings: CameraSettings) -> None:
        if sum(thread.name == THREAD_NAME for thread in threading.enumerate()) >= MOST_STREAMS:
            raise BadInput("The camera keeps hanging. Check its cable, and restart the station.")
        self.locked = self.dozing = False
        self._arrived = threading.Condition()
        self._frame: Frame | None = None
        self._error: Exception | None = None
        self._closed = False
        self._deadline = time.monotonic() + OPENING_SECONDS
        self._thread = threading.Thread(target=self._take, args=(settings,), name=THREAD_NAME)
        self._thread.daemon = True
        self._thread.start()

    def newest(self) -> Frame | None:
        """A frame not given before, or None if none comes soon."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._frame is not None or self._error, 0.2)
            frame, self._frame = self._frame, None
        if self._error:
            raise self._error
        if time.monotonic() > self._deadline:
            raise BadInput("The camera sends no pictures. Unplug it, and plug it in again.")
        return frame

    def close(self) -> None:
        self._closed = True
        self._thread.join(0.5)

    def _alive(self) -> None:
        if self._closed:
            raise InterruptedError
        self._deadline = time.monotonic() + STALLED_SECONDS

    def _take(self, settings: CameraSettings) -> None:
        try:
            with sources.opened(settings, self._alive) as camera:
                self.locked = camera.locked
                while True:
                    for _ in range(SKIPPED_AT_REST):
                        if self.dozing:
                            camera.skip()
                    frame = camera.read()
                    self._alive()
                    with self._arrived:
                        self._frame = frame
                        self._arrived.notify()
        except Exception as error:
            with self._arrived:
                self._error = error
                self._arrived.notify()
