"""A battle, as short procedures that each owe the next: orders, an action, a hit.

All its state is on the battle's sheet and the two ships'. What is due follows from that alone, so
a dismissed roll can be owed again. Orders are a procedure apart, with no odds, because odds shown
after the first secret order would tell the other side what it was.
"""

from typing import Annotated

from rules import BadInput, Choice, Outcome, Sheet, Table, Who, Whole
from rules.games.ships import track
from rules.games.ships.actions import carry_out, possible_orders
from rules.games.ships.captain import clear_orders
from rules.games.ships.crew import players_at, speaker
from rules.games.ships.hull import is_out, take_hit
from rules.games.ships.model import (
    BATTLE,
    DONE,
    EDGE,
    NO_ROLL_OF_THEIR_OWN,
    PHASES,
    SHIP,
    Post,
    Ships,
)
from rules.games.stress.pools import Rolled
from rules.wording import packed

IN_BATTLE_ONLY = ("position", "speed", "initiative", "locked", "order", "incoming")

Battle = Annotated[Sheet, Who("Battle", kind=BATTLE)]


def engage(
    table: Table[Ships],
    ship: Annotated[Sheet, Who("Ship", kind=SHIP, listed=lambda it, _: "position" not in it)],
    card: Annotated[int, Whole("Initiative card", 1, 10)],
    enemy: Annotated[
        Sheet, Who("Enemy", kind=SHIP, listed=lambda it, given: it != given.get("ship"))
    ],
    enemy_card: Annotated[int, Whole("Enemy's card", 1, 10)],
) -> Outcome:
    """Put two ships at the ends of the range track. The lower initiative card acts first."""
    if ship == enemy:
        raise BadInput("A battle takes two different ships.")
    if card == enemy_card:
        raise BadInput("The two captains cannot hold the same initiative card.")
    for each, zone, initiative in ((ship, -EDGE, card), (enemy, EDGE, enemy_card)):
        if is_out(each):
            raise BadInput(f"{each.name} is out of action. Refit it first.")
        if battle_of(table, each):
            raise BadInput(f"{each.name} is already in a battle.")
        _stand_down(each)
        each.set("position", zone)
        each.set("speed", each.number("starting_speed", table.rules.starting_speed))
        each.set("initiative", initiative)
    name = f"{ship.name} v {enemy.name}"
    battle = table.create(BATTLE, name, left=ship.id, right=enemy.id, turn=1, phase=PHASES[0])
    table.say(f"{(ship if card < enemy_card else enemy).name} acts first")
    return carry_on(table, battle, Outcome("Contact", "alarm"))


def orders(table: Table[Ships], battle: Battle) -> Outcome:
    """Both sides choose in secret, and the orders are revealed together."""
    pairs, phase = _in_initiative_order(table, battle), _phase(battle)
    if any("order" in ship for ship, _ in pairs):
        raise BadInput("The orders for this phase are given. Choose 'Carry on a battle'.")
    track.show(table, battle)
    table.say(f"Turn {battle.number('turn')}, {phase} phase, gap {track.gap(*pairs[0])}")
    chosen = [_secret_order(table, phase, ship, enemy) for ship, enemy in pairs]
    labels = {}
    for (ship, _), (order, label) in zip(pairs, chosen, strict=True):
        ship.set("order", order)
        clear_orders(table, ship, phase)
        labels[ship.id] = label
    sides = track.sides(table, battle)
    for line in packed(f"{ship.name}: {labels[ship.id].lower()}" for ship in sides):
        table.say(line)
    for ship, enemy in pairs:
        if ship.text("order") == "go-dark" and enemy.flag("locked"):
            enemy.set("locked", None)
            table.say(f"{enemy.name} loses its lock")
    for ship, _ in pairs:
        if ship.text("order") == "lock" and ship.flag("locked"):
            ship.set("order", DONE)
            table.say(f"{ship.name} keeps its lock")
    # A small screen has room for the track and one line, so the headline gives both orders.
    left, right = (labels[ship.id] for ship in sides)
    headline = f"Both {left.lower()}" if left == right else f"{left} v {right}"
    revealed = Outcome(headline, first=chosen[0][0], second=chosen[1][0])
    return carry_on(table, battle, revealed)


def act(table: Table[Ships], battle: Battle) -> Outcome:
    """The next order, in initiative order."""
    pair = _next_to_act(table, battle)
    if pair is None:
        raise BadInput("No order is waiting. Choose 'Carry on a battle'.")
    track.show(table, battle)
    ship, enemy = pair
    order = ship.text("order")
    ship.set("order", DONE)
    deed = "", Rolled()
    if label := possible_orders(table, _phase(battle), ship, enemy).get(order):
        table.say(f"{ship.name}: {label.lower()}")
        deed = carry_out(table, order, ship, enemy)
    else:
        table.say(f"{ship.name} can no longer do that")
    return carry_on(table, battle, outcome_of(*deed))


def impact(table: Table[Ships], battle: Battle) -> Outcome:
    """A hit lands: armour, which is no use against a ram, and then a component."""
    ship = _next_hit(table, battle)
    if ship is None:
        raise BadInput("No hit is waiting. Choose 'Carry on a battle'.")
    track.show(table, battle)
    damage = ship.number("incoming")
    ship.set("incoming", None)
    return carry_on(
        table, battle, take_hit(table, ship, damage, armoured=_phase(battle) != "pilot")
    )


