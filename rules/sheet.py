"""A sheet in a rule's hands: typed to read, and every write an effect."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from rules.effects import CHARACTER, Effect, Fields, Sheets, apply, kind_of
from rules.errors import BadInput, quoted
from rules.phrases import _

Value = TypeVar("Value")

TITLES = ("the", "dr", "mr", "mrs", "ms", "lt", "sgt", "doctor", "captain", "professor")


class Ledger:
    """The sheets as one procedure sees them, and the changes that it has made so far.

    Whatever is read is frozen in `seen` on first sight. Given the same `seen`, a replay reads
    the same numbers, whatever has happened to `sheets` since.
    """

    def __init__(self, sheets: Sheets, seen: Mapping[str, Any]) -> None:
        self._sheets = sheets
        self.seen = dict(seen)
        """Fields by sheet id (None if there was no such sheet), and lists of ids by kind."""
        self.effects: list[Effect] = []
        self._changed: dict[str, Fields | None] = {}

    def fields(self, sheet: str) -> Fields | None:
        if sheet in self._changed:
            return self._changed[sheet]
        if sheet not in self.seen:
            self.seen[sheet] = self._sheets.get(sheet)
        fields: Fields | None = self.seen[sheet]
        return fields

    def ids(self, kind: str) -> list[str]:
        if kind not in self.seen:
            self.seen[kind] = [sheet for sheet in self._sheets if kind_of(sheet) == kind]
        created = (sheet for sheet in self._changed if kind_of(sheet) == kind)
        listed = dict.fromkeys([*self.seen[kind], *created])
        return [sheet for sheet in listed if self.fields(sheet) is not None]

    def write(self, effect: Effect) -> None:
        before = self.fields(effect.sheet)
        one = {} if before is None else {effect.sheet: before}
        apply(one, effect)
        self._changed[effect.sheet] = one.get(effect.sheet)
        self.effects.append(effect)

    def forget_changes(self) -> None:
        self.effects.clear()
        self._changed.clear()


class Sheet:
    """Reads see this procedure's own writes. A missing number is an error, never 0."""

    def __init__(self, ledger: Ledger, id: str) -> None:
        self._ledger = ledger
        self.id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and other.id == self.id

    def __contains__(self, field: str) -> bool:
        return field in self.fields

    @property
    def fields(self) -> Fields:
        return self._ledger.fields(self.id) or {}

    @property
    def name(self) -> str:
        return str(self.fields.get("name", self.id.partition("/")[2]))

    @property
    def short_name(self) -> str:
        """For a small screen: 'Zoë' for Zoë Márquez, but 'Dr. Lecter' and a ship's name in full."""
        first = self.name.partition(" ")[0].rstrip(",")
        is_given_name = first.isalpha() and first.lower() not in TITLES
        return first if is_given_name and kind_of(self.id) == CHARACTER else self.name

    def number(self, field: str, default: int | None = None) -> int:
        return self._read(field, int, default, "a whole number")

    def text(self, field: str, default: str | None = None) -> str:
        return self._read(field, str, default, "text")

    def flag(self, field: str) -> bool:
        return bool(self._read(field, int, 0, "yes or no"))

    def words(self, field: str) -> list[str]:
        return [str(word) for word in self._read(field, list, [], "a list")]

    def add(self, field: str, amount: int, *, low: int | None = 0, high: int | None = None) -> None:
        """Change a number by `amount`, so that undoing an earlier change leaves this one whole."""
        if amount:
            self._ledger.write(Effect("add", self.id, field, amount, low, high))

    def set(
        self, field: str, value: int | str | Iterable[str] | None, *, even_if_same: bool = False
    ) -> None:
        """Replace one field. None clears it.

        With `even_if_same`, it holds when whatever gave the field that value before is undone.
        """
        stored = value if value is None or isinstance(value, int | str) else list(value)
        if even_if_same or stored != self.fields.get(field):
            self._ledger.write(Effect("set", self.id, field, stored))

    def remove(self) -> None:
        self._ledger.write(Effect("remove", self.id))

    def _read(self, field: str, wanted: type[Value], default: Value | None, what: str) -> Value:
        value = self.fields.get(field, default)
        if value is None:
            raise BadInput(_("{who} has no {skill}.", who=self.name, skill=field))
        if not isinstance(value, wanted):
            raise BadInput(f"{self.name}'s {field} must be {what}, not {quoted(value)}.")
        return value
