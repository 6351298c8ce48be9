"""Colony morale, played."""

from fractions import Fraction

import pytest

from rules import BadInput
from rules.effects import Effect, apply
from rules.odds import odds
from tests.rules.playing import Scene, library_with


def level(scene, unit):
    return scene.play("colony.status", unit=unit).outcome.facts["level"]


def owed_by(scene):
    return {f["given"]["unit"].removeprefix("unit/"): id for id, f in scene.owed.items()}


def fight(scene, *answers):
    (owed,) = scene.owed
    return scene.settle(owed, *answers)


def lose_levels(scene, unit, levels):
    apply(scene.sheets, Effect("set", f"unit/{unit}", "levels_lost", levels))


def test_a_battle_from_start_to_finish():
    scene = Scene()
    assert scene.play(
        "colony.order", "3", unit="hatchlings", action="hold-fire"
    ).outcome.headline == ("Opens fire")
    scene.play("colony.casualties", "2", unit="hatchlings", destroyed=1)
    assert level(scene, "hatchlings") == "cautious"
    quiet = scene.play("colony.casualties", unit="hatchlings", destroyed=1, damaged=1)
    assert quiet.outcome.headline == "No test needed"

    scene.play("colony.assault", "2", "7", attacker="reapers", defender="rifles")
    assert fight(scene, "1", "1", "4", "3").outcome.facts["fighting"]
    last = fight(scene, "0", "1", "5")
    assert "Leadership 2 + threat 3 = 5" in last.lines
    assert (last.outcome.facts["winner"], level(scene, "rifles")) == ("attacker", "steady")
    assert scene.sheets["unit/rifles"]["elements_lost"] == 2

    scene.play("colony.order", "5", unit="old guard", action="sacrifice")
    scene.play("colony.controller", which="queen", fate="damaged")
    assert set(owed_by(scene)) == {"hatchlings", "reapers"}
    for owed in list(scene.owed):
        scene.settle(owed, "4")

    scene.play("colony.controller", which="queen", fate="destroyed")
    owed = owed_by(scene)
    assert scene.settle(owed["old-guard"]).question.prompt == "Old guard: beat 6 on a d10"
    scene.settle(owed["old-guard"], "0")
    scene.settle(owed["reapers"], "6")
    scene.settle(owed["hatchlings"], "6")
    units = ("old guard", "reapers", "hatchlings")
    assert [level(scene, unit) for unit in units] == ["untested", "cautious", "preservation"]

    scene.play("colony.controller", which="regent", fate="destroyed")
    assert {level(scene, unit) for unit in units} == {"preservation"}
    assert (level(scene, "hardsuits"), scene.owed) == ("confident", {})

    scene.play("colony.new-battle")
    assert scene.sheets == Scene().sheets


@pytest.mark.parametrize(("quality", "sides"), [("green", 6), ("regular", 8), ("veteran", 10)])
def test_the_odds_of_each_die(quality, sides):
    play = Scene().begin("colony.confidence", quality=quality, events="controller-destroyed")
    assert {end.facts["level"]: end.p for end in odds(play, {})} == {
        "untested": Fraction(sides - 5, sides),
        "cautious": Fraction(3, sides),
        "preservation": Fraction(2, sides),
    }


@pytest.mark.parametrize(
    ("given", "answers", "passed"),
    [
        ({"action": "sacrifice"}, [], False),
        ({"action": "sacrifice", "bodyguard": True, "leadership": 3}, ["6"], False),
        ({"action": "sacrifice", "bodyguard": True, "level": "preservation"}, ["5"], True),
        ({"action": "hold-fire"}, ["3"], False),
        ({"action": "hold-fire"}, ["4"], True),
        ({"action": "hold-fire", "quality": "veteran"}, [], False),
        ({"action": "assault"}, ["1"], False),
        ({"action": "assault"}, ["2"], True),
        ({"action": "assault", "level": "sacrifice"}, [], True),
    ],
)
def test_bare_reactions(given, answers, passed):
    end = Scene().play("colony.reaction", *answers, **{"quality": "green"} | given)
    assert end.outcome.facts["passed"] is passed


def test_a_test_needs_an_event():
    with pytest.raises(BadInput, match="at least one event"):
        Scene().play("colony.confidence", quality="green", events="")


def test_damaged_elements_count_towards_half_but_are_no_first_loss():
    scene = Scene()
    assert scene.play("colony.casualties", unit="reapers", destroyed=0, damaged=1).outcome
    heavy = scene.play("colony.casualties", unit="reapers", destroyed=1, damaged=1)
    assert heavy.question.prompt == "Reapers: beat 3 on a d8"
    with pytest.raises(BadInput, match="only 4 left"):
        scene.play("colony.casualties", unit="reapers", destroyed=3, damaged=2)
    assert scene.play("colony.casualties", unit="reapers", destroyed=4).outcome.tone == "alarm"
    with pytest.raises(BadInput, match="wiped out"):
        scene.play("colony.order", unit="reapers", action="advance")


