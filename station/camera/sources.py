"""The two kinds of camera. Each is opened, left to settle, focused, locked, and then gives frames.

Any call here may hang for ever, so only the thread of a `Stream` makes them.
"""

import logging
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2

from rules.errors import BadInput
from station.camera.preview import sharpness
from station.camera.settings import PI_CAMERA, CameraSettings
from station.vision.pictures import Frame, as_frame
from station.vision.reading import WHOLE_PICTURE

FRAME_RATE = 15
SETTLING_FRAMES = 25
QUEUED_FRAMES = 5
"""A changed setting shows only once the frames that were already on their way have passed."""

V4L2_AUTO, V4L2_MANUAL, V4L2_APERTURE_PRIORITY = 0, 1, 3
"""Modes of exposure. The last is the automatic mode of most webcams."""
EXPOSURES = 3, 650
"""In tenths of a millisecond, up to the length of one frame."""
TEMPERATURES = 2800, 6500
CLOSE_ENOUGH = 0.06
FOCUSING_FRAMES = 45
SHARP_ENOUGH = 0.85
FOCUS_ROUNDS, FOCUS_STEPS = 3, 6
LOG_ERRORS_ONLY = 2

Controls = dict[str, Any]
PI_AUTOMATIC = {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True}
"""These undo any lock that libcamera has kept from an earlier opening."""
PI_LOCKED = "ExposureTime", "AnalogueGain", "ColourGains"
AF_MANUAL, AF_AUTO, AF_START, AF_FOCUSED, AF_FAILED = 0, 1, 0, 2, 3
"""libcamera's numbers for two values of AfMode, one of AfTrigger, and two of AfState."""
MOST_SCANNING_FRAMES = 10 * FRAME_RATE
USUAL_METRES = 0.19
"""From the lens to the dice in the printed tray. A bare tray may show too little to focus on."""

log = logging.getLogger(__name__)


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
        yield Camera(read, capture.grab, on_linux and _lock(capture, partial(_after, read)))
    finally:
        capture.release()


def _after(read: Callable[[], Frame], frames: int) -> Frame:
    for _ in range(frames - 1):
        read()
    return read()


def _lock(capture: cv2.VideoCapture, after: Callable[[int], Frame]) -> bool:
    """Fix what the automatic modes chose.

    Many cameras do not report their choice, and jump to an old setting when they are locked.
    So the setting that gives the same picture is searched for.
    """
    if not capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_APERTURE_PRIORITY):
        capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, V4L2_AUTO)
    capture.set(cv2.CAP_PROP_AUTO_WB, 1)
    if capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
        _hold_focus(capture, after)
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


def _hold_focus(capture: cv2.VideoCapture, after: Callable[[int], Frame]) -> None:
    """Let autofocus find the tray, then switch it off, since it hunts whenever a hand passes."""

    def move_to(position: float) -> float:
        """The driver clamps a position to the lens's range, which OpenCV does not tell."""
        capture.set(cv2.CAP_PROP_FOCUS, position)
        return capture.get(cv2.CAP_PROP_FOCUS)

    def sharpness_at(position: float) -> int:
        move_to(position)
        return sharpness(after(QUEUED_FRAMES), WHOLE_PICTURE)

    focused = sharpness(after(FOCUSING_FRAMES), WHOLE_PICTURE)
    capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
    if sharpness(after(2 * QUEUED_FRAMES), WHOLE_PICTURE) >= SHARP_ENOUGH * focused:
        return
    low, high = move_to(0), move_to(0xFFFF)
    for _ in range(FOCUS_ROUNDS):
        step = (high - low) / FOCUS_STEPS
        best = max((low + step * n for n in range(FOCUS_STEPS + 1)), key=sharpness_at)
        low, high = max(low, best - step), min(high, best + step)
    move_to(best)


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
    # picamera2 lists USB cameras too, after those on a ribbon.
    if all("/usb" in found["Id"] for found in Picamera2.global_camera_info()):
        raise BadInput("No Pi camera was found. Switch off, and reseat its ribbon cable.")
    with closing(Picamera2()) as camera:

        def metadata() -> Controls:
            reported: Controls = camera.capture_metadata()
            alive()
            return reported

        def apply(controls: Controls) -> None:
            """picamera2 raises for a control that the module lacks, as colour on a mono one."""
            offered = camera.camera_controls
            camera.set_controls({name: controls[name] for name in controls if name in offered})

        # What picamera2 calls RGB888 is blue, green, red in memory, as OpenCV wants it.
        stream = {"size": (settings.width, settings.height), "format": "RGB888"}
        controls = {"FrameRate": FRAME_RATE}
        camera.configure(camera.create_video_configuration(main=stream, controls=controls))
        camera.start()
        apply(PI_AUTOMATIC)
        for _ in range(SETTLING_FRAMES):
            metadata()
        if "AfMode" in camera.camera_controls:
            apply({"AfMode": AF_AUTO, "AfTrigger": AF_START})
            apply({"AfMode": AF_MANUAL, "LensPosition": _lens_position(metadata)})
        chosen = metadata()
        apply({name: chosen[name] for name in PI_LOCKED if name in chosen})
        yield Camera(lambda: as_frame(camera.capture_array()), camera.capture_metadata, locked=True)


def _lens_position(metadata: Callable[[], Controls]) -> float:
    """Where the scan that has been triggered ends, in dioptres.

    picamera2's `autofocus_cycle` is silent while it waits, which would be taken for a hang.
    """
    for _ in range(MOST_SCANNING_FRAMES):
        reported = metadata()
        if reported.get("AfState") == AF_FOCUSED:
            return float(reported["LensPosition"])
        if reported.get("AfState") == AF_FAILED:
            break
    log.warning("The camera found nothing to focus on. Lay dice in the tray, and adjust it.")
    return 1 / USUAL_METRES
