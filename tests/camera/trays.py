"""Cameras that show a drawn tray, and what a faultless reader would see in it."""

import threading
import time

import cv2
import numpy as np

from simulation.trays import NOISE, picture, pieces
from station.vision.pictures import encode
from station.vision.sighting import Sighting


def jpeg(layout="", **more):
    return encode(picture(layout, **more))


def as_drawn(question, layout, **more):
    """The sighting that a faultless reader would give."""
    return Sighting(question.describe(), pieces(layout), **more)


class Sensor:
    """What both kinds of camera share: a tray under some light, a lens, and an exposure."""

    def __init__(self, frame_seconds=0.004):
        self._frame_seconds = frame_seconds
        self.picture = picture()
        self.light = lambda: (1, 1, 1)
        """How much blue, green and red falls on the tray. Under 1 of each, it is `picture`."""
        self.frozen = False
        self.answering = threading.Event()
        self.answering.set()
        self.frames = self.opens = 0

    def grab(self):
        self.answering.wait()
        time.sleep(self._frame_seconds)

    def automatic_gain(self):
        return 1 / np.mean(self.light())

    def expose(self, gain, blur=0):
        self.frames += 1
        frame = cv2.transform(self.picture, gain * np.diag(self.light()))
        if blur:
            frame = cv2.blur(frame, (1 + 2 * round(blur),) * 2)
        noise = NOISE[0 if self.frozen else self.frames % 3]
        return cv2.add(frame, cv2.resize(noise, frame.shape[1::-1]))


class UsbCamera(Sensor):
    """Stands in for `cv2.VideoCapture` on V4L2. Like many, it jumps to an old exposure when locked.

    With `autofocus`, its lens either 'stays' when that is switched off, or 'jumps' likewise.
    """

    SHARPEST, MOST_FOCUS = 95, 250

    def __init__(self, frame_seconds=0.004, autofocus=None):
        super().__init__(frame_seconds)
        self.autofocus = autofocus
        self.plugged_in = True
        self.settings = {cv2.CAP_PROP_EXPOSURE: 40, cv2.CAP_PROP_FOCUS: 0}

    def __call__(self, source, backend):
        self.opens += 1
        return self

    def isOpened(self):
        return self.plugged_in

    def set(self, setting, value):
        if setting in (cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS) and not self.autofocus:
            return False
        if setting == cv2.CAP_PROP_FOCUS:
            value = min(round(value), self.MOST_FOCUS)
        self.settings[setting] = value
        return True

    def get(self, setting):
        return float(self.settings.get(setting, -1))

    def read(self):
        self.grab()
        manual = self.settings.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1
        gain = self.settings[cv2.CAP_PROP_EXPOSURE] / 150 if manual else self.automatic_gain()
        focusing = self.settings.get(cv2.CAP_PROP_AUTOFOCUS, 1)
        if focusing and self.autofocus == "stays":
            self.settings[cv2.CAP_PROP_FOCUS] = self.SHARPEST
        blur = 0 if focusing else abs(self.settings[cv2.CAP_PROP_FOCUS] - self.SHARPEST) / 12
        return self.plugged_in, self.expose(gain, blur)

    def release(self):
        pass


class PiCamera(Sensor):
    """Stands in for the class `Picamera2`, as its source has it in versions 0.3.31 and 0.3.38.

    `lacks` names the controls that the module is without. A lock outlasts `close`.
    """

    CONTROLS = "ExposureTime AnalogueGain AwbEnable ColourGains AfMode AfTrigger LensPosition"
    FIXED_FOCUS = "AfMode", "AfTrigger", "LensPosition"
    SCAN_FRAMES = 12

    def __init__(self, lacks=()):
        super().__init__()
        self.camera_controls = {name: () for name in self.CONTROLS.split() if name not in lacks}
        self.attached = [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a", "Num": 0}]
        self.controls = {}
        self.sharpest, self.sees_detail = 3.2, True
        self.lens, self.scans = 1.0, 0
        self._scan_left, self._af_state, self._started = 0, 0, False

    def __call__(self):
        self.opens += 1
        return self

    def global_camera_info(self):
        return self.attached

    def create_video_configuration(self, main, controls):
        return {"main": main, "controls": controls}

    def configure(self, camera_config):
        assert camera_config["main"]["format"] == "RGB888"

    def start(self):
        self._started = True

    def close(self):
        self._started = False

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls:
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls
        if controls.get("AwbEnable"):
            self.controls.pop("ColourGains", None)
        if self.controls.get("AfMode", 0) == 0:
            self.lens, self._af_state = controls.get("LensPosition", self.lens), 0
        elif controls.get("AfTrigger") == 0:
            self._scan_left, self._af_state = self.SCAN_FRAMES, 1
            self.scans += 1

    def capture_metadata(self):
        assert self._started, "the real one would wait for ever"
        self.grab()
        if self._af_state == 1:
            self._scan_left -= 1
            self.lens = self.sharpest * self.sees_detail + self._scan_left / 2
            if not self._scan_left:
                self._af_state = 2 if self.sees_detail else 3
        exposure = self.controls.get("ExposureTime") or round(9000 * self.automatic_gain())
        metadata = {"ExposureTime": exposure, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.5)}
        if "AfMode" in self.camera_controls:
            metadata |= {"AfState": self._af_state, "LensPosition": self.lens}
        return metadata

    def capture_array(self):
        metadata = self.capture_metadata()
        blur = 4 * abs(metadata.get("LensPosition", self.sharpest) - self.sharpest)
        return self.expose(metadata["ExposureTime"] / 9000, blur)
