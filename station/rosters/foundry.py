"""Actors as Foundry VTT exports them from its `alienrpg` system.

Only `.value` is read. Beside it, `.mod` is the whole pool as Foundry last worked it out.
Armour, supplies and full health are worked out here as that system does it, since from Foundry 13
it stores none of them.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.effects import CHARACTER
from rules.errors import BadInput, quoted
from rules.foundry_markup import without_markup
from station.rosters.cells import is_blank, normalise, whole_number
from station.rosters.fields import SheetFields
from station.rosters.limits import MOST_ROWS, TOO_MANY_ROWS
from station.rosters.roster import Problem, Roster

CREATURE = "creature"
ATTRIBUTES = {"strength": "str", "agility": "agl", "wits": "wit", "empathy": "emp"}
SKILLS = {
    "heavy_machinery": "heavyMach",
    "close_combat": "closeCbt",
    "stamina": "stamina",
    "ranged_combat": "rangedCbt",
    "mobility": "mobility",
    "piloting": "piloting",
    "observation": "observation",
    "survival": "survival",
    "comtech": "comtech",
    "command": "command",
    "manipulation": "manipulation",
    "medical_aid": "medicalAid",
}
OF_A_CHARACTER = {
    **{field: f"attributes.{key}.value" for field, key in ATTRIBUTES.items()},
    **{field: f"skills.{key}.value" for field, key in SKILLS.items()},
    **{field: f"consumables.{field}.value" for field in ("air", "power", "food", "water")},
    "stress": "header.stress.value",
    "health": "header.health.value",
    "armour": "general.armor.value",
    "agenda": "general.agenda.value",
    "signature_item": "general.sigItem.value",
}
FROM_ITEMS = {
    "armour": "armorrating",
    "air": "airsupply",
    "power": "power",
    "food": "food",
    "water": "water",
}
HEALTH_FOR_BEING_TOUGH = 2
MOST_ITEMS = 1000
LONGEST_MARKUP = 50_000
"""Far more than a sheet keeps of its words."""
OF_A_CREATURE = {
    "health": "header.health.value",
    "armour": "attributes.armorrating.value",
    "speed": "attributes.speed.value",
    "mobility": "general.mobility.value",
    "observation": "general.observation.value",
    "traits": "general.special.value",
}


def read_actors(actors: Sequence[Any], known: SheetFields) -> Roster:
    """Each actor counts as a row."""
    if len(actors) > MOST_ROWS:
        raise BadInput(TOO_MANY_ROWS)
    if not any(map(_system, actors)):
        raise BadInput("This JSON holds no Foundry VTT actor. In Foundry, use Export Data on one.")
    roster = Roster(covered={*OF_A_CHARACTER, *OF_A_CREATURE, "synthetic", "secret_synthetic"})
    for row, actor in enumerate(actors, start=1):
        try:
            kind, cells = _cells(actor)
        except BadInput as problem:
            roster.problems.append(Problem(row, str(problem)))
        else:
            roster.add(row, cells.items(), known, kind)
    return roster


def _cells(actor: Any) -> tuple[str, dict[str, str]]:
    if not (system := _system(actor)):
        raise BadInput("This is not a Foundry VTT actor.")
    name, kind = _text(actor, "name"), _text(actor, "type").lower()
    if kind not in ("character", "synthetic", CREATURE):
        expected = "a character, a synthetic or a creature"
        raise BadInput(f"{quoted(name)} is of the type {quoted(kind)}, not {expected}.")
    paths = OF_A_CREATURE if kind == CREATURE else OF_A_CHARACTER
    cells = {
        field: without_markup(_text(system, path)[:LONGEST_MARKUP]) for field, path in paths.items()
    }
    full = _number(system, "header.health.max")
    if kind != CREATURE:
        cells |= _totals_of_items(actor)
        full = full or _full_health(actor)
    if full and full >= _number(system, "header.health.value"):
        cells["max_health"] = str(full)
    if kind == CREATURE:
        speed = "" if cells["speed"] == "0" else cells["speed"]
        return CREATURE, {**cells, "name": name, "speed": speed, "unseen": "yes"}
    if lacking := [key for field, key in ATTRIBUTES.items() if is_blank(cells[field])]:
        raise BadInput(f"{quoted(name)} has no attributes.{lacking[0]}: is it an alienrpg actor?")
    if _text(system, "header.npc").lower() == "true":
        cells["npc"] = "yes"
    if kind == "synthetic":
        cells["synthetic"] = "yes"
        if _text(system, "header.synthstress").lower() in ("true", "1"):
            cells["secret_synthetic"] = "yes"
    return CHARACTER, {**cells, "name": name}


def _totals_of_items(actor: Any) -> dict[str, str]:
    """What the active items add up to. An older actor with no such item keeps its stored total."""
    never_stored = _number(_text(actor, "_stats.coreVersion").partition(".")[0]) >= 13
    totals = {}
    for field, key in FROM_ITEMS.items():
        held = [(item, _number(_system(item), f"attributes.{key}.value")) for item in _items(actor)]
        if never_stored or any(amount for _, amount in held):
            totals[field] = str(sum(amount for item, amount in held if _is_active(item)))
    return totals


def _full_health(actor: Any) -> int:
    """Strength, with what gear and talents add. It is 0 if they add nothing: the game's default."""
    added = 0
    for item in _items(actor):
        if _is_active(item):
            added += _number(_system(item), "modifiers.attributes.health.value")
        if (_text(item, "type"), _text(item, "name").lower()) == ("talent", "tough"):
            added += HEALTH_FOR_BEING_TOUGH
    return added and added + _number(_system(actor), "attributes.str.value")


def _items(actor: Any) -> list[Any]:
    items = actor.get("items")
    if isinstance(items, list) and len(items) > MOST_ITEMS:
        raise BadInput(f"{quoted(_text(actor, 'name'))} has over {MOST_ITEMS:,} items.")
    return items if isinstance(items, list) else []


def _is_active(item: Any) -> bool:
    """Foundry 13 stores the word, and older versions a boolean. `fLocker` is the foot locker."""
    return _text(_system(item), "header.active").lower() == "true"


def _system(actor: Any) -> Mapping[str, Any]:
    """Before version 10, Foundry called it `data`."""
    system = actor.get("system", actor.get("data")) if isinstance(actor, dict) else None
    return system if isinstance(system, dict) else {}


def _number(value: Any, path: str = "") -> int:
    return whole_number(_text(value, path)) or 0


def _text(value: Any, path: str) -> str:
    for key in filter(None, path.split(".")):
        value = value.get(key) if isinstance(value, dict) else None
    return "" if value is None else normalise(str(value))
