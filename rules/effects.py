"""Sheets, and the effects that change them. Applying every effect in order gives the sheets.

A sheet is a flat mapping with an id of the form `kind/name`. Characters, jobs, ships and owed
rolls are all sheets. `apply` never changes a sheet in place, so a reader who holds one holds a
snapshot. It runs no rules: a later fix to a game cannot rewrite history.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from typing import Any, Literal, NamedTuple

from rules.errors import BadInput, quoted

Fields = Mapping[str, Any]
Sheets = Mapping[str, Fields]

CHARACTER = "character"
OWED = "owed"
WAIT = "timed-wait"
OUTPUTS = "event/outputs"
"""The sheet that names the last output fired. Stations act on its effects, and not on it."""

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")


class Effect(NamedTuple):
    """One change to one sheet. The journal stores these six values as they stand."""

    verb: Literal["create", "set", "add", "remove"]
    sheet: str
    field: str = ""
    value: Any = None
    low: int | None = None
    high: int | None = None


def apply(sheets: MutableMapping[str, Fields], effect: Effect) -> None:
    """Fold one effect in. One whose sheet is gone, perhaps with an undone record, does nothing."""
    before = sheets.get(effect.sheet)
    if effect.verb == "create":
        sheets[effect.sheet] = {**(before or {}), **effect.value}
    elif before is None:
        return
    elif effect.verb == "remove":
        del sheets[effect.sheet]
    elif effect.verb == "add":
        sheets[effect.sheet] = {**before, effect.field: _sum(before.get(effect.field), effect)}
    elif effect.value is None:
        sheets[effect.sheet] = {k: v for k, v in before.items() if k != effect.field}
    else:
        sheets[effect.sheet] = {**before, effect.field: effect.value}


def _sum(before: object, effect: Effect) -> int:
    total: int = (before if isinstance(before, int) else 0) + effect.value
    if effect.high is not None:
        total = min(total, effect.high)
    return total if effect.low is None else max(total, effect.low)


def slug(name: str) -> str:
    """A name as it can be typed anywhere: 'Zoë Márquez' becomes 'zoe-marquez'."""
    return "-".join(_WORD.findall(_without_accents(name)))


def field_key(name: str) -> str:
    """The key that a sheet keeps a field under: 'Life Support' becomes `life_support`."""
    return slug(name).replace("-", "_")


def name_slug(name: str) -> str:
    """A slug that keeps the vowel signs of scripts such as Hindi and Thai, which tell people apart.

    `slug` drops them, and has to: stored fields and options are spelt by it.
    """
    if name.isascii():
        return slug(name)
    plain = _without_accents(name).replace("\N{VARIATION SELECTOR-16}", "")
    kept = (c if c.isalnum() or unicodedata.category(c) in ("Mn", "Mc") else " " for c in plain)
    return "-".join("".join(kept).split())


def _without_accents(name: str) -> str:
    # Normalising a run of accents takes the square of its length, and no name is this long.
    name = name[:1000].casefold()
    return name if name.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", name))


def sheet_id(kind: str, name: str) -> str:
    """The id of the first sheet to have this name. A sheet keeps its id when it is renamed."""
    return f"{kind}/{name_slug(name) if kind == CHARACTER else slug(name)}"


def name_of(id: str, sheets: Sheets) -> str:
    """A sheet with no name, or one that has gone, is called by its id without the kind."""
    return str(sheets.get(id, {}).get("name", id.split("/", 1)[-1]))


def kind_of(sheet: str) -> str:
    return sheet.partition("/")[0]


def ids_of(kind: str, sheets: Sheets) -> list[str]:
    prefix = f"{kind}/"
    return [id for id in sheets if id.startswith(prefix)]


def check_exists(kind: str, id: str, sheets: Sheets) -> None:
    if id not in sheets or kind_of(id) != kind:
        raise BadInput(f"There is no {kind} {quoted(id)}.")


def sheets_named(values: Iterable[object]) -> Iterator[str]:
    """The arguments, and the items of lists among them, that have the form of a sheet's id."""
    for value in values:
        listed = value if isinstance(value, list) else [value]
        yield from (each for each in listed if isinstance(each, str) and "/" in each)
