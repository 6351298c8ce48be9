"""Courage checks, played."""

import pytest

from rules import BadInput
from rules.effects import Effect, apply
from rules.odds import odds
from tests.rules.playing import LIBRARY, Scene, library_with

ZOE, OTTO, IDA = "character/zoe-marquez", "character/otto-lind", "character/ida-reyes"
TAGS = {"military", "medical", "engineer", "communication", "convict", "organiser", "blind"}
TAGS |= {"familiar"}
USED_TO_BODIES = {"military", "medical", "convict"}


def modifier(scene, procedure="courage.face", **given):
    """What a check would add to its dice, read from the sum that it shows. Nothing is folded."""
    play = scene.begin(procedure, trigger="mucus", **given).answering("6 6")
    said = next(line for line in play.replay(scene.sheets).lines if line.startswith("Threw"))
    return int(said.partition(":")[0].split()[-1]) - 12


def bare(**given):
    return modifier(Scene(), "courage.check", courage=5, **given)


def owed_by(scene):
    return {fields["given"]["who"]: id for id, fields in scene.owed.items()}


@pytest.mark.parametrize(
    ("trigger", "reactions", "immune"),
    [
        ("close-adult", {8}, {"military"}),
        ("contact-loss", {1, 2, 3, 4, 5, 6}, {"communication"}),
        ("bodies-sighting", {3, 4, 5, 6, 7, 8}, USED_TO_BODIES),
        ("loud-noise", {3, 4, 5, 6, 7, 8}, {"engineer"}),
        ("mucus", {0, 1, 2, 3}, set()),
        ("movement", {0, 1, 2, 3, 4, 5}, {"military"}),
        ("scream", {3, 4, 5, 6, 7, 8}, {"convict"}),
        ("vision-loss", {0, 1, 2, 3, 5, 6, 8}, {"blind"}),
        ("vent", {0, 1, 2, 3, 4, 5}, set()),
    ],
)
def test_each_trigger(trigger, reactions, immune):
    def ends(tag=""):
        given = {"courage": 0, "trigger": trigger, "tags": tag}
        return odds(LIBRARY.procedure("courage.check").begin(given, {}), {})

    assert {end.facts["reaction"] for end in ends()} == reactions
    assert {tag for tag in TAGS if ends(tag)[0].facts["immune"]} == immune


@pytest.mark.parametrize(
    ("condition", "printed", "immune"),
    [
        ("infestation", 1, set()),
        ("bodies", 2, USED_TO_BODIES),
        ("bodies-familiar", 4, USED_TO_BODIES),
        ("bodies-family", 6, USED_TO_BODIES),
        ("closing-movement", 2, set()),
        ("support-loss", 1, {"communication"}),
        ("plan-failure", 3, {"organiser"}),
        ("darkness", 2, {"blind"}),
        ("small-space", 2, {"convict"}),
        ("malfunction", 1, {"engineer"}),
        ("unknown-location", 3, set()),
        ("unusual-noises", 1, {"familiar"}),
        ("song", -1, set()),
        ("great-song", -2, set()),
        ("leader", -1, set()),
        ("weapon", -1, set()),
        ("rescue", -3, set()),
    ],
)
def test_each_condition(condition, printed, immune):
    for tag in TAGS:
        expected = (0 if tag in immune else printed) + (-2 if tag == "military" else 0)
        assert bare(conditions=condition, tags=tag) == expected, tag


def test_conditions_add_but_only_the_strongest_of_a_kind_counts():
    assert bare(conditions="darkness,darkness,infestation", modifier=-4) == -1
    assert bare(conditions="bodies,bodies-family,bodies-familiar") == 6
    assert bare(conditions="great-song,song") == -2


