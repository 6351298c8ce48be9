"""Space combat between two ships, whose crews roll stress dice. This page is the game's menu."""

from rules import Game
from rules.game import Measure
from rules.games.ships import battle, captain, dock, model
from rules.games.stress import DECISIONS, TO_HIT, TO_SUCCEED

game = Game("Space combat", model.Ships)
game.sheet_fields(model.sheet_fields)

TO_HARM: dict[str, Measure] = {
    "to hurt": lambda end: end["damage"],
    "to knock out": lambda end: end["out"],
}

game.procedure("Start a battle", referee=True)(battle.engage)
game.procedure("Carry on a battle")(battle.resume)
game.procedure("Repair", chances=TO_SUCCEED, choices=DECISIONS)(dock.repair)
game.procedure("A single shot", chances=TO_HIT, choices=DECISIONS, referee=True)(dock.shot)
game.procedure("Damage a ship", chances=TO_HARM, referee=True)(dock.hit)
game.procedure("Refit a ship", referee=True)(dock.refit)
game.procedure("End a battle", referee=True)(battle.break_off)
game.procedure("Captain's order")(captain.command)

IN_BATTLE = (*DECISIONS, "burn", "swap")
game.procedure("Secret orders", listed=False)(battle.orders)
game.procedure("Carry out an order", chances=TO_SUCCEED, choices=IN_BATTLE, listed=False)(
    battle.act
)
game.procedure("A hit lands", chances=TO_HARM, listed=False)(battle.impact)