def resume(table: Table[Ships], battle: Battle) -> Outcome:
    """Say how a battle stands, and owe whatever is due in it, as after a dismissed roll."""
    left, right = track.sides(table, battle)
    table.say(f"Turn {battle.number('turn')}, {_phase(battle)} phase, gap {track.gap(left, right)}")
    for ship in (left, right):
        damage = f"damage {ship.number('damage', 0)}/{ship.number('hull')}"
        table.say(f"{ship.name}: speed {ship.number('speed')}, {damage}")
    return carry_on(table, battle, Outcome("The battle goes on"))


def break_off(table: Table[Ships], battle: Battle) -> Outcome:
    """End a battle now. The ships keep their damage."""
    _end(table, battle)
    return Outcome("The battle is over", over=True)


def outcome_of(headline: str, rolled: Rolled) -> Outcome:
    facts = {"success": rolled.score > 0, "successes": rolled.sixes, "panic": rolled.panic}
    if rolled.score:
        return Outcome(headline, "success", **facts)
    if rolled.lost_to_panic:
        return Outcome("Lost to panic", "alarm", **facts)
    return Outcome("Failure", "failure", **facts)


def battle_of(table: Table[Ships], ship: Sheet) -> Sheet | None:
    battles = table.sheets(BATTLE)
    return next((b for b in battles if ship.id in (b.text("left", ""), b.text("right", ""))), None)


def carry_on(table: Table[Ships], battle: Sheet, so_far: Outcome) -> Outcome:
    """Play on until somebody must choose or throw, and owe that; or else end the battle."""
    _drop_owed(table, battle)
    ending = _play_on(table, battle)
    track.show(table, battle)
    if ending is None:
        return Outcome(so_far.headline, so_far.tone, **so_far.facts, over=False)
    table.say(ending)
    _end(table, battle)
    return Outcome("The battle is over", "alarm", **so_far.facts, over=True)


def _play_on(table: Table[Ships], battle: Sheet) -> str | None:
    """Why the battle ends, if it does."""
    ships, given = track.sides(table, battle), {"battle": battle}
    if struck := _next_hit(table, battle):
        table.owe(
            impact, f"{struck.name} is hit", given, people=players_at(table, "engineer", struck)
        )
        return None
    if out := [ship for ship in ships if is_out(ship)]:
        fate = "destroyed" if out[0].flag("destroyed") else "disabled"
        return "Both ships are out" if len(out) == 2 else f"{out[0].name} is {fate}"
    if pair := _next_to_act(table, battle):
        label = f"{pair[0].name}: {pair[0].text('order').replace('-', ' ')}"
        table.owe(act, label, given, people=players_at(table, _phase(battle), pair[0]))
        return None
    if any("order" in ship for ship in ships):
        if _phase(battle) == "pilot" and not track.move(table, battle):
            return "The ships lose each other"
        _next_phase(table, battle)
    while _phase(battle) in ("gunner", "engineer") and not _anything_to_choose(table, battle):
        _next_phase(table, battle)
    label = f"Turn {battle.number('turn')}: {_phase(battle)} orders"
    table.owe(orders, label, given, people=players_at(table, _phase(battle), *ships))
    return None


def _secret_order(table: Table[Ships], phase: Post, ship: Sheet, enemy: Sheet) -> tuple[str, str]:
    options = possible_orders(table, phase, ship, enemy)
    order = next(iter(options))
    if len(options) > 1:
        chooser = speaker(table, ship, phase)
        order = table.ask(Choice("order", f"{ship.name}: {phase} order?", options, chooser.id))
    return order, options[order]


def _phase(battle: Sheet) -> Post:
    return PHASES[PHASES.index(battle.text("phase"))]


def _next_phase(table: Table[Ships], battle: Sheet) -> None:
    for ship in track.sides(table, battle):
        ship.set("order", None)
    following = (PHASES.index(_phase(battle)) + 1) % len(PHASES)
    battle.set("phase", PHASES[following])
    if not following:
        battle.add("turn", +1)


def _in_initiative_order(table: Table[Ships], battle: Sheet) -> list[tuple[Sheet, Sheet]]:
    """Each ship with its enemy."""
    first, second = sorted(track.sides(table, battle), key=lambda ship: ship.number("initiative"))
    return [(first, second), (second, first)]


def _next_to_act(table: Table[Ships], battle: Sheet) -> tuple[Sheet, Sheet] | None:
    pairs = _in_initiative_order(table, battle)
    return next((p for p in pairs if p[0].text("order", DONE) not in NO_ROLL_OF_THEIR_OWN), None)


def _next_hit(table: Table[Ships], battle: Sheet) -> Sheet | None:
    return next((ship for ship in track.sides(table, battle) if ship.number("incoming", 0)), None)


def _anything_to_choose(table: Table[Ships], battle: Sheet) -> bool:
    pairs = _in_initiative_order(table, battle)
    return any(len(possible_orders(table, _phase(battle), *pair)) > 1 for pair in pairs)


def _drop_owed(table: Table[Ships], battle: Sheet) -> None:
    for roll in table.owed(orders, act, impact):
        if roll.fields["given"]["battle"] == battle.id:
            roll.remove()


def _stand_down(ship: Sheet) -> None:
    for field in IN_BATTLE_ONLY:
        ship.set(field, None)


def _end(table: Table[Ships], battle: Sheet) -> None:
    _drop_owed(table, battle)
    for side in ("left", "right"):
        if ship := table.find(battle.text(side, "")):
            _stand_down(ship)
            clear_orders(table, ship, *PHASES)
    battle.remove()
