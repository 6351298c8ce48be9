"""The referee's own changes to sheets of any kind: adding, editing and removing them."""

from collections.abc import Mapping
from typing import Any

from rules.effects import CHARACTER, Effect, Fields, field_key, kind_of, name_of, name_slug, slug
from rules.errors import BadInput, quoted
from rules.spelling import keeping, spellings
from station.errors import Conflict
from station.play.badges import CHIP, wearer
from station.play.clerk import Clerk
from station.play.identities import new_id
from station.play.removing import removal

LONGEST_NAME = 80


def add_sheet(clerk: Clerk, kind: str, name: str) -> str:
    """Returns its id."""
    id = new_id(kind, name, clerk.sheets, clerk.starting_sheets, clerk.identities.used())
    _, name = _parsed(clerk, id, "name", name)
    _check_name_is_free(clerk, id, name)
    clerk.edit([Effect("create", id, value={"name": name})], f"Added {name}")
    return id


def edit_sheet(clerk: Clerk, id: str, changes: Mapping[str, Any], reason: str) -> None:
    """A blank value clears its field."""
    before = editable_fields(clerk, id)
    parsed = dict(_parsed(clerk, id, *change) for change in changes.items())
    if "name" in parsed and name_slug(parsed["name"]) != name_slug(before["name"]):
        _check_name_is_free(clerk, id, parsed["name"])
    effects = [Effect("set", id, f, v) for f, v in parsed.items() if before.get(f) != v]
    if effects and kind_of(id) == CHARACTER:
        own = (name for name in changes if clerk.library.is_specialty(field_key(name)))
        effects += keeping(spellings(own), clerk.sheets)
    if effects:
        clerk.edit(effects, reason or f"Edited {before['name']}")


def remove_sheet(clerk: Clerk, id: str, reason: str) -> list[str]:
    """Returns what that has taken away."""
    name = editable_fields(clerk, id)["name"]
    made = removal([id], clerk.sheets, clerk.library)
    clerk.edit(made.effects, reason or f"Removed {name}")
    return made.losses


def editable_fields(clerk: Clerk, id: str) -> Fields:
    if id not in clerk.sheets or kind_of(id) not in clerk.library.fields:
        raise BadInput(f"There is no sheet {quoted(id)}.")
    return {"name": id.partition("/")[2], **clerk.sheets[id]}


def _parsed(clerk: Clerk, id: str, field: str, value: object) -> tuple[str, Any]:
    blank = value in ("", [])
    field, stored = clerk.library.parse_field(
        kind_of(id), field, None if blank else value, clerk.sheets
    )
    if field == "name" and not (stored and slug(stored) and len(stored) <= LONGEST_NAME):
        raise BadInput(f"A name has a letter or digit, and at most {LONGEST_NAME} characters.")
    if field in ("badge", CHIP) and stored:
        others = {other: fields for other, fields in clerk.sheets.items() if other != id}
        if other := wearer(str(stored), others):
            raise BadInput(f"{name_of(other, others)} has that badge.")
    return field, stored


def _check_name_is_free(clerk: Clerk, id: str, name: str) -> None:
    """Two of one name could not be told apart on a menu."""
    kind, sheets = kind_of(id), clerk.sheets
    names = (name_slug(name_of(other, sheets)) for other in sheets if kind_of(other) == kind)
    if name_slug(name) in names:
        raise Conflict(f"There is a {kind} called {quoted(name)} already.")
