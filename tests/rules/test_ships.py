"""Space combat, played."""

import random
from fractions import Fraction

import pytest

from rules import BadInput
from rules.effects import Effect, apply
from rules.odds import odds
from tests.rules.playing import Scene, any_answer

PATIENCE, HERON, BATTLE = "ship/patience", "ship/grey-heron", "battle/patience-v-grey-heron"
ZOE, OTTO, IDA = "character/zoe-marquez", "character/otto-lind", "character/ida-reyes"


def engaged():
    scene = Scene()
    scene.play("ships.engage", ship="patience", card=3, enemy="heron", enemy_card=7)
    return scene


@pytest.fixture
def scene():
    return engaged()


def go(scene, *answers):
    """Take the one roll that a battle always owes."""
    (owed,) = scene.owed
    return scene.settle(owed, *answers)


def due(scene):
    (roll,) = scene.owed.values()
    return roll["name"]


def put(scene, sheet, **fields):
    for field, value in fields.items():
        apply(scene.sheets, Effect("set", sheet, field, value))


def skip_to(scene, phase, ours, theirs):
    put(scene, BATTLE, phase=phase)
    put(scene, PATIENCE, position=ours)
    put(scene, HERON, position=theirs)
    scene.play("ships.resume", battle=BATTLE)


def both(scene, field):
    return [scene.sheets[ship].get(field) for ship in (PATIENCE, HERON)]


def options(progress):
    return [option.name for option in progress.question.options]


def test_a_battle_from_first_contact_to_a_dead_ship(scene):
    revealed = go(scene, "lock", "go-dark")
    assert revealed.outcome.headline == "Lock on v Go dark"
    assert revealed.picture.markers == (("Patience →", 0), ("← Grey Heron", 8))
    assert "Range -2, signature -1" in go(scene).lines
    assert not go(scene, "counts 1", "counts 1 0 0", "no").outcome.facts["success"]
    go(scene, "slow-down", "hold")
    go(scene, "counts 2", "no", "no")
    assert (both(scene, "speed"), both(scene, "position")) == ([1, 2], [-3, 2])

    assert due(scene) == "Turn 2: sensors orders"
    go(scene, "lock", "lock")
    go(scene, "counts 0 0 0", "yes", "counts 1 0 0")
    go(scene, "counts 1")
    assert (both(scene, "locked"), scene.sheets[ZOE]["stress"]) == ([True, True], 3)
    go(scene, "hold", "manoeuvre")
    go(scene, "counts 0", "counts 1", "yes")
    assert (both(scene, "initiative"), both(scene, "position")) == ([7, 3], [-2, 0])
    go(scene, "fire", "fire")
    assert due(scene) == "Grey Heron: fire"
    go(scene, "counts 4")
    assert go(scene, "counts 1", "3").outcome.facts["component"] == "weapon-mount"
    assert "Patience can no longer do that" in go(scene).lines
    go(scene, "repair-weapon-mount")
    go(scene, "counts 1 0 0", "no")
    assert (both(scene, "damage"), both(scene, "broken")) == ([4, None], [None, None])

    assert "Patience keeps its lock" in go(scene, "lock", "lock").lines
    go(scene, "hold", "hold")
    go(scene, "countermeasures", "fire")
    go(scene, "counts 1", "counts 2")
    assert go(scene, "counts 1", "1").outcome.headline == "Minor damage"
    go(scene, "hold")

    go(scene, "lock", "lock")
    go(scene, "hold", "hold")
    go(scene, "fire", "fire")
    go(scene, "counts 0")
    go(scene, "counts 1")
    last = go(scene, "counts 0", "6")
    assert last.outcome.facts["over"]
    assert last.lines[-1] == "Grey Heron is disabled"
    assert (scene.owed, both(scene, "position")) == ({}, [None, None])
    assert BATTLE not in scene.sheets


def test_an_order_shows_nowhere_until_both_are_given(scene):
    assert go(scene).question.secret_to == ZOE
    after = [go(scene, order) for order in ("lock", "go-dark")]
    public = [(p.question, p.lines, p.picture, p.asking) for p in after]
    assert public[0] == public[1]
    assert after[0].question.secret_to == HERON
    assert not scene.library.procedure("ships.orders").declared.measures


def test_the_captain_speaks_for_a_post_with_no_player(scene):
    put(scene, PATIENCE, locked=True)
    skip_to(scene, "gunner", -1, 1)
    assert go(scene).question.secret_to == IDA
    go(scene, "fire")
    assert go(scene).asking == HERON, "its countermeasures are thrown first"
    firing = go(scene, "counts 0")
    assert (firing.asking, firing.lines[1]) == (IDA, "Kofi: Agility 4, Ranged Combat 3")


@pytest.mark.parametrize(("gap", "dice"), list(enumerate([2, 1, 0, -1, -1, -2, -2, -2, -2])))
def test_only_the_gap_counts(gap, dice):
    shot = Scene().play("ships.shot", ship="heron", target="patience", gap=gap)
    assert shot.question.pieces == 5 + 2 + dice


def test_going_dark_breaks_a_lock_and_nobody_fires_without_one(scene):
    put(scene, HERON, locked=True)
    assert "Grey Heron loses its lock" in go(scene, "go-dark", "go-dark").lines
    go(scene, "hold", "hold")
    assert due(scene) == "Turn 2: sensors orders"


def test_spare_sixes_change_speed_by_two_within_its_limits(scene):
    put(scene, PATIENCE, speed=0)
    put(scene, HERON, speed=7)
    skip_to(scene, "pilot", -4, 4)
    assert options(go(scene)) == ["hold", "speed-up", "manoeuvre"]
    go(scene, "speed-up", "speed-up")
    go(scene, "counts 2", "no", "yes")
    go(scene, "counts 3")
    assert both(scene, "speed") == [2, 8]


