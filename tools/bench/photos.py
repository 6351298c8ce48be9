"""Peak memory in reading the largest pictures allowed, by the command and by a running station.

    python -m tools.bench.photos [KIND...]

The pictures show thirty small dice, which makes the reader search at its finest scale. Each
station gets four uploads at once, for a throw and then for a draw. The figure is the kernel's
high-water mark of resident memory for the whole process.
"""

import io
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from PIL import ExifTags, Image

from simulation.trays import picture
from station.vision.pictures import MOST_FRAME_PIXELS, MOST_HELD_SAMPLES, MOST_PIXELS
from station.web.guard import LARGEST_UPLOAD
from tools.bench.box import Box

TARGET_MB = 250
AT_ONCE = 4
DICE = 30
READ_AND_REPORT = """
import atexit
from station.cli.launch import launch
atexit.register(lambda: print(open("/proc/self/status").read()))
launch()
"""


class Kind(NamedTuple):
    pixels: float
    mode: str
    options: dict[str, Any]


JPEG = {"format": "JPEG", "quality": 90}
PROGRESSIVE = {**JPEG, "progressive": True}
KINDS = {
    "jpeg": Kind(MOST_PIXELS, "RGB", JPEG),
    "jpeg-largest-frame": Kind(4 * MOST_FRAME_PIXELS, "RGB", JPEG),
    "jpeg-444": Kind(MOST_PIXELS, "RGB", {**JPEG, "subsampling": 0}),
    "jpeg-cmyk": Kind(MOST_PIXELS, "CMYK", JPEG),
    "progressive": Kind(MOST_HELD_SAMPLES / 1.5, "RGB", PROGRESSIVE),
    "progressive-444": Kind(MOST_HELD_SAMPLES / 3, "RGB", {**PROGRESSIVE, "subsampling": 0}),
    "progressive-cmyk": Kind(MOST_HELD_SAMPLES / 4, "CMYK", PROGRESSIVE),
    "png": Kind(MOST_PIXELS, "RGBA", {"format": "PNG", "compress_level": 1}),
    "webp": Kind(MOST_PIXELS, "RGB", {"format": "WEBP", "method": 0}),
    "tiff": Kind(MOST_PIXELS, "RGB", {"format": "TIFF", "compression": "tiff_lzw"}),
}


def file_of(kind: Kind) -> bytes:
    """Stored on its side under an EXIF tag, and padded to the largest size of an upload."""
    bare, dice = picture(), picture("k1 w2 y3 k4 w5 y6 k6 w6 y1 k2")
    scene = np.vstack([np.hstack([bare, dice, bare])] * 3 + [np.hstack([bare] * 3)])
    width = int((kind.pixels * 4 / 3) ** 0.5)
    stored = Image.fromarray(scene[..., ::-1]).rotate(90, expand=True).convert(kind.mode)
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    stored.resize((width * 3 // 4, width)).save(file, exif=exif, **kind.options)
    return file.getvalue().ljust(LARGEST_UPLOAD, b"\0")


def peak_megabytes(status: str) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def by_command(path: Path) -> float:
    command = [sys.executable, "-c", READ_AND_REPORT, "read", str(path), "--json"]
    output = subprocess.check_output(command, text=True)
    if (seen := output.count('"face"')) != DICE:
        raise SystemExit(f"{seen} dice were read, of {DICE}")
    return peak_megabytes(output)


def by_station(box: Box, photo: bytes) -> float:
    def send(question: str) -> int:
        return box.web.post(f"/api/tray/photo?question={question}", content=photo).status_code

    for procedure, given in (("stress.roll", {"base": 5}), ("beads.test", {"skill": 3})):
        box.begin(procedure, **given)
        question = box.web.get("/api/state").json()["question"]["id"]
        with ThreadPoolExecutor(AT_ONCE) as phones:
            if (codes := set(phones.map(send, [question] * AT_ONCE))) != {200}:
                raise SystemExit(f"The station answered {codes}")
        box.web.post("/api/abandon", json={"question": question}).raise_for_status()
    return peak_megabytes(Path(f"/proc/{box._process.pid}/status").read_text())


def main() -> None:
    print(f"Peak MB: command, station, station with a camera. The target for JPEG is {TARGET_MB}")
    for name in sys.argv[1:] or KINDS:
        with TemporaryDirectory(dir="/var/tmp") as folder:
            photo, path = file_of(KINDS[name]), Path(folder, name)
            path.write_bytes(photo)
            peaks = [by_command(path)]
            for camera in (False, True):
                with Box(Path(folder, f"data-{camera}"), camera=camera) as box:
                    box.web_is_up()
                    while camera and box.web.get("/api/tray").json()["state"] != "empty":
                        time.sleep(0.5)
                    peaks.append(by_station(box, photo))
        figures = " ".join(f"{peak:5.0f}" for peak in peaks)
        print(f"{name:20} {KINDS[name].pixels / 1e6:4.1f} MP {figures}", flush=True)


if __name__ == "__main__":
    main()
