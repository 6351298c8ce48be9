"""Dice formulas that are one tap away: named favourites, and those rolled lately.

A favourite belongs to a character or, with no owner, to the whole table. Each is a sheet, so it is
journalled, shared and undone like any edit. Recent formulas are read from the results themselves.
"""

from dataclasses import dataclass

from rules.arguments import Who
from rules.effects import Effect, Sheets, kind_of, name_of, name_slug
from rules.errors import BadInput, quoted, unknown
from rules.formula.parsing import parse
from rules.library import DICE, PLAIN_ROLL
from rules.phrases import _
from station.play.clerk import Clerk

FAVOURITE = "favourite"
MOST_FAVOURITES = 40
"""For each character, and for the table."""
LONGEST_NAME = 40
MOST_RECENT = 8
RECORDS_SEARCHED = 1000
"""Recent formulas come from this many of the journal's latest records."""


@dataclass(frozen=True)
class Favourite:
    id: str
    name: str
    formula: str
    target: int | None = None
    owner: str | None = None
    """A character's id, or None for the table."""


@dataclass(frozen=True)
class Recent:
    formula: str
    target: int | None


def all_favourites(sheets: Sheets) -> list[Favourite]:
    """Oldest first. Those of a removed character are left out, and come back with an undo."""
    saved = (
        Favourite(id, fields["name"], fields["formula"], fields.get("target"), fields.get("owner"))
        for id, fields in sheets.items()
        if kind_of(id) == FAVOURITE and fields.keys() >= {"name", "formula"}
    )
    return [each for each in saved if each.owner is None or each.owner in sheets]


def favourites_for(who: str | None, sheets: Sheets) -> list[Favourite]:
    """A character's own, and then the table's."""
    usable = (each for each in all_favourites(sheets) if each.owner in (who, None))
    return sorted(usable, key=lambda each: each.owner is None)


def find_favourite(wanted: str, who: str | None, sheets: Sheets) -> Favourite:
    """By id or name. With nobody named, a character's is found if no other has that name."""
    usable = favourites_for(who, sheets) if who else all_favourites(sheets)
    matches = [e for e in usable if wanted == e.id or name_slug(wanted) == name_slug(e.name)]
    if not matches:
        raise unknown(FAVOURITE, wanted, (name_slug(each.name) for each in usable))
    matches = [each for each in matches if each.owner == who] or matches
    if len(matches) > 1:
        raise BadInput(f"Several characters have {quoted(wanted)}. Say who rolls it.")
    return matches[0]


def save_favourite(
    clerk: Clerk, owner: str | None, name: str, formula: str, target: int | None = None
) -> None:
    """It takes the place of any that this owner has under the same name."""
    sheets, name = clerk.public_sheets, " ".join(name.split())
    if not name_slug(name) or len(name) > LONGEST_NAME:
        raise BadInput(
            _("A name has a letter or digit, and at most {most} characters.", most=LONGEST_NAME)
        )
    roll = clerk.library.procedure(PLAIN_ROLL)
    given = roll.parse({"formula": formula, "target": target}, sheets)
    id = f"{FAVOURITE}/{owner or 'table'}/{name_slug(name)}"
    owned = [each for each in all_favourites(sheets) if each.owner == owner]
    if id not in sheets and len(owned) >= MOST_FAVOURITES:
        raise BadInput(
            _("There is room for {most} favourites. Remove one first.", most=MOST_FAVOURITES)
        )
    fields = {"name": name, "owner": owner, "target": None, **given}
    if sheets.get(id) != fields:
        clerk.edit([Effect("create", id, value=fields)], f"Saved {_described(name, owner, sheets)}")


def remove_favourite(clerk: Clerk, favourite: Favourite) -> None:
    what = _described(favourite.name, favourite.owner, clerk.public_sheets)
    clerk.edit([Effect("remove", favourite.id)], f"Removed {what}")


def given_for(favourite: Favourite, who: str | None = None) -> dict[str, object]:
    """The arguments of `PLAIN_ROLL`. Its owner rolls it, unless another is named."""
    roller = who or favourite.owner
    given = {"formula": favourite.formula, "target": favourite.target, "name": favourite.name}
    return {key: value for key, value in {**given, "who": roller}.items() if value is not None}


def given_by_line(line: str, clerk: Clerk) -> dict[str, object]:
    """The same for a formula or a favourite's name, which may follow a roller: 'Otto: 2d6+3'."""
    sheets = clerk.public_sheets
    names = {name_slug(each.name) for each in all_favourites(sheets)}
    roller, colon, wanted = line.partition(":")
    if not colon or name_slug(line) in names:
        roller, wanted = "", line
    who = character_named(roller.strip(), clerk) if roller else None
    if name_slug(wanted) in names and not _is_formula(wanted):
        return given_for(find_favourite(wanted, who, sheets), who)
    return {"formula": wanted, "who": who}


def _is_formula(text: str) -> bool:
    """A formula is taken at its word, since '2d6+3' and '2d6-3' are one name to a favourite."""
    try:
        parse(text)
    except BadInput:
        return False
    return True


def recent_formulas(clerk: Clerk, who: str | None = None) -> list[Recent]:
    """One character's or everyone's, latest first. Secret rolls and favourites are left out."""
    journal = clerk.journal
    undone, since = journal.undone(), journal.last_position() - RECORDS_SEARCHED
    rolled = (
        Recent(given["formula"], given.get("target"))
        for id, given in journal.public_arguments(PLAIN_ROLL, since)
        if id not in undone and "formula" in given and "name" not in given
        if who in (None, given.get("who"))
    )
    return list(dict.fromkeys(rolled))[:MOST_RECENT]


def character_named(word: str, clerk: Clerk) -> str:
    """The id of the character with this id, name or badge."""
    return Who("Who").pick("who", word, clerk.library.table(DICE, clerk.public_sheets), {})


def _described(name: str, owner: str | None, sheets: Sheets) -> str:
    whose = name_of(owner, sheets) if owner else "the table"
    return f"{whose}'s favourite, {name}"
