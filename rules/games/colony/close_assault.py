"""Close assault: the charge, the defender's nerve, and rounds of fighting until one side gives.

An unsettled assault is nothing but the next round on the list of owed rolls, so dismissing that
calls it off.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated

from rules import BadInput, Number, Outcome, Sheet, Table, Who, Whole
from rules.effects import OWED
from rules.game import Measure
from rules.games.colony.battle import owe_test
from rules.games.colony.model import MOST_ELEMENTS, UNIT, Colony, game
from rules.games.colony.morale import charges
from rules.games.colony.units import Unit, fielded, standing

Attacker = Annotated[Sheet, Who("Attacker", kind=UNIT, listed=standing)]
Defender = Annotated[
    Sheet,
    Who("Defender", kind=UNIT, listed=lambda s, got: standing(s, got) and s != got.get("attacker")),
]
Strength = Annotated[int | None, Whole("Strength at the charge", 1, MOST_ELEMENTS, unset="as now")]
TO_TAKE_IT: dict[str, Measure] = {
    "to take it": lambda end: end["winner"] == "attacker",
    "to fight on": lambda end: end["fighting"],
}


@game.procedure("Close assault", chances=TO_TAKE_IT)
def assault(table: Table[Colony], attacker: Attacker, defender: Defender) -> Outcome:
    """The attacker tests to charge, and the defender to stand. If both pass, a fight is owed."""
    charging, holding = fielded(table, attacker), fielded(table, defender)
    if attacker == defender or (charging.side == holding.side and not charging.ordinary):
        raise BadInput(f"{charging.name} cannot assault its own side.")
    troops = charging.troops
    if troops.threat is None:
        raise BadInput(f"{troops.label} cannot close assault.")
    for owed in table.sheets(OWED):
        given = owed.fields.get("given", {})
        if attacker.id in (given.get("attacker"), given.get("defender")):
            raise BadInput(f"{charging.name} is still in a close fight.")
    table.say(f"{charging.name} against {holding.name}")
    if not charges(table, charging.morale):
        return Outcome("No assault", "failure", winner=None, fighting=False)
    threat = troops.threat
    if holding.ordinary and troops.threat_to_ordinary is not None:
        threat = troops.threat_to_ordinary
    table.say(f"{troops.label} charge: threat {threat:+}")
    if not holding.test_confidence(threat).passed:
        return _falls_back(table, holding, "attacker")
    return _fight_on(table, charging, holding, charging.strength, holding.strength)


@game.procedure(
    "Close fight",
    chances=TO_TAKE_IT,
    choices=["attacker-losses", "defender-losses"],
    listed=False,
)
def fight(
    table: Table[Colony],
    attacker: Attacker,
    defender: Defender,
    attackers: Strength = None,
    defenders: Strength = None,
) -> Outcome:
    """One round: enter the casualties, then the defender tests, then the attacker."""
    sides = {"defender": Unit(table, defender), "attacker": Unit(table, attacker)}
    began = {
        "attacker": attackers or sides["attacker"].strength,
        "defender": defenders or sides["defender"].strength,
    }
    untested: dict[str, Sequence[str]] = {}
    if all(unit.strength for unit in sides.values()):
        for role, unit in reversed(sides.items()):
            prompt = f"{unit.name}: elements lost?"
            untested[role] = unit.suffer(
                table.ask(Number(f"{role}-losses", prompt, 0, unit.strength))
            )
    left = [role for role, unit in sides.items() if unit.strength]
    if len(left) < 2:
        _owe_tests(table, sides, untested)
        return _wiped_out(left)
    threats = table.rules.threats
    for (role, unit), other in zip(sides.items(), reversed(sides), strict=True):
        half_lost = 2 * unit.strength <= began[role]
        threat = threats.close_fight_half_lost if half_lost else threats.close_fight
        del untested[role]
        if not unit.test_confidence(threat).passed:
            _owe_tests(table, sides, untested)
            return _falls_back(table, unit, other)
    return _fight_on(table, sides["attacker"], sides["defender"], *began.values())


def _fight_on(
    table: Table[Colony], attacker: Unit, defender: Unit, attackers: int, defenders: int
) -> Outcome:
    given: dict[str, object] = {"attacker": attacker.sheet, "defender": defender.sheet}
    if table.rules.half_lost_in == "assault":
        given |= {"attackers": attackers, "defenders": defenders}
    table.owe(fight, f"Fight: {attacker.name} v {defender.name}", given)
    table.say("Fight a round, then enter the losses")
    return Outcome("Both stand", "alarm", winner=None, fighting=True)


def _falls_back(table: Table[Colony], loser: Unit, winner: str) -> Outcome:
    table.say(table.rules.level(loser.level).limits)
    if winner == "attacker":
        return Outcome("Defender falls back", "success", winner=winner, fighting=False)
    return Outcome("Attacker falls back", "failure", winner=winner, fighting=False)


def _wiped_out(left: Sequence[str]) -> Outcome:
    if not left:
        return Outcome("Both wiped out", "alarm", winner=None, fighting=False)
    if left[0] == "attacker":
        return Outcome("Defender wiped out", "success", winner="attacker", fighting=False)
    return Outcome("Attacker wiped out", "failure", winner="defender", fighting=False)


def _owe_tests(
    table: Table[Colony], sides: Mapping[str, Unit], untested: Mapping[str, Sequence[str]]
) -> None:
    """A winner who did not have to test this round still answers for its casualties."""
    for role, events in untested.items():
        if events and sides[role].strength:
            owe_test(table, sides[role], events)
