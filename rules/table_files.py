"""Gathering the typed and the exported result tables. One that is at fault stops no other."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from rules.effects import slug
from rules.errors import BadInput
from rules.foundry_tables import read_export
from rules.game import Rules
from rules.games.tables import MOST_TABLES, ResultTable, Tables, claim_name
from rules.yamlfile import YamlFile


class _Unchecked(Rules):
    tables: dict[str, Any] = Field(default={}, max_length=MOST_TABLES)


def gathered(typed: YamlFile | None, exports: Sequence[Path]) -> tuple[YamlFile | None, list[str]]:
    """One file of every sound table, if there is one, and what is wrong with the others."""
    tables: dict[str, ResultTable] = {}
    names: dict[str, str] = {}
    faults = []
    keys = typed.load(_Unchecked).model_dump(exclude_defaults=True) if typed else {}
    for name, written in keys.pop("tables", {}).items():
        assert typed
        try:
            table = typed.check(ResultTable, written, ["tables", name])
            claim_name(name, names)
            tables[name] = table
        except BadInput as fault:
            faults.append(str(fault))
        except ValueError as fault:
            faults.append(str(typed.error(["tables", name], f"{fault}.")))
    for path in exports:
        try:
            if len(tables) == MOST_TABLES:
                raise ValueError(f"There may be at most {MOST_TABLES} tables")
            name, table = read_export(path)
            claim_name(name, names)
            tables[name] = table
        except BadInput as fault:
            faults.append(str(fault))
        except ValueError as fault:
            faults.append(f"{path}: {fault}.")

    if not exports and not faults:
        return typed, []
    if not tables:
        return None, faults
    keys["tables"] = {name: each.model_dump(exclude_defaults=True) for name, each in tables.items()}
    return YamlFile.holding(typed.name if typed else "tables.yaml", keys), faults


def merged(kept: YamlFile | None, added: YamlFile) -> str:
    """The text of one file with the tables of both. An added table replaces one of its name."""
    added.load(Tables)
    if kept is None:
        return added.text
    keys, new = kept.top_level(), added.top_level()["tables"] or {}
    replaced = {slug(str(name)) for name in new}
    kept.load(_Unchecked)
    others = {k: v for k, v in (keys.get("tables") or {}).items() if slug(str(k)) not in replaced}
    return YamlFile.holding(kept.name, {**keys, "tables": others | new}).text
