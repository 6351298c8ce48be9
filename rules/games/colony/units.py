"""Units and controllers as their sheets tell them.

A unit's level is stored as the number of levels lost, so that undoing one test leaves the
others whole. Sacrifice is a flag over it, which is how the earlier level comes back.
"""

from collections.abc import Collection

from rules import BadInput, Sheet, Table
from rules.arguments import Given
from rules.errors import unknown
from rules.games.colony.model import CONTROLLER, ORDINARY, SACRIFICE, UNIT, Colony, Troops
from rules.games.colony.morale import Morale, Tested, confidence_test


class Unit:
    def __init__(self, table: Table[Colony], sheet: Sheet) -> None:
        self.table = table
        self.sheet = sheet
        self.name = sheet.name
        self.side = sheet.text("side")
        self.ordinary = self.side == ORDINARY
        self.ladder = [
            *(table.rules.ordinary_levels if self.ordinary else table.rules.colony_levels)
        ]

    @property
    def strength(self) -> int:
        return max(0, self.sheet.number("elements") - self.sheet.number("elements_lost", 0))

    @property
    def level(self) -> str:
        if self.sheet.flag("sacrifice") and not self.ordinary:
            return SACRIFICE
        return self.ladder[min(self.sheet.number("levels_lost", 0), len(self.ladder) - 1)]

    @property
    def troops(self) -> Troops:
        return self.table.rules.troops[self._one_of("troops", self.table.rules.troops)]

    @property
    def morale(self) -> Morale:
        """The unit's own die, and its controller's leadership."""
        if self.ordinary:
            leadership = self.sheet.number("leadership")
        elif controller := in_control(self.table, self.side):
            leadership = controller.number("leadership")
        else:
            leadership = self.table.rules.leaderless
        quality = self._one_of("quality", self.table.rules.qualities)
        return Morale(self.name, quality, leadership, self.level)

    def test_confidence(self, threat: int) -> Tested:
        tested = confidence_test(self.table, self.morale, threat)
        if not tested.passed:
            self.fall_to(tested.level)
        return tested

    def fall_to(self, level: str) -> None:
        fall = self.ladder.index(level) - self.ladder.index(self.level)
        self.sheet.add("levels_lost", fall, high=len(self.ladder) - 1)

    def suffer(self, destroyed: int, damaged: int = 0) -> list[str]:
        """Take one attack's casualties, and name the events that they amount to."""
        before = self.strength
        if destroyed + damaged > before:
            raise BadInput(f"{self.name} has only {before} left, not {destroyed + damaged}.")
        events = []
        if destroyed and not self.sheet.number("elements_lost", 0):
            events.append("first-loss")
        if 2 * (destroyed + damaged) >= before:
            events.append("heavy-casualties")
        self.sheet.add("elements_lost", destroyed, high=self.sheet.number("elements"))
        self.table.say(f"{self.name}: {self.strength} of {self.sheet.number('elements')} left")
        return events

    def _one_of(self, field: str, known: Collection[str]) -> str:
        if (value := self.sheet.text(field)) not in known:
            raise unknown(f"{field} on {self.name}'s sheet:", value, known)
        return value


def fielded(table: Table[Colony], sheet: Sheet) -> Unit:
    unit = Unit(table, sheet)
    if not unit.strength:
        raise BadInput(f"{unit.name} has been wiped out.")
    return unit


def standing(sheet: Sheet, earlier: Given) -> bool:
    """For menus: a unit with an element left."""
    return sheet.number("elements", 1) > sheet.number("elements_lost", 0)


def units_of(table: Table[Colony], side: str) -> list[Unit]:
    sheets = (sheet for sheet in table.sheets(UNIT) if sheet.fields.get("side") == side)
    return [Unit(table, sheet) for sheet in sheets if standing(sheet, {})]


def controllers_of(table: Table[Colony], side: str) -> list[Sheet]:
    return [sheet for sheet in table.sheets(CONTROLLER) if sheet.fields.get("side") == side]


def in_control(table: Table[Colony], side: str) -> Sheet | None:
    """The living controller with the best leadership, or None when the last has fallen."""
    controllers = controllers_of(table, side)
    if not controllers:
        raise BadInput(f"The {side} colony has no controller. Add one first.")
    living = (sheet for sheet in controllers if not sheet.flag("destroyed"))
    return min(living, key=lambda sheet: sheet.number("leadership"), default=None)
