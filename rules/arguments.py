"""The kinds of argument that a procedure takes, which are also the kinds of field on a sheet.

Each turns what was typed, keyed or posted into the one value that is stored. Menus and forms are
built from these, so that a new game needs none of its own.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from rules.answers import whole
from rules.effects import CHARACTER, name_slug, sheet_id, slug
from rules.errors import BadInput, quoted, unknown
from rules.formula.parsing import parse
from rules.phrases import marked
from rules.sheet import Sheet
from rules.sheet_parts import Meter, RolledBy
from rules.table import Table

LONGEST_TEXT = 2000
LONGEST_LIST = 200

Given = Mapping[str, Any]
Names = Mapping[str, str] | Iterable[str]
"""Options as labels by name, or as bare names."""


@dataclass(frozen=True)
class Argument:
    label: str
    _: KW_ONLY
    unset: str = "none"
    """What a menu shows when an optional argument is left out."""
    revealed: Callable[[Table[Any]], bool] | None = None
    """For a character's field: whether its own player may see it yet. By default, always."""
    progress: bool = False
    """For a field: it says how far this run has come, so no file or new run carries it."""
    meter: Meter | None = None
    rolled: RolledBy | None = None
    mark: str = ""
    """For a character's field: what stands by their name while it is set. `{}` is its value."""

    def __post_init__(self) -> None:
        for words in "label", "unset":
            object.__setattr__(self, words, marked(getattr(self, words)))

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> Any:
        """The stored form of `value`. `earlier` holds the arguments before this one."""
        raise NotImplementedError

    def revive(self, stored: Any, table: Table[Any]) -> Any:
        """The form that the rule receives."""
        return stored


@dataclass(frozen=True)
class Whole(Argument):
    low: int
    high: int

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return whole(str(value).strip(), self.low, self.high, name)


@dataclass(frozen=True)
class Flag(Argument):
    _: KW_ONLY
    disables: bool = False
    """For a field: while it is set, the sheet is out of use. A new run does not carry it over."""

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> bool:
        word = str(value).strip().lower()
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise BadInput(f"{name} must be true or false, not {quoted(value)}.")
        return word in ("true", "yes", "on", "1")


@dataclass(frozen=True)
class Text(Argument):
    """Free text. Twelve keys cannot type it, so give it a default."""

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> str:
        if not isinstance(value, str | int) or len(str(value)) > LONGEST_TEXT:
            raise BadInput(f"{name} must be text of at most {LONGEST_TEXT} characters.")
        return str(value).strip()


@dataclass(frozen=True)
class FormulaText(Text):
    """A dice formula, for `table.roll`."""

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> str:
        return parse(super().parse(name, value, table, earlier)).text


@dataclass(frozen=True, kw_only=True)
class Picked(Argument):
    """Something picked from a list or, with `many`, any number of them."""

    many: bool = False

    def offered(self, table: Table[Any], earlier: Given) -> Mapping[str, str]:
        """What a menu lists: labels by stored name."""
        raise NotImplementedError

    def pick(self, name: str, word: str, table: Table[Any], earlier: Given) -> str:
        raise NotImplementedError

    def parse(self, name: str, value: object, table: Table[Any], earlier: Given) -> Any:
        if not self.many:
            return self.pick(name, str(value).strip(), table, earlier)
        listed = value if isinstance(value, list | tuple) else str(value).split(",")
        if len(listed) > LONGEST_LIST:
            raise BadInput(f"{name} lists at most {LONGEST_LIST}.")
        words = filter(None, (str(word).strip() for word in listed))
        return list(dict.fromkeys(self.pick(name, word, table, earlier) for word in words))


@dataclass(frozen=True)
class Named(Picked):
    """One of `options`, which may depend on the rules and on earlier arguments."""

    options: Names | Callable[[Table[Any], Given], Names]
    aliases: Callable[[Table[Any]], Mapping[str, str]] | None = None
    """Other words for the options."""

    def offered(self, table: Table[Any], earlier: Given) -> Mapping[str, str]:
        names = self.options(table, earlier) if callable(self.options) else self.options
        if isinstance(names, Mapping):
            return names
        return {name: name.replace("-", " ").replace("_", " ").capitalize() for name in names}

    def pick(self, name: str, word: str, table: Table[Any], earlier: Given) -> str:
        offered = self.offered(table, earlier)
        spellings = {slug(label): option for option, label in offered.items()}
        aliases = self.aliases(table) if self.aliases else {}
        spellings |= aliases
        spellings |= {slug(option): option for option in offered}
        if word in offered:
            return word
        if slug(word) not in spellings:
            what = name.removesuffix("s") if self.many else name
            raise unknown(what.replace("_", " "), word, [*offered, *aliases])
        return spellings[slug(word)]


@dataclass(frozen=True)
class Who(Picked):
    """A sheet, by id, name or badge; the rule receives a `Sheet`.

    `listed` only shortens menus. The rule itself must refuse a sheet that will not do, and say why.
    """

    kind: str = CHARACTER
    listed: Callable[[Sheet, Given], bool] | None = None

    def offered(self, table: Table[Any], earlier: Given) -> Mapping[str, str]:
        sheets = table.sheets(self.kind)
        return {s.id: s.name for s in sheets if not self.listed or self.listed(s, earlier)}

    def pick(self, name: str, word: str, table: Table[Any], earlier: Given) -> str:
        typed = word.removeprefix(f"{self.kind}/")
        by_id = table.find(f"{self.kind}/{typed}") or table.find(sheet_id(self.kind, typed))
        if by_id and typed != word:
            return by_id.id
        wanted, sheets = name_slug(typed), table.sheets(self.kind)
        # An id means one sheet for ever, so that of a removed sheet never finds a namesake.
        candidates = sheets if typed == word else []
        matches = [s for s in candidates if wanted == name_slug(s.name)]
        if by_id and (not matches or (by_id in matches and by_id.id == f"{self.kind}/{word}")):
            return by_id.id
        matches = matches or [s for s in candidates if word == s.fields.get("badge")]
        matches = matches or [s for s in candidates if wanted in name_slug(s.name).split("-")]
        if len(matches) > 1:
            are_namesakes = matches[0].name == matches[1].name
            either = " or ".join(s.id if are_namesakes else s.name for s in matches[:2])
            raise BadInput(f"{quoted(word)} could be {either}.")
        if not matches:
            raise unknown(self.kind, word, (name_slug(s.name) for s in sheets))
        return matches[0].id

    def revive(self, stored: Any, table: Table[Any]) -> Any:
        return [table.sheet(id) for id in stored] if self.many else table.sheet(stored)
