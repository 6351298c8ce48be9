"""Setting up a battle from the keys: units, controllers, and a clean table."""

from itertools import count
from typing import Annotated

from rules import BadInput, Flag, Outcome, Table, Text, Whole
from rules.effects import OWED, sheet_id
from rules.games.colony import model
from rules.games.colony.model import CONTROLLER, ORDINARY, UNIT, Colony, game
from rules.games.colony.units import controllers_of

Called = Annotated[str, Text("Name", unset="numbered")]


@game.procedure("Add a unit")
def add_unit(
    table: Table[Colony],
    side: Annotated[str, model.SIDE],
    quality: Annotated[str, model.QUALITY],
    elements: Annotated[int, model.ELEMENTS],
    troops: Annotated[str, model.TROOPS],
    bodyguard: Annotated[bool, Flag("Bodyguard (colony)")] = False,
    leadership: Annotated[int, Whole("Leadership (others)", 1, 3)] = 2,
    name: Called = "",
) -> Outcome:
    """Put a unit on the table. A colony's first unit brings its controller with it."""
    if bodyguard and side == ORDINARY:
        raise BadInput("Only a colony has bodyguards.")
    force = table.rules.colony_names.get(side, "Unit")
    name = _free_name(table, UNIT, name, force)
    unit = table.create(UNIT, name, side=side, quality=quality, elements=elements, troops=troops)
    unit.set("bodyguard", bodyguard or None)
    table.say(f"{name}: {elements} {quality} {table.rules.troops[troops].label.lower()}")
    if side == ORDINARY:
        unit.set("leadership", leadership)
        table.say(f"Leadership {leadership}")
    else:
        _ensure_controller(table, side)
    return Outcome("Unit added", "success", unit=unit.id)


@game.procedure("Add pseudo controller")
def add_controller(
    table: Table[Colony],
    side: Annotated[str, model.COLONY],
    leadership: Annotated[int, Whole("Leadership", 2, 3)],
    name: Called = "",
) -> Outcome:
    """Add a pseudo controller, to take over when those with better leadership have fallen."""
    _ensure_controller(table, side)
    name = _free_name(table, CONTROLLER, name, f"{table.rules.colony_names[side]} pseudo")
    heir = table.create(CONTROLLER, name, side=side, leadership=leadership)
    table.say(f"{name}: leadership {leadership}")
    return Outcome("Controller added", "success", controller=heir.id)


@game.procedure("New battle", referee=True)
def new_battle(
    table: Table[Colony], keep: Annotated[bool, Flag("Keep the same forces")] = True
) -> Outcome:
    """Restore every unit and controller, or remove them all. Tests and fights owed are dropped."""
    for owed in table.sheets(OWED):
        given = owed.fields.get("given", {})
        if any(str(value).startswith(f"{UNIT}/") for value in given.values()):
            owed.remove()
    for sheet in table.sheets(UNIT) + table.sheets(CONTROLLER):
        if not keep:
            sheet.remove()
            continue
        for field in ("elements_lost", "levels_lost", "sacrifice", "destroyed"):
            sheet.set(field, None)
    table.say("Every unit is fresh" if keep else "The table is empty")
    return Outcome("New battle")


def _ensure_controller(table: Table[Colony], side: str) -> None:
    if not controllers_of(table, side):
        name = f"{table.rules.colony_names[side]} controller"
        table.create(CONTROLLER, name, side=side, leadership=1)
        table.say(f"{name}: leadership 1")


def _free_name(table: Table[Colony], kind: str, name: str, stem: str) -> str:
    if not name:
        names = (f"{stem} {number}" for number in count(1))
        return next(name for name in names if not table.find(sheet_id(kind, name)))
    if taken := table.find(sheet_id(kind, name)):
        raise BadInput(f"There is already a {kind} called {taken.name}.")
    return name
