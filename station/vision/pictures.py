"""Picture files in, frames out.

A frame is upright, opaque and has three 8-bit channels, whatever the file held. A large picture
is halved or quartered, since the reader has no use for its detail and a Pi has no room for it.
A file's size is checked before it is read, and its pixel count before it is decoded.
"""

import ctypes
import io
import math
import platform
import warnings
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from rules.errors import BadInput

Frame = NDArray[np.uint8]
"""Rows, columns, then blue, green and red."""

MOST_BYTES = 50_000_000
MOST_PIXELS = 65_000_000
MOST_FRAME_PIXELS = 6_200_000
"""A phone's 24 megapixels are halved, and its 48 quartered."""
MOST_PROGRESSIVE_FRAME_PIXELS = 4_200_000
MOST_HELD_SAMPLES = 19_000_000
"""Of a progressive JPEG, at two bytes each. A pixel has 1.5 in 4:2:0, 3 in 4:4:4 and 4 in CMYK."""
SHORTEST_SIDE = 16
WEBCAM_PIXELS = 1920 * 1080
M_MMAP_THRESHOLD, LARGE_BLOCK = -3, 1_000_000
BAND_ROWS = 128
START_OF_SCAN = b"\xff\xda"
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftypmif1")
TOO_MANY_PIXELS = f"The picture has more than {MOST_PIXELS // 10**6} megapixels."


def load(path: Path) -> Frame:
    try:
        with path.open("rb") as file:
            return decode(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from error


def decode(data: bytes | IO[bytes]) -> Frame:
    file = io.BytesIO(data) if isinstance(data, bytes) else data
    if file.seek(0, io.SEEK_END) > MOST_BYTES:
        raise BadInput(f"The file is larger than {MOST_BYTES // 10**6} MB.")
    try:
        # Pillow warns of odd metadata, and of sizes that are refused below anyway.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(file, formats=_formats(file))
            if picture.width * picture.height > MOST_PIXELS:
                raise BadInput(TOO_MANY_PIXELS)
            if min(picture.size) < SHORTEST_SIDE:
                raise BadInput(f"The picture is under {SHORTEST_SIDE} pixels across.")
            if picture.width * picture.height > WEBCAM_PIXELS:
                _give_back_large_blocks()
            if isinstance(picture, JpegImageFile):
                _draft(picture, file)
            ImageOps.exif_transpose(picture, in_place=True)
            return _frame(picture)
    except Image.DecompressionBombError as error:
        raise BadInput(TOO_MANY_PIXELS) from error
    except UnidentifiedImageError as error:
        raise BadInput("The file is not a JPEG, PNG, WebP, BMP, TIFF or GIF picture.") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise BadInput("The picture is damaged or cut short.") from error


def encode(frame: Frame, suffix: str = ".jpg") -> bytes:
    return cv2.imencode(suffix, frame)[1].tobytes()


def as_frame(pixels: object) -> Frame:
    """Give one of OpenCV's loosely typed results its real type, without a copy."""
    return np.asarray(pixels, np.uint8)


def _formats(file: IO[bytes]) -> tuple[str, ...]:
    """HEIC's decoder is an extra, because its wheels bundle a codec that is under the GPL."""
    file.seek(4)
    if file.read(8) not in HEIC_BRANDS:
        return FORMATS
    try:
        import pillow_heif
    except ImportError as error:
        raise BadInput(
            "This is a HEIC picture. Save it as a JPEG, or install the extra that reads HEIC: "
            "pip install 'dice-station[heic]'"
        ) from error
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return ("HEIF",)


def _give_back_large_blocks() -> None:
    """Left to itself, glibc keeps the memory of freed pictures, and does so for each thread."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)
        libc.malloc_trim(0)


def _shrink(picture: Image.Image, most_pixels: int) -> int:
    """What to divide its sides by. libjpeg can do so as it decodes, if that is a power of two."""
    pixels = picture.width * picture.height
    return next(by for by in (1, 2, 4) if pixels <= most_pixels * by * by)


def _draft(jpeg: JpegImageFile, file: IO[bytes]) -> None:
    """Have libjpeg shrink it. One of several scans is held whole meanwhile, so it gets less."""
    # Pillow has read to the end of the first scan's header, whose length tells its channels.
    file.seek(-(8 + 2 * jpeg.layers), io.SEEK_CUR)
    if file.read(2) == START_OF_SCAN and not jpeg.info.get("progressive"):
        shrink = _shrink(jpeg, MOST_FRAME_PIXELS)
    else:
        _check_room(jpeg)
        shrink = _shrink(jpeg, MOST_PROGRESSIVE_FRAME_PIXELS)
    jpeg.draft(None, (jpeg.width // shrink, jpeg.height // shrink))


def _check_room(jpeg: JpegImageFile) -> None:
    blocks = [max(1, across * down) for _, across, down, _ in jpeg.layer] or [1]
    most = MOST_HELD_SAMPLES * max(blocks) // sum(blocks)
    if jpeg.width * jpeg.height > most:
        raise BadInput(
            f"A progressive JPEG of this kind may have {most // 10**6} megapixels at most. "
            "Save it smaller, or as an ordinary (baseline) JPEG."
        )


def _frame(picture: Image.Image) -> Frame:
    """Converted band by band, since each step would otherwise copy the whole picture."""
    shrink, (width, height) = _shrink(picture, MOST_FRAME_PIXELS), picture.size
    frame = np.empty((math.ceil(height / shrink), math.ceil(width / shrink), 3), np.uint8)
    for top in range(0, height, BAND_ROWS):
        band = picture.crop((0, top, width, min(height, top + BAND_ROWS)))
        pixels = np.asarray(_opaque(band).reduce(shrink))
        frame[top // shrink :][: len(pixels)] = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return frame


def _opaque(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        ground = Image.new("RGBA", picture.size, (128, 128, 128))
        picture = Image.alpha_composite(ground, picture.convert("RGBA"))
    return picture.convert("RGB")
