"""Text for people that a station may show in another language.

A phrase is its English text, so whatever stores, compares or sends it works alike in every
language. It also remembers the template and the values that made it, and only a display looks at
those. Text that is no phrase, such as a name, is never translated.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any

from pydantic import AfterValidator

PLACEHOLDER = re.compile(r"\{(\w+)\}")
LONGEST_FILLED = 4000
"""Placeholders that are repeated within each other could otherwise fill the memory."""

Values = Mapping[str, str | int]


class Phrase(str):
    __slots__ = ("template", "values")
    template: str
    values: Values

    def __str__(self) -> "Phrase":
        """So that `str(error)` is still the phrase that was raised."""
        return self


_remembered = lru_cache(maxsize=2048, typed=True)
"""Working out odds says the same few things thousands of times."""


@_remembered
def _(template: str, /, **values: str | int) -> Phrase:
    """Mark text, as in `_("{who} wins", who=name)`. A value may be a phrase itself."""
    phrase = Phrase(template.format_map(values) if values else template)
    phrase.template, phrase.values = template, values
    return phrase


def plural(one: str, many: str, count: int, /, **values: str | int) -> Phrase:
    """Text that depends on a `{count}`. Each language has its own forms."""
    return _(one if count == 1 else many, count=count, **values)


def marked(text: str) -> Phrase:
    """A game's own word that is not spelt out at this place, such as a label or a colour."""
    return text if isinstance(text, Phrase) else _(str(text))


Label = Annotated[str, AfterValidator(marked)]
"""Text in a game's YAML file that players see."""


@_remembered
def joined(between: str, *parts: str) -> str:
    """As `str.join`, but the phrases among the parts stay phrases. Empty parts are left out."""
    if not all(parts):
        parts = tuple(filter(None, parts))
    if len(parts) == 1:
        return parts[0]
    if Phrase not in map(type, parts):
        return between.join(parts)
    phrase = Phrase(between.join(parts))
    phrase.template, names = _joining(between, len(parts))
    phrase.values = dict(zip(names, parts, strict=True))
    return phrase


def labelled(label: str, text: str) -> str:
    """'Otto: draw 3 beads'. It is a phrase because French puts a space before the colon."""
    return _("{label}: {text}", label=label, text=text)


def all_of(first: str, *rest: str) -> str:
    return _("{one} and {other}", one=first, other=all_of(*rest)) if rest else first


def any_of(first: str, *rest: str) -> str:
    return _("{one} or {other}", one=first, other=any_of(*rest)) if rest else first


def capitalised(text: str) -> str:
    """With a capital first letter, in any language."""
    return _recased(text[:1].upper() + text[1:], text, "{Text}")


@_remembered
def lowered(text: str) -> str:
    """With a small first letter, in any language, for a label within a sentence."""
    return _recased(text[:1].lower() + text[1:], text, "{text}", "Text")


def filled(template: str, values: Values) -> str:
    """Plain substitution, for a template that is not ours.

    A placeholder whose first letter is in the other case than its value's name recases the value.
    """

    def value(found: re.Match[str]) -> str:
        name = found[1]
        if name in values:
            return f"{values[name]}"[:LONGEST_FILLED]
        other = values.get(name[0].swapcase() + name[1:])
        recase = capitalised if name[0].isupper() else lowered
        return found[0] if other is None else recase(f"{other}"[:LONGEST_FILLED])

    return PLACEHOLDER.sub(value, template[:LONGEST_FILLED])[:LONGEST_FILLED]


def rebuilt(template: str, values: Values) -> Phrase:
    phrase = Phrase(filled(template, values))
    phrase.template, phrase.values = template, values
    return phrase


def stored_wording(texts: Iterable[object]) -> str:
    """How these texts were made, to be stored beside them. Empty if none is a phrase."""
    forms = [_stored(text) if isinstance(text, Phrase) else None for text in texts]
    return json.dumps(forms, ensure_ascii=False, separators=(",", ":")) if any(forms) else ""


def with_wording(texts: Sequence[str], wording: object) -> Sequence[str]:
    """Stored texts as phrases again. One that its wording does not make stays as it is."""
    if not wording or not isinstance(wording, str):
        return texts
    phrases = _phrases_in(wording)
    return [phrases.get((place, text), text) for place, text in enumerate(texts)]


def _recased(english: str, text: str, template: str, name: str = "text") -> str:
    if not isinstance(text, Phrase):
        return english
    phrase = Phrase(english)
    phrase.template, phrase.values = template, {name: text}
    return phrase


@lru_cache(maxsize=256)
def _joining(between: str, count: int) -> tuple[str, list[str]]:
    names = list(map(str, range(count)))
    return between.join(f"{{{name}}}" for name in names), names


def _stored(value: str | int) -> object:
    if not isinstance(value, Phrase):
        return value if isinstance(value, str | int) else str(value)
    values = {name: _stored(each) for name, each in value.values.items()}
    return [value.template, values] if values else [value.template]


@lru_cache(maxsize=1024)
def _phrases_in(wording: str) -> Mapping[tuple[int, str], Phrase]:
    """By place and text. The wording may come from another station, so it may be anything."""
    try:
        made = [_revived(form) for form in json.loads(wording)]
    except (ValueError, TypeError, RecursionError):
        return {}
    return {(place, each): each for place, each in enumerate(made) if isinstance(each, Phrase)}


def _revived(form: Any, depth: int = 12) -> str | int:
    match form:
        case [str(template)]:
            return _(template)
        case [str(template), dict(values)] if depth:
            return rebuilt(template, {k: _revived(v, depth - 1) for k, v in values.items()})
        case str() | int():
            return form
    return ""
