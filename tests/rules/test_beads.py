"""The bead game, played."""

from fractions import Fraction
from itertools import combinations, product

import pytest

from rules.errors import BadInput
from rules.odds import measured, odds
from tests.rules.playing import Scene

ZOE, OTTO, IDA = "character/zoe-marquez", "character/otto-lind", "character/ida-reyes"


def navy(count):
    return " ".join(["navy"] * count)


def red(count):
    return f"red {navy(count - 1)}"


def edit(scene, sheet, **fields):
    scene.sheets[sheet] = {**scene.sheets[sheet], **fields}


def the_owed(scene):
    (owed,) = scene.owed
    return owed


def chances(scene, procedure, **given):
    play = scene.begin(procedure, **given)
    return measured(play, odds(play, scene.sheets))


def every_draw(count, navy_left=8):
    """Whether each possible handful passes."""
    return ["r" not in hand for hand in combinations("rr" + "n" * navy_left, count)]


@pytest.fixture
def scene():
    return Scene()


def test_a_fight_puts_ida_out_and_surgery_brings_her_back(scene):
    first = scene.play("beads.duel", navy(4), navy(5), who="otto", opponent="ida")
    assert first.outcome.headline == "Draw again"
    assert "Keep your beads out" in first.lines
    last = scene.settle(the_owed(scene), navy(4), "red red navy navy navy")
    assert last.outcome.headline == "Otto wins"
    assert last.lines[-2:] == ["Ida: Body 6", "Ida is out of action"]
    with pytest.raises(BadInput, match="Ida Reyes is out of action"):
        scene.play("beads.check", lead="ida", skill="sonar")

    begun = scene.play(
        "beads.treat",
        lead="0042",
        job="surgery",
        patient="ida",
        assistant="mei",
        assistant_cards="kit",
    )
    assert begun.lines == [
        "Surgery: 15 minutes",
        "Zoë: Surgery 2: draw 2 (62%)",
        "Mei: Surgery 4, Kit -1: draw 3 (47%)",
    ]
    job = the_owed(scene)
    assert scene.owed[job]["seconds"] == 900

    scene.play("beads.scare", who="zoe,otto,ida,kofi", source="kofi")
    (fright,) = set(scene.owed) - {job}
    assert scene.settle(fright, red(4)).lines[-1] == "Zoë: Mettle 5"

    done = scene.settle(job, navy(3), red(2), navy(2))
    assert done.outcome.facts == {"success": True}
    assert done.lines[-2:] == ["Ida: Body 4", "Ida is back in action"]
    assert not scene.owed


@pytest.mark.parametrize("value", range(11))
def test_one_draw_agrees_with_every_handful(scene, value):
    hands = every_draw(value)
    assert chances(scene, "beads.test", skill=value) == {
        "to succeed": Fraction(sum(hands), len(hands))
    }


def test_an_assisted_test_has_the_same_odds_from_the_sheet(scene):
    expected = {"to succeed": Fraction(22232, 30375)}
    assert chances(scene, "beads.test", skill=2, assistant=3) == expected
    assert chances(scene, "beads.check", lead="zoe", skill="surgery", assistant="ida") == expected


def test_a_later_round_of_a_duel_agrees_with_every_pair_of_handfuls(scene):
    pairs = list(product(every_draw(3, navy_left=5), every_draw(4, navy_left=4)))
    given = {"who": "zoe", "opponent": "otto", "held_out": 3, "opponent_held_out": 4}
    assert chances(scene, "beads.duel-round", **given) == {
        "to win": Fraction(pairs.count((True, False)), len(pairs)),
        "to lose": Fraction(pairs.count((False, True)), len(pairs)),
    }


def test_time_is_served_even_at_value_0(scene):
    edit(scene, OTTO, structures=1)
    scene.play("beads.work", lead="otto", job="patch the hull", cards="welder", assistant="ida")
    assert scene.owed[the_owed(scene)]["seconds"] == 600
    assert scene.settle(the_owed(scene)).outcome.facts == {"success": True}


def test_a_job_of_no_minutes_is_drawn_at_once(scene):
    ended = scene.play("beads.work", red(3), lead="otto", job="cycle the airlock")
    assert ended.outcome.facts == {"success": False}
    assert not scene.owed


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"lead": "zoe"}, "Zoë Márquez has no Structures"),
        ({"assistant": "zoe"}, "Zoë Márquez has no Structures"),
        ({"assistant": "otto"}, "cannot both lead and assist"),
        ({"job": "sweep the sonar", "assistant": "ida"}, "has 1 seat"),
        ({"cards": "kit"}, "Kit is for Surgery, not Structures"),
        ({"assistant_cards": "welder"}, "no assistant"),
        ({"lead": "ida", "job": "surgery"}, "needs a patient"),
        ({"job": "patch the hul"}, "Did you mean 'patch-the-hull'"),
    ],
)
def test_a_job_that_cannot_start_says_why(scene, given, message):
    with pytest.raises(BadInput, match=message):
        scene.play("beads.work", **{"lead": "otto", "job": "patch the hull", **given})