def test_sacrifice_takes_no_tests_then_returns_to_its_level():
    scene = Scene()
    lose_levels(scene, "old-guard", 2)

    def allowed():
        moves = ("advance", "stand", "cover", "withdraw", "guard")
        ends = {move: scene.play("colony.order", unit="old guard", action=move) for move in moves}
        return {move for move, end in ends.items() if end.outcome.facts["passed"]}

    assert allowed() == {"cover", "withdraw", "guard"}
    scene.play("colony.order", "5", unit="old guard", action="sacrifice")
    assert allowed() == {"guard"}
    assert scene.play("colony.casualties", unit="old guard", destroyed=2).outcome.facts["passed"]
    scene.play("colony.controller", which="queen", fate="safe")
    assert level(scene, "old guard") == "preservation"
    assert not scene.play("colony.order", unit="reapers", action="sacrifice").outcome.facts[
        "passed"
    ]


def test_a_pseudo_controller_that_falls_early_tests_nobody():
    scene = Scene()
    scene.play("colony.controller", which="regent", fate="destroyed")
    assert not scene.owed
    scene.play("colony.controller", which="queen", fate="destroyed")
    assert level(scene, "reapers") == "preservation"
    assert (
        scene.play("colony.order", unit="hatchlings", action="hold-fire").outcome.tone == "failure"
    )


def test_opportunity_fire_is_optional(tmp_path):
    scene = Scene(library_with(tmp_path, colony="opportunity_fire: no"))
    assert scene.play("colony.order", unit="hatchlings", action="hold-fire").outcome.facts["passed"]


@pytest.mark.parametrize(
    ("attacker", "defender", "number"),
    [
        ("hatchlings", "rifles", 2 + 2),
        ("reapers", "rifles", 2 + 4),
        ("hardsuits", "reapers", 1 + 3),
        ("rifles", "reapers", 1 + 2),
        ("reapers", "nest 1", 1 + 2),
    ],
)
def test_the_defenders_threat(attacker, defender, number):
    scene = Scene()
    scene.play("colony.add-unit", side="nest", quality="green", elements=3, troops="armour")
    asked = scene.play("colony.assault", "6", attacker=attacker, defender=defender).question
    assert f"beat {number} on" in asked.prompt


@pytest.mark.parametrize(("lost", "number"), [(0, 2), (1, 3), (2, 5), (3, None), (4, None)])
def test_an_ordinary_unit_assaults_by_its_level(lost, number):
    scene = Scene()
    lose_levels(scene, "rifles", lost)
    end = scene.play("colony.assault", attacker="rifles", defender="reapers")
    if number:
        assert f"beat {number} on" in end.question.prompt
    else:
        assert end.outcome.headline == "No assault"


def test_an_ordinary_unit_falls_all_the_way_to_routed():
    scene = Scene()
    seen = []
    for roll in ("3", "1", "1"):
        seen.append(scene.play("colony.test", roll, unit="rifles", events="first-loss"))
    assert [end.outcome.facts["level"] for end in seen] == ["steady", "broken", "routed"]
    with pytest.raises(BadInput, match="has no controller"):
        scene.play("colony.test", unit="rifles", events="controller-damaged")


def engaged(library=None):
    scene = Scene(library) if library else Scene()
    scene.play("colony.assault", "8", "8", attacker="reapers", defender="rifles")
    return scene


def test_the_attacker_falls_back_if_the_defender_holds():
    scene = engaged()
    assert fight(scene, "2", "0", "8", "4").outcome.facts["winner"] == "defender"
    assert (level(scene, "reapers"), scene.owed) == ("cautious", {})


def test_a_winner_still_tests_for_its_first_loss():
    scene = engaged()
    assert fight(scene, "1", "4").outcome.headline == "Defender wiped out"
    assert list(owed_by(scene)) == ["reapers"]


def test_losses_can_be_counted_round_by_round(tmp_path):
    scene = engaged(library_with(tmp_path, colony="half_lost_in: round"))
    fight(scene, "0", "1", "8", "8")
    assert fight(scene, "0", "1").question.prompt == "Rifles: beat 3 on a d8"


def test_dismissing_the_next_round_calls_the_assault_off():
    scene = engaged()
    with pytest.raises(BadInput, match="still in a close fight"):
        scene.play("colony.assault", attacker="rifles", defender="hatchlings")
    apply(scene.sheets, Effect("remove", *scene.owed))
    assert scene.sheets == Scene().sheets


def test_a_unit_wiped_out_between_rounds_ends_the_fight():
    scene = engaged()
    scene.play("colony.casualties", unit="reapers", destroyed=4)
    assert fight(scene).outcome.facts["winner"] == "defender"


def test_forces_can_be_built_from_nothing():
    scene = Scene()
    scene.play("colony.new-battle", keep=False)
    unit = {"quality": "green", "elements": 3, "troops": "armour"}
    for side in ("hive", "hive", "ordinary"):
        scene.play("colony.add-unit", side=side, **unit)
    scene.play("colony.add-controller", side="hive", leadership=3)
    with pytest.raises(BadInput, match="already a unit called Hive 1"):
        scene.play("colony.add-unit", side="hive", name="hive 1", **unit)
    with pytest.raises(BadInput, match="Armour cannot close assault"):
        scene.play("colony.assault", attacker="hive 1", defender="unit 1")
    with pytest.raises(BadInput, match="its own side"):
        scene.play("colony.assault", attacker="hive 1", defender="hive 2")
    scene.play("colony.controller", which="hive controller", fate="destroyed")
    assert scene.settle(owed_by(scene)["hive-2"]).question.prompt == "Hive 2: beat 7 on a d6"
