"""YAML that people type, checked against a model, with file and line on every error."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import yaml
from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from rules.effects import slug
from rules.errors import BadInput, quoted, unknown

LARGEST_FILE = 1_000_000
DEEPEST = 30
MOST_VALUES = 100_000
MOST_REPEATED = 20_000
"""How many values the aliases may stand for, all told."""
MOST_PROBLEMS = 5
HINTS = {
    "\t": " Indent with spaces, not tabs.",
    "\u00a0": " There is a no-break space on or above this line: retype the spaces.",
    ": @": " Put quotes around a formula that starts with @.",
    "```": " Leave out the lines of ``` marks.",
}

M = TypeVar("M", bound=BaseModel)
Name = Annotated[str, AfterValidator(slug)]
"""A name that other keys refer to. However it is typed, 'Loud noise' is `loud-noise`."""


class Settings(BaseModel):
    """A model whose keys may be in any case, with '-' or '_', but never misspelt or repeated."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, data: Any) -> Any:
        if data is None:  # A heading with nothing under it asks for the defaults.
            return {}
        if not isinstance(data, dict):
            return data
        matched = {plain_key(key): value for key, value in data.items()}
        for key in data:
            if plain_key(key) not in cls.model_fields:
                problem = str(unknown("key", key, cls.model_fields))
                raise PydanticCustomError("key", "{problem}", {"problem": problem, "key": key})
        return {key: cls._option(key, value) for key, value in matched.items()}

    @classmethod
    def _option(cls, key: str, value: object) -> object:
        """One of a key's fixed words, in whatever case it was typed."""
        kind = cls.model_fields[key].annotation
        options = get_args(kind) if get_origin(kind) is Literal else ()
        return next((option for option in options if plain_key(option) == plain_key(value)), value)


class _Loader(yaml.CSafeLoader):
    """Only true and false are booleans, and only plain decimals are numbers.

    Left alone, PyYAML reads `no` as false, `1:30` as 90 and the badge `010` as 8.
    """

    yaml_implicit_resolvers = {}  # noqa: RUF012 - PyYAML keeps these on the class

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if not isinstance(key, yaml.ScalarNode):
                problem = "a key must be plain text"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if plain_key(key.value) in seen:
                problem = f"the key {quoted(key.value)} appears twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(plain_key(key.value))
        return super().construct_mapping(node, deep)


class _Dumper(yaml.CSafeDumper):
    """It quotes whatever text `_Loader` would take for something else."""

    yaml_implicit_resolvers = _Loader.yaml_implicit_resolvers


def _scalar(convert: Any, loader: Any, node: yaml.Node) -> Any:
    return convert(loader.construct_scalar(node))


for _tag, _pattern in {
    "null": r"~|null|",
    "bool": r"(?i:true|false)",
    "int": r"[-+]?(0|[1-9][0-9]{0,17})",
    "float": r"[-+]?[0-9]+\.[0-9]+",
}.items():
    _Loader.add_implicit_resolver(
        f"tag:yaml.org,2002:{_tag}", re.compile(rf"(?:{_pattern})\Z"), None
    )
# A tag such as !!int would bring back PyYAML's own readings, which can crash or take minutes.
for _tag, _convert in {
    "bool": lambda text: text.lower() in ("true", "yes", "on"),
    "int": int,
    "float": float,
    "timestamp": str,
}.items():
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", partial(_scalar, _convert))
PLAIN_SCALARS = _Loader.yaml_implicit_resolvers
"""Which unquoted words are not text, for any other library that reads or writes these files."""


