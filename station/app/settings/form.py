"""A model's keys as the fields of a form, so that a new key needs no code on the page.

A key that names a file is left out, since whoever could set it could have any file served.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from rules.errors import BadInput
from station.app.config import Config

Kind = Literal["text", "secret", "number", "flag", "one", "list", "games", "section", "named"]
SCALARS: dict[str, Kind] = {
    "string": "text",
    "integer": "number",
    "number": "number",
    "boolean": "flag",
}
ONLY_IN_THE_FILE = ("web",)
"""A mistake here would put the page itself out of reach."""


@dataclass(frozen=True)
class Setting:
    name: str
    kind: Kind
    default: Any = None
    optional: bool = False
    """Whether it may be null. For a section, that switches it off."""
    low: float | None = None
    high: float | None = None
    options: list[Any] = field(default_factory=list)
    parts: list["Setting"] = field(default_factory=list)
    """A section's keys. For named entries, one part that describes them all."""

    def offers(self, path: list[str], value: object) -> bool:
        """Whether the form could have put `value` at `path` below this setting."""
        if not path:
            return self.kind != "flag" or isinstance(value, bool)
        parts = (part for part in self.parts if self.kind == "named" or part.name == path[0])
        return any(part.offers(path[1:], value) for part in parts)


@dataclass(frozen=True)
class Difference:
    """A secret's values are stars."""

    path: list[str]
    before: Any
    after: Any


@cache
def station_form() -> Setting:
    form = form_of(Config)
    parts = [part for part in form.parts if part.name not in ONLY_IN_THE_FILE]
    return replace(form, parts=[*parts, Setting("menu", "games", [])])


def form_of(model: type[BaseModel], name: str = "") -> Setting:
    schema = model.model_json_schema()
    return Setting(name, "section", parts=_parts(schema, schema.get("$defs", {})))


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    """Between two dumps of a model. A section that goes is one difference."""
    if isinstance(after, dict) and (after or isinstance(before, dict)):
        before = before if isinstance(before, dict) else {}
        for key in {**before, **after}:
            yield from differences(before.get(key), after.get(key), (*path, key))
    elif before != after:
        yield Difference([*path], to_jsonable_python(before), to_jsonable_python(after))


@contextmanager
def without_line_numbers() -> Iterator[None]:
    """A refusal's file and line mean nothing to someone who is filling in a form."""
    try:
        yield
    except BadInput as problem:
        raise BadInput(re.sub(r"(?m)^.*?, line [0-9]+: ", "", str(problem))) from problem


def _parts(schema: Any, models: Any) -> list[Setting]:
    parts = (_setting(name, part, models) for name, part in schema["properties"].items())
    return [part for part in parts if part]


def _setting(name: str, schema: Any, models: Any) -> Setting | None:
    """From a JSON Schema. None for what no field could hold, such as a list of sections."""
    choices = [_resolved(choice, models) for choice in schema.get("anyOf", [schema])]
    typed = [c for c in choices if c.get("type") != "null" and "path" not in c.get("format", "")]
    if not typed:
        return None
    shape = typed[-1]  # Of a number or a text, the text can hold both.
    blank = Setting(name, "text", schema.get("default"), {"type": "null"} in choices)
    match shape:
        case {"enum": options}:
            return replace(blank, kind="one", options=options)
        case {"format": "password"}:
            return replace(blank, kind="secret", default=None)
        case {"properties": _}:
            return replace(blank, kind="section", default=None, parts=_parts(shape, models))
        case {"additionalProperties": dict(entry)}:
            part = _setting("", entry, models)
            return part and replace(blank, kind="named", parts=[part])
        case {"type": "array"} if "$ref" not in shape.get("items", {}):
            return replace(blank, kind="list")
        case {"type": kind} if kind in SCALARS:
            low, high = shape.get("minimum"), shape.get("maximum")
            return replace(blank, kind=SCALARS[kind], low=low, high=high)
    return None


def _resolved(schema: Any, models: Any) -> Any:
    return models[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
