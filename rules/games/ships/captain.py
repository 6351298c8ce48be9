"""A captain's order to a post. It is only advice: the player at the post still chooses.

The order is asked in secret and kept on that player's own sheet, so nobody else's page shows it.
"""

from collections.abc import Mapping
from typing import Annotated

from rules import BadInput, Choice, Named, Outcome, Sheet, Table, Who
from rules.arguments import Given
from rules.effects import CHARACTER
from rules.games.ships.crew import at_post, broken_components
from rules.games.ships.model import CAPTAINS_ORDERS, ORDERS, PHASES, SHIP, Post, Ships, repairs
from rules.games.stress.cast import is_player

NO_ORDER = "none"


def _ship_of(table: Table[Ships], captain: Sheet) -> Sheet | None:
    """The ship in battle that this character commands."""
    in_battle = (ship for ship in table.sheets(SHIP) if "position" in ship)
    return next((ship for ship in in_battle if at_post(table, ship, "captain") == captain), None)


class Captain(Who):
    def offered(self, table: Table[Ships], earlier: Given) -> Mapping[str, str]:
        return {who.id: who.name for who in table.sheets(CHARACTER) if _ship_of(table, who)}


def command(
    table: Table[Ships],
    who: Annotated[Sheet, Captain("Captain")],
    post: Annotated[Post, Named("Post", PHASES)],
) -> Outcome:
    """Send a secret order to the player at a post. It is only advice: they still choose."""
    ship = _ship_of(table, who)
    if ship is None:
        raise BadInput(f"{who.name} is not in command of a ship in battle.")
    crew = at_post(table, ship, post)
    if crew is None or crew == who or not is_player(crew):
        raise BadInput(f"No other player is at the {post} post, so the captain chooses for it.")
    mending = repairs(broken_components(table, ship)) if post == "engineer" else {}
    options = {**ORDERS[post], **mending, NO_ORDER: "No order"}
    order = table.ask(Choice("order", f"Order to {crew.short_name}?", options, who.id))
    crew.set(CAPTAINS_ORDERS[post], None if order == NO_ORDER else options[order])
    table.say(f"{who.short_name} has a word with {crew.short_name}")
    return Outcome("Order sent", post=post)


def clear_orders(table: Table[Ships], ship: Sheet, *posts: Post) -> None:
    for post in posts:
        if post in ship and (crew := table.find(ship.text(post))):
            crew.set(CAPTAINS_ORDERS[post], None)