def _check_extent(text: str) -> None:
    """Count the values before any is built: a few nested aliases can stand for billions."""
    # The text that result tables are gathered into may hold many files' worth.
    most = max(MOST_VALUES, len(text) // 8)
    total = repeated = 0
    sizes: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.AliasEvent):
            inside_itself = any(anchor == event.anchor for anchor, _ in unclosed)
            size = MOST_REPEATED + 1 if inside_itself else sizes.get(event.anchor, 1)
            total, repeated = total + size, repeated + size
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // 100
            total += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, total))
            total += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = total - before

        if repeated > MOST_REPEATED:
            problem = f"aliases (*name) may repeat at most {MOST_REPEATED:,} values"
        elif total > most:
            problem = f"a file may hold at most {most:,} values"
        elif len(unclosed) > DEEPEST:
            problem = f"values may be nested at most {DEEPEST} deep"
        else:
            continue
        mark: Any = event.start_mark
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


@dataclass(frozen=True)
class YamlFile:
    name: str
    text: str

    @staticmethod
    def read(path: Path) -> "YamlFile":
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise BadInput(f"{path} is larger than {LARGEST_FILE:,} bytes.")
            return YamlFile(str(path), path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise BadInput(f"{path} is not UTF-8 text. Save it as UTF-8.") from error

    @staticmethod
    def holding(name: str, keys: dict[str, Any]) -> "YamlFile":
        return YamlFile(name, yaml.dump(keys, Dumper=_Dumper, allow_unicode=True, sort_keys=False))

    def top_level(self) -> dict[str, Any]:
        """The top-level keys and their values, unchecked."""
        try:
            data = None if self._root is None else _Loader("").construct_document(self._root)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            nearby = "".join(self.text.splitlines()[max(0, line - 2) : line])
            hint = "".join(advice for mark, advice in HINTS.items() if mark in nearby)
            raise BadInput(f"{self.name}, line {line}: {error.problem}.{hint}") from error
        except (yaml.YAMLError, ValueError) as error:
            raise BadInput(f"{self.name}: {str(error).splitlines()[0]}.") from error
        if not isinstance(data, dict | None):
            raise BadInput(f"{self.name}, line 1: expected lines of the form 'key: value'.")
        return {plain_key(key): value for key, value in (data or {}).items()}

    def system(self) -> str:
        """The game whose procedures a game file reuses, or '' if it names none."""
        return str(self.top_level().get("system", "")).lower()

    def load(self, model: type[M], defaults: dict[str, Any] | None = None) -> M:
        """The file as a `model`. Its top-level keys replace those of `defaults`."""
        return self.check(model, {**(defaults or {}), **self.top_level()})

    def check(self, model: type[M], value: object, at: Sequence[object] = ()) -> M:
        """The value that stands `at` a path in the file, as a `model`."""
        try:
            return model.model_validate(value)
        except ValidationError as error:
            problems = [self._explain(problem, at) for problem in error.errors()[:MOST_PROBLEMS]]
            raise BadInput("\n".join(problems)) from error

    def error(self, path: Sequence[object], problem: object) -> BadInput:
        """An error that points at the line of the value at `path`."""
        node, line = self._root, 0
        for part in path:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if plain_key(key.value) == plain_key(part):
                        node, line = value, key.start_mark.line
                        break
            elif isinstance(node, yaml.SequenceNode) and part in range(len(node.value)):
                node = node.value[part]
                line = node.start_mark.line
        return BadInput(f"{self.name}, line {line + 1}: {problem}")

    @cached_property
    def _root(self) -> Any:
        _check_extent(self.text)
        return yaml.compose(self.text, _Loader)

    def _explain(self, problem: Any, at: Sequence[object]) -> str:
        path, message = [*at, *problem["loc"]], problem["msg"].removeprefix("Value error, ")
        if problem["type"] == "key":
            return str(self.error([*path, problem["ctx"]["key"]], message))
        if problem["type"] in ("model_type", "dict_type"):
            message = "Expected keys with values under it"
        if isinstance(problem["input"], str | int | float):
            message = f"{message.rstrip('.')} (found {quoted(problem['input'])})"
        where = f"{'.'.join(map(str, path))}: " if path else ""
        return str(self.error(path, f"{where}{message.rstrip('.')}."))


def plain_key(key: object) -> str:
    """A key as a model names it, however it was typed."""
    return str(key).strip().lower().replace("-", "_").replace(" ", "_")