def test_a_scare_from_start_to_finish():
    scene = Scene()
    scene.play("courage.scene", conditions="darkness,bodies,leader", who="zoe,otto,ida")
    scene.play("courage.circumstances", who="ida", conditions="weapon")
    assert [modifier(scene, who=who) for who in (ZOE, OTTO, IDA)] == [1, 3, -2]

    assert "No check: Ida Reyes" in scene.play("courage.scare", trigger="close-adult").lines
    owed = owed_by(scene)
    assert scene.settle(owed[OTTO], "3 3", "no").outcome.headline == "Frozen"
    assert scene.settle(owed[ZOE], "4 3", "yes").lines[-2:] == [
        "Threw 7 + 1 = 8: over Courage 7",
        "Courage 7 to 6: no reaction",
    ]
    assert (scene.sheets[OTTO]["reactions"], scene.sheets[ZOE]["courage"]) == (["frozen"], 6)
    assert not scene.owed

    scene.play("courage.fortune", event="success")
    assert scene.play("courage.copy", "1 2", who="otto", seen="ida").outcome.facts["passed"]
    assert "reactions" not in scene.sheets[OTTO]

    scene.play("courage.fortune", event="plan-fails")
    assert scene.sheets["scene/main-scene"]["conditions"] == ["darkness", "bodies", "plan-failure"]
    assert modifier(scene, who=OTTO) == 7
    scene.play("courage.scare", trigger="scream", who="otto")
    assert scene.settle(owed_by(scene)[OTTO], "1 1", "no", "1").outcome.headline == "Shaken"

    scene.play("courage.safety")
    assert modifier(scene, who=OTTO) == 0
    scene.play("courage.end-scene")
    assert [modifier(scene, who=who) for who in (ZOE, OTTO, IDA)] == [0, 0, -2]
    assert scene.sheets[OTTO]["reactions"] == ["shaken"]
    scene.play("courage.recover", who="otto,zoe", points=1)
    assert ("reactions" in scene.sheets[OTTO], scene.sheets[ZOE]["courage"]) == (False, 7)


def test_two_scenes_do_not_touch():
    scene = Scene()
    scene.play("courage.scene", conditions="darkness", who="zoe", where="side")
    scene.play("courage.scene", conditions="infestation")
    assert (modifier(scene, who=ZOE), modifier(scene, who=OTTO)) == (2, 1)
    with pytest.raises(BadInput, match="Main scene has no group yet"):
        scene.play("courage.scare", trigger="scream")
    scene.play("courage.scare", trigger="scream", where="side")
    assert list(owed_by(scene)) == [ZOE]


def test_freaked_counts_once_and_an_immune_moment_does_not_use_it_up():
    scene = Scene()
    scene.play("courage.face", "6 6", "no", "2", who="otto", trigger="scream")
    scene.play("courage.face", who="otto", trigger="loud-noise")
    assert modifier(scene, who=OTTO) == 1
    scene.play("courage.face", "6 6", "no", "2", who="otto", trigger="scream")
    assert modifier(scene, who=OTTO) == 1
    scene.play("courage.face", "1 1", who="otto", trigger="scream")
    assert modifier(scene, who=OTTO) == 0


@pytest.mark.parametrize(("cancels", "left"), [("successes", -5), ("all", -2)])
def test_a_failure_cancels_bonuses(tmp_path, cancels, left):
    scene = Scene(library_with(tmp_path, courage=f"failure_cancels: {cancels}"))
    scene.play("courage.scene", conditions="leader", time_pressure=-1)
    scene.play("courage.circumstances", who="ida", conditions="weapon")
    for _ in range(2):
        scene.play("courage.fortune", event="success", who="ida,otto")
    assert modifier(scene, who=IDA) == -7
    scene.play("courage.fortune", event="failure", who="ida")
    assert (modifier(scene, who=IDA), modifier(scene, who=OTTO)) == (left, -4)
    scene.play("courage.face", "6 6", "yes", who="otto", trigger="scream")
    assert scene.sheets[OTTO]["victories"] == 0
    scene.play("courage.scene", ended_conditions="leader", time_pressure=0)
    scene.play("courage.scene", conditions="leader")
    assert modifier(scene, who=OTTO) == -1


def test_frayed_nerves_linger_at_half_until_a_new_bonus():
    scene = Scene()
    scene.play("courage.scene", conditions="darkness,infestation,malfunction,bodies,leader")
    scene.play("courage.circumstances", who="otto", frayed=True)
    scene.play("courage.scene", ended_conditions="darkness,infestation,malfunction")
    assert (modifier(scene, who=OTTO), modifier(scene, who=ZOE)) == (2 - 1 + 2, -1)
    scene.play("courage.scene", conditions="darkness")
    assert modifier(scene, who=OTTO) == 2 + 2 - 1 + 1
    scene.play("courage.end-scene")
    assert modifier(scene, who=OTTO) == 3
    scene.play("courage.scene", conditions="song")
    scene.play("courage.scene", ended_conditions="song")
    assert modifier(scene, who=OTTO) == 0


def test_a_bonus_edited_onto_a_sheet_stills_the_nerves_too():
    scene = Scene()
    scene.play("courage.circumstances", who="otto", conditions="darkness", frayed=True)
    scene.play("courage.circumstances", who="otto", ended_conditions="darkness")
    assert modifier(scene, who=OTTO) == 1
    apply(scene.sheets, Effect("set", OTTO, "own_conditions", ["weapon"]))
    assert modifier(scene, who=OTTO) == -1


