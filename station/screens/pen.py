"""Type and layout on a one-bit image. Text is shrunk, wrapped or cut so that it never overflows."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from station.screens.font_fallback import FONTS, Face, stretches

INK, PAPER = 0, 1
SMALLEST_INTER = 13
"""With no grey to smooth it, smaller type needs DejaVu's hand-made hinting."""
LONGEST_TEXT = 300


@dataclass
class Area:
    """A rectangle that strips are cut from."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, max(self.left, self.right - 1), max(self.top, self.bottom - 1)

    def cut_top(self, height: int) -> "Area":
        self.top += height
        return replace(self, top=self.top - height, bottom=self.top)

    def cut_bottom(self, height: int) -> "Area":
        self.bottom -= height
        return replace(self, top=self.bottom, bottom=self.bottom + height)

    def cut_left(self, width: int) -> "Area":
        self.left += width
        return replace(self, left=self.left - width, right=self.left)

    def cut_right(self, width: int) -> "Area":
        self.right -= width
        return replace(self, left=self.right, right=self.right + width)

    def inset(self, across: int, down: int = 0) -> "Area":
        return Area(self.left + across, self.top + down, self.right - across, self.bottom - down)

    def centred(self, width: int, height: int) -> "Area":
        left, top = self.left + (self.width - width) // 2, self.top + (self.height - height) // 2
        return Area(left, top, left + width, top + height)


@dataclass(frozen=True)
class Type:
    size: int
    bold: bool = False

    @property
    def leading(self) -> int:
        return round(self.size * 1.2)

    def width(self, text: str) -> int:
        return _width(text, self)

    def shrunk(self, text: str, width: int, smallest: int) -> "Type":
        """The largest size, down to `smallest`, at which `text` fits on one line."""
        if self.size > smallest and self.width(text) <= width:
            return self
        # By halves, since each size that is tried is one more copy of the font in memory.
        sizes = range(smallest + 1, self.size)
        fitting = bisect(sizes, width, key=lambda size: Type(size, self.bold).width(text))
        return Type(smallest + fitting, self.bold)

    def cut(self, text: str, width: int) -> str:
        text = " ".join(text[:LONGEST_TEXT].split())
        if self.width(text) <= width:
            return text
        length = min(len(text), 2 + len(text) * max(width, 0) * 5 // (4 * self.width(text)))
        while length and self.width(f"{text[:length].rstrip()}…") > width:
            length -= 1
        return f"{text[:length].rstrip()}…" if length else ""

    def wrapped(self, text: str, width: int, most: int = 99) -> list[str]:
        lines = list(self._lines(text[:LONGEST_TEXT], width))
        return lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]

    def _lines(self, text: str, width: int) -> Iterator[str]:
        line = ""
        for word in text.split():
            if line and self.width(f"{line} {word}") > width:
                yield line
                line = word
            else:
                line = f"{line} {word}".lstrip()
        if line:
            yield line


class Pen:
    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("1", size, PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(
        self,
        area: Area,
        text: str,
        type: Type,
        align: Literal["left", "centre", "right"] = "left",
        colour: int = INK,
    ) -> int:
        """One line, centred on its capitals' height. Returns the width that it took."""
        shown = type.cut(text, area.width)
        spare = area.width - type.width(shown)
        left = area.left + {"left": 0, "centre": spare // 2, "right": spare}[align]
        baseline = area.top + (area.height + round(type.size * 0.73) + 1) // 2
        for piece, font in _pieces(shown, type):
            self.draw.text((left, baseline), piece, colour, font, anchor="ls")
            left += round(font.getlength(piece, mode="1"))
        return area.width - spare

    def paragraph(
        self,
        area: Area,
        lines: list[str],
        type: Type,
        align: Literal["left", "centre"] = "left",
        colour: int = INK,
    ) -> None:
        """Cuts a strip off the top of `area` for each line, for as long as there is room."""
        for line in lines[: max(0, area.height // type.leading)]:
            self.text(area.cut_top(type.leading), line, type, align, colour)

    def frame(self, area: Area, radius: int, stroke: int = 1, fill: int | None = None) -> None:
        self.draw.rounded_rectangle(area.box, radius, fill, INK, stroke)


def _pieces(text: str, type: Type) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    if type.size >= SMALLEST_INTER:
        name = "Inter-Bold.otf" if type.bold else "Inter-Medium.otf"
    else:
        name = "DejaVuSans-Bold.ttf" if type.bold else "DejaVuSans.ttf"
    return [(piece, face.at(type.size)) for piece, face in stretches(text, Face(FONTS / name))]


@lru_cache(maxsize=2048)
def _width(text: str, type: Type) -> int:
    return sum(round(font.getlength(piece, mode="1")) for piece, font in _pieces(text, type))
