"""The two kinds of camera. Each is opened, left to settle, locked, and then gives frames.

Any call here may hang for ever, so only the thread of a `Stream` makes them.
"""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass

import cv2

from rules.errors import BadInput
from station.camera.settings import PI_CAMERA, CameraSettings
from station.vision.pictures import Frame, as_frame

FRAME_RATE = 15
SETTLING_FRAMES = 25
QUEUED_FRAMES = 5
"""A changed setting shows only once the frames that were already on their way have passed."""
V4L2_MANUAL, V4L2_AUTOMATIC = 1, 3
EXPOSURES = 3, 650
"""In tenths of a millisecond, up to the length of one frame."""
TEMPERATURES = 2800, 6500
CLOSE_ENOUGH = 0.06
LOG_ERRORS_ONLY = 2


@dataclass(frozen=True)
class Camera:
    read: Callable[[], Frame]
    skip: Callable[[], object]
    """Let a frame go by, without the cost of decoding or copying it."""
    locked: bool
    """Whether it let its exposure and white balance be fixed."""


def opened(settings: CameraSettings, alive: Callable[[], None]) -> AbstractContextManager[Camera]:
    """`alive` is called for each frame that is used up in settling."""
    return (_pi_camera if settings.source == PI_CAMERA else _usb_camera)(settings, alive)


@contextmanager
def _usb_camera(settings: CameraSettings, alive: Callable[[], None]) -> Iterator[Camera]:
    # OpenCV would print two warnings a second for as long as the camera is absent.
    # Version 4.11, which Bookworm gets, keeps this function at its top level.
    getattr(cv2.utils, "logging", cv2).setLogLevel(LOG_ERRORS_ONLY)
    on_linux = sys.platform == "linux"
    capture = cv2.VideoCapture(settings.source, cv2.CAP_V4L2 if on_linux else cv2.CAP_ANY)

    def read() -> Frame:
        got, frame = capture.read()
        if not got:
            raise BadInput("The camera has stopped. Plug it in again.")
        alive()
        return as_frame(frame)

    try:
        if not capture.isOpened():
            raise BadInput(
                f"No camera at {settings.source}. Plug it in, and close any program that uses it."
            )
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
        capture.set(cv2.CAP_PROP_FPS, FRAME_RATE)
        yield Camera(read, capture.grab, on_linux and _lock(capture, read))
    finally:
        capture.release()


def _lock(capture: cv2.VideoCapture, read: Callable[[], Frame]) -> bool:
    """Fix what the automatic modes chose.

    Many cameras do not report their choice, and jump to an old setting when they are locked.
    So the setting that gives the same picture is searched for.
    """

    def after(frames: int) -> Frame:
        for _ in range(frames - 1):
            read()
        return read()

    capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTOMATIC)
    capture.set(cv2.CAP_PROP_AUTO_WB, 1)
    chosen = after(SETTLING_FRAMES)
    locked = True
    for mode, manual, setting, (low, high), measure in (
        (cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_MANUAL, cv2.CAP_PROP_EXPOSURE, EXPOSURES, _brightness),
        (cv2.CAP_PROP_AUTO_WB, 0, cv2.CAP_PROP_WB_TEMPERATURE, TEMPERATURES, _warmth),
    ):
        if not capture.set(mode, manual):
            locked = False
            continue
        value = 0
        for _ in range(9):
            excess = math.log(measure(after(QUEUED_FRAMES)) / measure(chosen))
            if abs(excess) < CLOSE_ENOUGH:
                break
            if value:
                low, high = (low, value) if excess > 0 else (value, high)
            value = round(math.sqrt(low * high))
            capture.set(setting, value)
    return locked


def _brightness(frame: Frame) -> float:
    return 1 + float(frame[::8, ::8].mean())


def _warmth(frame: Frame) -> float:
    return _brightness(frame[..., 2]) / _brightness(frame[..., 0])


@contextmanager
def _pi_camera(settings: CameraSettings, alive: Callable[[], None]) -> Iterator[Camera]:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise BadInput("picamera2 is missing. Install python3-picamera2 with apt.") from error
    if not Picamera2.global_camera_info():
        raise BadInput("No Pi camera was found. Switch off, and reseat its ribbon cable.")
    with closing(Picamera2()) as camera:
        # What picamera2 calls RGB888 is blue, green, red in memory, as OpenCV wants it.
        stream = {"size": (settings.width, settings.height), "format": "RGB888"}
        controls = {"FrameRate": FRAME_RATE}
        camera.configure(camera.create_video_configuration(main=stream, controls=controls))
        camera.start()
        for _ in range(SETTLING_FRAMES):
            chosen = camera.capture_metadata()
            alive()
        fixed = ("ExposureTime", "AnalogueGain", "ColourGains")
        camera.set_controls({name: chosen[name] for name in fixed if name in chosen})
        yield Camera(lambda: as_frame(camera.capture_array()), camera.capture_metadata, locked=True)