@pytest.mark.parametrize(("speed", "zones"), [(2, [2, -2]), (6, [4, -4]), (7, [None, None])])
def test_the_track_is_recentred_until_the_gap_passes_8(scene, speed, zones):
    put(scene, PATIENCE, speed=speed)
    skip_to(scene, "pilot", 3, 3)
    assert go(scene, "hold", "hold").outcome.facts["over"] == (speed == 7)
    assert both(scene, "position") == zones


def test_a_ram_costs_each_half_the_others_hull_whatever_the_armour(scene):
    skip_to(scene, "pilot", 0, 0)
    go(scene, "ram", "hold")
    go(scene, "counts 0", "counts 1", "no")
    assert go(scene).asking == OTTO
    assert [go(scene, "6").outcome.headline for _ in "ab"] == ["Minor damage", "Major damage"]
    assert both(scene, "damage") == [3, 4]


@pytest.mark.parametrize(
    ("damage", "headline"), [(2, "Minor damage"), (3, "Major damage"), (5, "Destroyed")]
)
def test_the_size_of_one_hit_says_what_it_breaks(damage, headline):
    die = ["1"] * (damage < 5)
    hit = Scene().play("ships.hit", *die, ship="heron", damage=damage, armour=False)
    assert hit.outcome.headline == headline


def test_a_broken_component_costs_dice_until_it_is_repaired_or_refitted():
    scene = Scene()
    shot = {"ship": "heron", "target": "patience", "gap": 2}
    scene.play("ships.hit", "3", ship="heron", damage=1, armour=False)
    assert scene.play("ships.shot", **shot).question.pieces == 6
    scene.play("ships.repair", "counts 1", ship="heron", component="gun sight")
    assert scene.play("ships.shot", **shot).question.pieces == 7
    scene.play("ships.hit", ship="heron", damage=9, armour=False)
    with pytest.raises(BadInput, match="Refit it first"):
        scene.play("ships.engage", ship="heron", card=1, enemy="patience", enemy_card=2)
    scene.play("ships.refit", ship="heron")
    assert scene.play("ships.shot", **shot).question.pieces == 7


def test_a_gunners_panic_loses_the_shot():
    scene = Scene()
    put(scene, PATIENCE, gunner=OTTO)
    put(scene, OTTO, stress=5)
    shot = scene.play("ships.shot", "counts 3 0 1", "5", ship="patience", target="heron", gap=0)
    assert (shot.outcome.headline, scene.owed) == ("Lost to panic", {})
    assert scene.sheets[OTTO]["stress"] == 6


def test_the_odds_of_a_shot():
    scene = Scene()
    ends = odds(scene.begin("ships.shot", ship="heron", target="patience", gap=8), scene.sheets)
    assert sum(end.p for end in ends if end.facts["success"]) == 1 - Fraction(5, 6) ** 5


def test_a_dismissed_roll_is_owed_again_and_a_battle_can_be_broken_off(scene):
    go(scene, "lock", "lock")
    apply(scene.sheets, Effect("remove", *scene.owed))
    scene.play("ships.resume", battle=BATTLE)
    assert due(scene) == "Patience: lock"
    scene.play("ships.break-off", battle=BATTLE)
    assert (scene.owed, both(scene, "order")) == ({}, [None, None])


@pytest.mark.parametrize("seed", range(10))
def test_a_battle_played_at_random_never_stalls(seed):
    scene, dice = engaged(), random.Random(seed)
    for _ in range(2000):
        owed, answers = dice.choice(list(scene.owed)), []
        while question := scene.settle(owed, *answers).question:
            answers.append(any_answer(question, dice))
        if BATTLE not in scene.sheets:
            return
        assert sum(roll["procedure"].startswith("ships.") for roll in scene.owed.values()) == 1
    pytest.fail("the battle never ended")


def test_the_captains_order_is_secret_advice_that_lasts_until_the_post_has_chosen():
    scene = engaged()
    assert scene.play("ships.command", who="ida", post="sensors").question.secret_to == IDA
    sent = scene.play("ships.command", "go dark", who="ida", post="sensors")
    assert "dark" not in repr((sent.lines, sent.outcome.headline, sent.outcome.facts))
    assert scene.sheets[ZOE]["captains_order_sensors"] == "Go dark"
    (orders,) = scene.owed
    assert scene.settle(orders, "lock", "lock").outcome.facts["first"] == "lock"
    assert "captains_order_sensors" not in scene.sheets[ZOE]


@pytest.mark.parametrize(
    "then",
    [
        ("command", ["none"], {"who": "ida", "post": "engineer"}),
        ("break-off", [], {"battle": BATTLE}),
    ],
)
def test_a_captains_order_can_be_withdrawn_and_ends_with_the_battle(then):
    scene, (procedure, answers, given) = engaged(), then
    scene.play("ships.command", "hold", who="ida", post="engineer")
    scene.play(f"ships.{procedure}", *answers, **given)
    assert "captains_order_engineer" not in scene.sheets[OTTO]


@pytest.mark.parametrize(
    ("who", "post", "problem"),
    [
        ("zoe", "engineer", "not in command"),
        ("ida", "pilot", "No other"),
        ("ida", "gunner", "No other"),
    ],
)
def test_only_the_captain_gives_orders_and_only_to_another_player(who, post, problem):
    with pytest.raises(BadInput, match=problem):
        engaged().play("ships.command", who=who, post=post)
