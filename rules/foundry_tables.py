"""Roll tables exported from Foundry VTT, put among the referee's own as if they had been typed."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from rules.effects import slug
from rules.errors import BadInput, quoted
from rules.games.tables import ResultTable, Tables
from rules.wording import without_markup
from rules.yamlfile import YamlFile


class Result(BaseModel):
    range: tuple[int, int]
    name: str | None = None
    description: str | None = None
    text: str | None = None
    """What older versions have in place of the two above."""


class Export(BaseModel):
    name: str = ""
    formula: str | None = None
    results: list[Result]


def with_exports(typed: YamlFile | None, exports: Sequence[Path]) -> YamlFile:
    """One file of every table. Each is checked first, so that an error names the file at fault."""
    keys = typed.load(Tables).model_dump(exclude_defaults=True) if typed else {}
    tables = keys.setdefault("tables", {})
    for path in exports:
        name, table = _read(path)
        if slug(name) in map(slug, tables):
            raise BadInput(f"{path}: there is a table called {quoted(name)} already. Keep one.")
        tables[name] = table.model_dump(exclude_defaults=True)
    text = yaml.safe_dump(keys, allow_unicode=True, sort_keys=False)
    return YamlFile(typed.name if typed else "tables.yaml", text)


def _read(path: Path) -> tuple[str, ResultTable]:
    try:
        data = json.loads(YamlFile.read(path).text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not JSON: {error}.") from error
    if not isinstance(data, dict) or not data.get("results"):
        raise BadInput(f"{path} is not a Foundry VTT roll table: it has no 'results'.")
    try:
        export = Export.model_validate(data)
        # Foundry leaves the formula blank to mean one die as large as the table.
        dice = (export.formula or "").strip() or f"1d{max(r.range[1] for r in export.results)}"
        table = ResultTable.model_validate({"dice": dice, "rows": _rows(export.results)})
    except ValidationError as error:
        problem = error.errors()[0]
        where = f"{'.'.join(map(str, problem['loc']))}: " if problem["loc"] else ""
        raise BadInput(f"{path}: {where}{problem['msg'].removeprefix('Value error, ')}.") from error
    return export.name.strip() if slug(export.name) else path.stem, table


def _rows(results: Sequence[Result]) -> dict[str, Any]:
    """Foundry draws every result whose range holds the total, so those of one range are joined."""
    by_range: dict[tuple[int, int], list[list[str]]] = {}
    for result in sorted(results, key=lambda result: result.range):
        texts = dict.fromkeys(map(_plain, (result.name, result.text, result.description)))
        by_range.setdefault(result.range, []).append([text for text in texts if text])
    return {
        f"{low} to {high}": {
            "label": "; ".join(texts[0] for texts in drawn if texts) or "Nothing",
            "note": " ".join(text for texts in drawn for text in texts[1:]),
        }
        for (low, high), drawn in by_range.items()
    }


def _plain(markup: str | None) -> str:
    return " ".join(without_markup(markup or "").split())
