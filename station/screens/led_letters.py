"""Words as columns of LEDs, each a byte with the top LED in its lowest bit.

luma's two fonts have only ASCII. The small one leaves room for accents, so those are added here.
"""

import unicodedata

from luma.core.legacy.font import LCD_FONT, TINY_FONT, proportional

LARGE, SMALL = proportional(LCD_FONT), proportional(TINY_FONT)
ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": (0b01, 0b10, 0b00),
    "\N{COMBINING ACUTE ACCENT}": (0b00, 0b10, 0b01),
    "\N{COMBINING CIRCUMFLEX ACCENT}": (0b10, 0b01, 0b10),
    "\N{COMBINING CARON}": (0b01, 0b10, 0b01),
    "\N{COMBINING DIAERESIS}": (0b01, 0b00, 0b01),
    "\N{COMBINING RING ABOVE}": (0b00, 0b01, 0b00),
    "\N{COMBINING TILDE}": (0b01, 0b01, 0b01),
    "\N{COMBINING CEDILLA}": (0, 0b10000000, 0),
}
LETTERS = {
    "ß": (0b1111100, 0b0000010, 0b0101010, 0b0010100, 0),
    "Œ": (0b011100, 0b100010, 0b111110, 0b101010, 0b100010, 0),
    "Æ": (0b111100, 0b001010, 0b111110, 0b101010, 0b100010, 0),
    "Ø": (0b011100, 0b110010, 0b101010, 0b100110, 0b011100, 0),
}


def large(words: str) -> list[int]:
    """Empty unless the large font has every letter."""
    return [c for letter in words for c in LARGE[ord(letter)]] if words.isascii() else []


def small(words: str) -> list[int]:
    """An unknown accent is left off, and an unknown letter is a question mark."""
    letters = unicodedata.normalize("NFC", words)
    drop = any(_is_accented(letter) for letter in letters)  # One row down, to clear the accents.
    return [column for letter in letters for column in _small(letter, drop)]


def _small(letter: str, drop: bool) -> list[int]:
    base, *accents = list(unicodedata.normalize("NFD", letter))
    glyph = LETTERS.get(letter) or LETTERS.get(letter.upper())
    columns = [c << drop for c in glyph or SMALL[ord(base if base.isascii() else "?")]]
    for accent in accents:
        for place, dots in enumerate(ACCENTS.get(accent, ())[: len(columns)]):
            columns[place] |= dots
    return columns


def _is_accented(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter) != letter
