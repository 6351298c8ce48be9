"""A language, and turning phrases into it. Nothing else in the station is ever translated."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from rules.phrases import Phrase, filled

COUNTS = 200
"""Every language's plural forms repeat with each hundred after the first."""

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    lines: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    """By English template: its translation or, if it has a `{count}`, each plural form."""
    forms: tuple[int, ...] = field(default=(0,) * COUNTS, repr=False)
    """Which form each count takes."""
    version: str = ""
    """Changes with `lines`, so that an open page knows when to load them again."""

    def say(self, text: str) -> str:
        """A line that this language lacks stays in English."""
        if not (self.lines and isinstance(text, Phrase)):
            return text
        values = {k: self.say(v) if isinstance(v, str) else v for k, v in text.values.items()}
        template = self._template(text.template, values.get("count"))
        return filled(template, values) if values else template

    def translated(self, shown: T) -> T:
        """A copy with every phrase in it translated, however deep it lies."""
        return cast(T, self._translated(shown)) if self.lines else shown

    def _template(self, english: str, count: object) -> str:
        if forms := self.lines.get(english):
            n = abs(count) if isinstance(count, int) else 1
            return forms[min(self.forms[n if n < COUNTS else 100 + n % 100], len(forms) - 1)]
        return english

    def _translated(self, shown: Any) -> Any:
        match shown:
            case str():
                return self.say(shown)
            case list():
                return [*map(self._translated, shown)]
            case tuple():
                return getattr(shown, "_make", tuple)(map(self._translated, shown))
            case dict():
                return {key: self._translated(value) for key, value in shown.items()}
        if is_dataclass(shown) and not isinstance(shown, type | Language):
            parts = {each.name: getattr(shown, each.name) for each in fields(shown) if each.init}
            return replace(shown, **self._translated(parts))
        return shown


ENGLISH = Language()
