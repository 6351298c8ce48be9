"""Roll tables exported from Foundry VTT, in the form that the referee's own are typed in."""

import json
import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from rules.effects import slug
from rules.errors import BadInput
from rules.foundry_markup import without_markup
from rules.games.tables import LONGEST_WORDING, MOST_ROWS, ResultTable
from rules.wording import shortened
from rules.yamlfile import YamlFile

MOST_DRAWN = 20_000
"""How many results the rows may hold, all told. Overlapping ranges repeat a result in each."""
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*+m|[\x00-\x08\x0e-\x1f\ud800-\udfff]")
"""A terminal's colours, control characters, and the half characters that JSON can hold."""


class FoundryResult(BaseModel):
    range: tuple[int, int]
    name: str | None = None
    description: str | None = None
    text: str | None = None
    """What older versions have in place of the two above."""


class Export(BaseModel):
    formula: str | None = None
    results: list[FoundryResult] = Field(max_length=MOST_ROWS)


def read_export(path: Path) -> tuple[str, ResultTable]:
    try:
        data = json.loads(YamlFile.read(path).text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON: {error}.") from error
    if not isinstance(data, dict) or not data.get("results"):
        raise BadInput(f"{path} is not a Foundry VTT roll table: it has no 'results'.")
    name = data.get("name")
    name = _plain(name) if isinstance(name, str) and slug(_plain(name)) else path.stem
    try:
        export = Export.model_validate(data)
        # Foundry leaves the formula blank to mean one die as large as the table.
        dice = (export.formula or "").strip() or f"1d{max(r.range[1] for r in export.results)}"
        return name, ResultTable.model_validate({"dice": dice, "rows": _rows(export.results)})
    except ValidationError as error:
        first = error.errors()[0]
        where = f"{'.'.join(map(str, first['loc']))}: " if first["loc"] else ""
        problem = where + first["msg"].removeprefix("Value error, ")
    except ValueError as error:
        problem = str(error)
    raise BadInput(f"{path}: {problem}. The table {shortened(name, 80)!r} is left out.")


def _rows(results: Sequence[FoundryResult]) -> dict[str, Any]:
    """Foundry draws every result whose range holds the total, so a row ends at every edge."""
    worded = [(range(r.range[0], r.range[1] + 1), _texts(r)) for r in results]
    edges = sorted({edge for totals, _ in worded for edge in (totals.start, totals.stop)})
    rows, count = {}, 0
    for low, beyond in pairwise(edges):
        drawn = [texts for totals, texts in worded if low in totals]
        if (count := count + len(drawn)) > MOST_DRAWN:
            raise ValueError("Too many of its results overlap")
        if drawn:
            rows[f"{low} to {beyond - 1}"] = {
                "label": "; ".join(texts[0] for texts in drawn if texts) or "Nothing",
                "note": " ".join(text for texts in drawn for text in texts[1:]),
            }
    return rows


def _texts(result: FoundryResult) -> list[str]:
    texts = dict.fromkeys(map(_plain, (result.name, result.text, result.description)))
    return [shortened(text, LONGEST_WORDING) for text in texts if text]


def _plain(markup: str | None) -> str:
    return " ".join(_UNPRINTABLE.sub("", without_markup(markup or "")).split())