def test_the_frozen_get_one_extra_check():
    scene = Scene()
    with pytest.raises(BadInput, match="not frozen"):
        scene.play("courage.copy", who="otto")
    for who in ("otto", "zoe"):
        scene.play("courage.face", "6 6", "no", who=who, trigger="close-adult")
    with pytest.raises(BadInput, match="nothing that could be copied"):
        scene.play("courage.copy", who="otto", seen="zoe")
    assert scene.play("courage.copy", "6 6", who="otto").outcome.headline == "Still frozen"
    with pytest.raises(BadInput, match="has had the one extra check"):
        scene.play("courage.copy", who="otto")


def test_safety_time_and_being_trapped():
    scene = Scene()
    scene.play("courage.scene", conditions="darkness,unknown-location", time_pressure=-10)
    scene.play("courage.safety", annulled_conditions="darkness")
    scene.play("courage.circumstances", who="otto,zoe", conditions="trapped")
    scene.play("courage.circumstances", who="zoe", conditions="nothing-to-lose")
    assert (modifier(scene, who=OTTO), modifier(scene, who=ZOE)) == (-6, -8)
    scene.play("courage.safety", in_sight=False)
    assert modifier(scene, who=OTTO) == -4


def test_granted_immunities_and_the_desensitised():
    scene = Scene()
    scene.play("courage.harden", who="otto", hazards="scream,bodies", desensitised=True)
    scene.play("courage.scene", conditions="bodies-family,darkness,rescue")
    scene.play("courage.safety")
    assert scene.play("courage.face", who="otto", trigger="scream").outcome.facts["immune"]
    assert modifier(scene, who=OTTO) == 2
    scene.play("courage.circumstances", who="otto", convinced=True)
    assert modifier(scene, who=OTTO) == -3


DEADLY = "triggers: {queen: {label: The queen, offset: 6, reactions: 7-10}}\n"


def test_a_referees_trigger_can_kill(tmp_path):
    scene = Scene(library_with(tmp_path, courage=DEADLY))
    facts = scene.play("courage.face", "6 6", "no", "6", who="otto", trigger="queen").outcome.facts
    assert facts["reaction"] == 10
    scene.play("courage.recover", who="otto")
    with pytest.raises(BadInput, match="is dead"):
        scene.play("courage.face", who="otto", trigger="queen")
    scene.play("courage.recover", who="otto", reactions="dead")
    assert scene.play("courage.face", who="otto", trigger="queen").question


def test_the_worst_reaction_can_be_capped(tmp_path):
    scene = Scene(library_with(tmp_path, courage=f"{DEADLY}worst_reaction: 8"))
    end = scene.play("courage.check", "6 6", "6", courage=0, trigger="queen")
    assert end.outcome.facts["reaction"] == 8


def test_a_missing_courage_is_never_zero():
    scene = Scene()
    scene.sheets["character/ivo"] = {"name": "Ivo"}
    with pytest.raises(BadInput, match="Ivo has no courage"):
        scene.play("courage.scare", trigger="scream", who="zoe,ivo")
    assert not scene.owed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "triggers:\n  x: {label: X, reactions: [0-3, 8]}",
            r"line 2: .*1d6\+0 can never roll 0, 8",
        ),
        ("triggers:\n  x: {label: X, dice: 0, reactions: 1-2}", "only one reaction"),
        ("triggers:\n  x: {label: X, reactions: 9-11}", "run from 0 to 10"),
        ("triggers:\n  x: {label: X, reactions: 1, immune: [blnd]}", "Did you mean 'blind'"),
        ("reactions: {0: {label: Calm}}", "no row for 1, 2, 3"),
        ("plan_failure: {ends: [leeder], brings: []}", "Did you mean 'leader'"),
    ],
)
def test_tables_that_cannot_be_rolled(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        library_with(tmp_path, courage=text).game("courage")


def test_vision_loss_can_be_set_to_one_die(tmp_path):
    given = {"courage": 0, "trigger": "vision-loss"}
    assert Scene().play("courage.check", "6 6", **given).question.pieces == 2
    scene = Scene(library_with(tmp_path, courage="one_die: [Vision loss]"))
    assert scene.play("courage.check", "6 6", "4", **given).question.pieces == 1
    assert scene.play("courage.check", "6 6", "4", "5", **given).outcome.facts["reaction"] == 5


@pytest.mark.parametrize("trigger", ["vision", "close-adult"])
def test_one_die_needs_a_trigger_that_one_die_can_serve(tmp_path, trigger):
    with pytest.raises(BadInput, match=f"one_die: .*{trigger}"):
        library_with(tmp_path, courage=f"one_die: [{trigger}]").game("courage")
