"""Showing a skill as people spelt it, though a sheet keeps it under a plainer key.

Sähkötyöt is kept as `sahkotyot`. Its spelling comes from a job or a card that names it, or from
the sheet `SPELLINGS`, which game files, roster imports and the console write to.
"""

from collections.abc import Iterable, Mapping

from rules.effects import Effect, Sheets, field_key

SPELLINGS = "event/spellings"
LONGEST_ACRONYM = 4
LONGEST_SPELLING = 80


def as_spelt(name: str) -> str:
    """A name, or failing that a key, as it is shown. 'EVA' stays, but 'SONAR' becomes 'Sonar'."""
    words = " ".join(name.replace("_", " ").split())
    is_shouted = words.isupper() and len(words) > LONGEST_ACRONYM
    return words.capitalize() if words.islower() or is_shouted else words


def spellings(names: Iterable[str]) -> dict[str, str]:
    """By key, those names that could not be spelt from their key alone."""
    spelt = {(field_key(n), as_spelt(n)): None for n in names if len(n) <= LONGEST_SPELLING}
    return {key: name for key, name in spelt if key and name != as_spelt(key)}


def spellings_in(sheets: Sheets) -> dict[str, str]:
    named = dict.fromkeys(str(fields["skill"]) for fields in sheets.values() if "skill" in fields)
    return {**spellings(named), **sheets.get(SPELLINGS, {})}


def field_label(field: str, spelt: Mapping[str, str]) -> str:
    return spelt.get(field) or as_spelt(field)


def keeping(spelt: Mapping[str, str], sheets: Sheets) -> list[Effect]:
    """What adds these spellings to the sheet. Nothing, if it has them already."""
    known = sheets.get(SPELLINGS, {})
    news = {key: name for key, name in spelt.items() if known.get(key) != name}
    return [Effect("create", SPELLINGS, value=news)] if news else []
