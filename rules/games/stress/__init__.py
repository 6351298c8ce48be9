"""Stress dice: every 6 is a success, and a 1 on a stress die risks panic.

This page is the game's menu, most used first.
"""

from rules import Game
from rules.game import Measure
from rules.games.stress import acts, combat, model, nerves, pools, skills, supplies, wounds

game = Game("Stress dice", model.Stress)
game.sheet_fields(model.sheet_fields)

DECISIONS = ("push", "spend")
TO_PANIC: dict[str, Measure] = {"to panic": lambda end: end["panic"] is not None}
TO_SUCCEED: dict[str, Measure] = {"to succeed": lambda end: end["success"], **TO_PANIC}
TO_HIT: dict[str, Measure] = {"to hit": lambda end: end["success"], **TO_PANIC}
TO_DROP: dict[str, Measure] = {"to drop": lambda end: end["used"]}
TO_HURT: dict[str, Measure] = {"to hurt": lambda end: end["damage"]}
TO_LIVE: dict[str, Measure] = {"to live": lambda end: end["survives"]}
TO_HOLD: dict[str, Measure] = {"to keep calm": lambda end: not end["panics"]}
TO_STOP: dict[str, Measure] = {"to be stopped": lambda end: end["stops"]}

game.procedure("Skill roll", chances=TO_SUCCEED, choices=DECISIONS)(skills.skill)
game.procedure("Attack", chances=TO_HIT, choices=DECISIONS)(combat.attack)
game.procedure("Opposed roll", chances=TO_SUCCEED, choices=DECISIONS)(skills.oppose)
game.procedure("Use a supply", chances=TO_DROP)(supplies.consume)
game.procedure("Buy a stunt")(skills.stunt)
game.procedure("Steady a friend", chances=TO_SUCCEED, choices=DECISIONS)(skills.steady)
game.procedure("Signature item")(nerves.signature_item)
game.procedure("Roll a pool", chances=TO_SUCCEED, choices=["push"])(pools.roll)

game.procedure("Stress or relief", referee=True)(nerves.change_stress)
game.procedure("Call for panic", referee=True)(nerves.call_panic)
game.procedure("End panic", referee=True)(nerves.end_panic)
game.procedure("Creature attacks", chances=TO_HURT, referee=True)(combat.creature_attack)
game.procedure("Damage", chances=TO_HURT, referee=True)(wounds.damage)
game.procedure("Heal", referee=True)(wounds.heal)
game.procedure("Death roll", chances=TO_LIVE, referee=True)(wounds.death_roll)
game.procedure("Split up or rejoin", referee=True)(nerves.split_up)

game.procedure("Supply by number", chances=TO_DROP)(supplies.supply)
game.procedure("Bring on a creature", referee=True)(combat.bring_on)
game.procedure("Act break", referee=True)(acts.act_break)
game.procedure("Open conflict", referee=True)(acts.conflict)
game.procedure("Unmask", referee=True)(wounds.unmask)
game.procedure("Experience", referee=True)(acts.experience)
game.procedure("Critical injury")(wounds.critical_injury)

game.procedure("Panic roll", chances=TO_HOLD, listed=False)(nerves.panic_roll)
game.procedure("Malfunction", chances=TO_STOP, listed=False)(wounds.malfunction)
game.procedure("Hand over a character", referee=True, listed=False)(acts.hand_over)