def test_people_and_seats_are_taken_until_the_job_is_abandoned(scene):
    scene.play("beads.work", lead="otto", job="patch the hull", assistant="ida")
    with pytest.raises(BadInput, match="Ida Reyes is busy"):
        scene.play("beads.check", lead="ida", skill="body")
    with pytest.raises(BadInput, match="2 seats, with 2 in use"):
        scene.play("beads.work", lead="kofi", job="patch the hull")
    del scene.sheets[the_owed(scene)]
    assert scene.play("beads.work", lead="kofi", job="patch the hull", assistant="ida").outcome


def test_what_happens_during_a_job_counts_at_the_draw(scene):
    scene.play("beads.work", lead="otto", job="patch the hull", assistant="ida", cards="welder")
    scene.play("beads.harm", who="ida", skill="body")
    edit(scene, "card/welder", out_of_service=True)
    assert scene.settle(the_owed(scene)).question.prompt == "Otto: draw 3 beads"
    edit(scene, "job/patch-the-hull", out_of_service=True)
    assert scene.settle(the_owed(scene)).outcome.headline == "The work is lost"
    with pytest.raises(BadInput, match="out of service"):
        scene.play("beads.work", lead="otto", job="patch the hull")


def test_a_card_with_a_holder_helps_nobody_else(scene):
    edit(scene, "card/stimulant", holder=ZOE)
    assert scene.play("beads.check", lead="zoe", skill="body", cards="stimulant,knife").lines == [
        "Zoë: Body 3, Stimulant -1, Knife -1: draw 1 (80%)"
    ]
    with pytest.raises(BadInput, match="only its holder"):
        scene.play("beads.check", lead="otto", skill="body", cards="stimulant")


def test_a_failed_treatment_changes_nothing_and_a_forced_one_heals(scene):
    counselling = {"lead": "ida", "job": "counselling", "patient": "zoe"}
    scene.play("beads.treat", **counselling)
    scene.settle(the_owed(scene), red(3))
    assert scene.sheets[ZOE]["mettle"] == 4
    scene.play("beads.treat", **counselling)
    forced = scene.play("beads.force-job", job=the_owed(scene))
    assert (forced.answered, scene.sheets[ZOE]["mettle"], scene.owed) == ([], 2, {})


def test_healing_never_grants_automatic_success(scene):
    edit(scene, ZOE, best_mettle=3)
    assert scene.play("beads.heal", who="zoe", skill="body", amount=9).outcome.facts["value"] == 1
    assert scene.play("beads.heal", who="zoe", skill="mettle", amount=9).outcome.facts["value"] == 3


@pytest.mark.parametrize(("horror", "tested"), [(3, True), (4, False), (5, False)])
def test_only_a_lower_horror_forces_a_test(scene, horror, tested):
    assert bool(scene.play("beads.face-horror", who="zoe", horror=horror).question) == tested


def test_bags_run_down_are_refilled_when_low_and_return_when_both_fail(scene):
    edit(scene, OTTO, body=1)
    scene.play("beads.duel", navy(1), navy(4), who="otto", opponent="mei")
    with pytest.raises(BadInput, match="already in a duel"):
        scene.play("beads.duel", who="zoe", opponent="mei")
    scene.settle(the_owed(scene), navy(1), navy(4))
    third = scene.settle(the_owed(scene), navy(1), navy(4))
    assert "Mei's bag is too low: refill it" in third.lines
    held = scene.owed[the_owed(scene)]["given"]
    assert (held["held_out"], held["opponent_held_out"]) == (3, 4)
    scene.settle(the_owed(scene), red(1), red(4))
    held = scene.owed[the_owed(scene)]["given"]
    assert (held["held_out"], held["opponent_held_out"]) == (0, 0)


def test_a_draw_that_a_run_down_bag_cannot_give_is_refused(scene):
    scene.play("beads.duel", navy(5), navy(3), who="ida", opponent="zoe")
    with pytest.raises(BadInput, match="Count the bag"):
        scene.settle(the_owed(scene), navy(5))


def test_two_values_of_0_are_a_stand_off(scene):
    edit(scene, ZOE, body=1)
    edit(scene, OTTO, body=0)
    ended = scene.play("beads.duel", who="zoe", opponent="otto", cards="knife")
    assert (ended.outcome.headline, scene.owed) == ("Stand-off", {})


def test_a_menu_of_skills_shows_no_other_number_on_the_sheet(scene):
    edit(scene, IDA, saboteur=1)
    check = scene.library.procedure("beads.check")
    offered = check.offered(check.declared.parameters[1], {"lead": IDA}, scene.sheets)
    assert set(offered) == {"body", "mettle", "surgery", "structures", "counselling", "sonar"}


def test_counting_a_bag_shows_what_a_lost_red_does(scene):
    lines = scene.play("beads.count-bag", red=1, navy=8).lines
    assert lines[1:] == ["3 beads pass 67%, not 47%", "Add 1 red"]
    assert scene.play("beads.count-bag", red=2, navy=8).outcome.facts == {"right": True}
