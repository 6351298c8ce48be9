"""One cell, as a person or a spreadsheet wrote it."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from rules.effects import field_key

NOTHING = frozenset(("", "-", "--", "---", "\N{EN DASH}", "\N{EM DASH}", "n/a"))
TICKS = {"x": "yes", "y": "yes", "\N{CHECK MARK}": "yes", "n": "no"}

_INVISIBLE = re.compile("[\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}]")
_ESCAPED = re.compile(r"_x00(0[9AD])_")
"""A tab or a line break as xlsx stores it. Some programs copy it into CSV as it stands."""
_PILED_MARKS = re.compile(r"([^\w\s\x00-\x7f]{30})[^\w\s\x00-\x7f]++")
"""No script has such a run of accents, and normalising one takes the square of its length."""
_ERROR = re.compile(
    r"#(N/[ADB]|NV|I/T|GETTING_DATA|[¡¿]?[^\W\d][\w/.]{1,14}[!?]|##++)|Err:5\d\d", re.IGNORECASE
)
_GUARDED = re.compile(r"'(?=[-+=@]|[0-9]+$)")
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}([.,][0-9]{1,17})?([eE][+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[+-]?[0-9]{1,3}[.,][0-9]{3}")


def normalise(cell: str) -> str:
    """Without stray spaces, or the apostrophe that keeps `-1` or `0042` from being calculated."""
    text = cell.replace("\0", "")
    if "_x00" in text:
        text = _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), text)
    if not text.isascii():
        whole = text.encode(errors="replace").decode()  # JSON can hold half of a character.
        text = unicodedata.normalize("NFC", _PILED_MARKS.sub(r"\1", _INVISIBLE.sub("", whole)))
    text = text.replace("\r\n", "\n").strip()
    return text[1:] if text.startswith("'") and _GUARDED.match(text) else text


def is_blank(cell: str) -> bool:
    return len(cell) <= 3 and cell.lower() in NOTHING


def is_error(cell: str) -> bool:
    """What a spreadsheet shows for a formula that failed, such as #REF! or #NV, in any language."""
    return bool(_ERROR.fullmatch(cell))


def one_line(cell: str) -> str:
    return " ".join(cell.split())


def plain(cell: str) -> str:
    """With full-width letters and digits, and the printer's minus signs, made ordinary."""
    text = unicodedata.normalize("NFKC", cell)
    return text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")


def whole_number(cell: str) -> int | None:
    """3, 3.0 and 3,0 are all 3. 3.000 is one number in Berlin and another in London, so is none."""
    return _whole_number(cell) if len(cell) < 40 else None


@lru_cache(maxsize=1024)
def _whole_number(cell: str) -> int | None:
    text = plain(cell)
    if not _NUMBER.fullmatch(text) or _THOUSANDS.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def field_name(words: str) -> str:
    """'Close Combat' is kept on a sheet as `close_combat`."""
    return field_key(words[:200])
