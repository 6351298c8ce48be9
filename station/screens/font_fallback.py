"""Finding a font for each stretch of a text, among ours and then among the system's."""

import re
import subprocess
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont, features

FONTS = Path(__file__).parent / "fonts"
LAPTOP_FONTS = {
    "win32": ("msyh.ttc", "malgun.ttf", "Nirmala.ttf", "Nirmala.ttc", "LeelawUI.ttf"),
    "darwin": ("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc"),
}
"""Windows and macOS have no fontconfig to ask. They come with these, for the scripts of Asia."""
NEVER_A_LETTER = "\uffff"
"""Every font draws its box for this."""
_SHAPED = re.compile(r"[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc]")
"""Hebrew, Arabic, and the scripts of India and South-East Asia, whose letters change each other."""


class Face(NamedTuple):
    path: Path
    number: int = 0
    """Its place in a file that holds several."""
    shaped: bool = False
    """Whether letters are joined and reordered, as Arabic and Hindi need."""

    def at(self, size: int) -> ImageFont.FreeTypeFont:
        return _loaded(self, size)


def stretches(text: str, usual: Face) -> list[tuple[str, Face]]:
    """The text in pieces of one font each. A letter that no font has is left to the usual one."""
    if text.isascii():
        return [(text, usual)]
    pieces = groupby(zip(text, _faces(text, usual), strict=True), key=lambda pair: pair[1])
    return [("".join(letter for letter, _ in pairs), face) for face, pairs in pieces]


def is_legible(text: str) -> bool:
    """Whether a screen can draw it, with no box and no letter out of order."""
    usual = Face(FONTS / "DejaVuSans.ttf")
    return text.isascii() or all(_is_filler(c) or _face_for(c, usual) for c in text)


def _faces(text: str, usual: Face) -> Iterator[Face]:
    face = usual
    for letter, following in zip_longest(text, text[1:], fillvalue=" "):
        if letter == " ":
            # Between two words that run from right to left, it keeps them in one piece.
            face = face if face == _face_for(following, usual) else usual
        elif not (_is_filler(letter) or (face.shaped and _is_mark(letter))):
            face = _face_for(letter, usual) or usual
        yield face


def _is_filler(letter: str) -> bool:
    return letter == " " or unicodedata.category(letter) == "Cf"


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")


@lru_cache(maxsize=8192)
def _face_for(letter: str, usual: Face) -> Face | None:
    shaped = bool(_SHAPED.match(letter))
    if shaped and not features.check("raqm"):
        return None
    for face in usual, Face(FONTS / "DejaVuSans.ttf"):
        if _has(face, letter):
            return face._replace(shaped=shaped)
    for face, edges in _system_faces():
        if bisect_right(edges, ord(letter)) % 2:
            return face._replace(shaped=shaped)
    for face in _laptop_faces():
        if _has(face, letter):
            return face._replace(shaped=shaped)
    return None


def _has(face: Face, letter: str) -> bool:
    drawn, box = (face.at(20).getmask(each) for each in (letter, NEVER_A_LETTER))
    return (drawn.size, bytes(drawn)) != (box.size, bytes(box))


@cache
def _laptop_faces() -> list[Face]:
    faces = []
    for name in LAPTOP_FONTS.get(sys.platform, ()):
        with suppress(OSError):  # Pillow looks for a bare name in the system's font folders.
            faces.append(Face(Path(str(ImageFont.truetype(name).path))))
    return faces


@cache
def _system_faces() -> list[tuple[Face, list[int]]]:
    """As fontconfig ranks them, each with where its runs of letters start and stop."""
    each = "%{scalable}\t%{color}\t%{file}\t%{index}\t%{charset}\n"
    try:
        command = ["fc-match", "--sort", "--format", each, "sans-serif"]
        listing = subprocess.run(
            command, capture_output=True, encoding="utf-8", timeout=10, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return []
    faces = []
    for line in listing.stdout.splitlines():
        scalable, coloured, path, number, letters = line.split("\t")
        if scalable == "True" and coloured != "True":
            runs = [run.split("-") for run in letters.split()]
            edges = [edge for run in runs for edge in (int(run[0], 16), int(run[-1], 16) + 1)]
            faces.append((Face(Path(path), int(number)), edges))
    return faces


@lru_cache(maxsize=16)
def _loaded(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout engine is in every build of Pillow, so screens match on every machine.
    engine = ImageFont.Layout.RAQM if face.shaped else ImageFont.Layout.BASIC
    return ImageFont.truetype(face.path, size, face.number, layout_engine=engine)
