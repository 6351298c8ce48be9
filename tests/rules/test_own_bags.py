"""Bags of the organiser's own colours: the rules, the odds, and every way in and out."""

from fractions import Fraction
from itertools import combinations

import pytest

from rules import BadInput
from rules.odds import odds
from simulation.trays import picture
from station.camera.lessons import lessons_for
from station.devices.chute import Chute
from station.reports.fairness import FairnessReport
from station.screens.shapes import bead_mark
from station.vision.answers import answer_from
from station.vision.profile import Profile
from tests.bench import PIN, controller_in, pick, press
from tests.rules.playing import LIBRARY, Scene, library_with

TWO = "bag: {White: 8, Black: 2}\nfails: black"
THREE = """
bag: {white: 6, gold: 2, black: 3}
fails: black
third: {colour: gold, effect: %s, label: Luck}
"""
PASSES = {
    "passes": lambda black, gold: gold > 0 or black == 0,
    "cancels": lambda black, gold: gold >= black,
    "fails": lambda black, gold: black + gold == 0,
    "none": lambda black, gold: black == 0,
}


def test_answers_lines_forms_and_notes_use_the_organisers_names(tmp_path):
    scene = Scene(library_with(tmp_path, beads=TWO))
    ended = scene.play("beads.test", "WHITE, black", skill=2)
    assert (ended.lines[-1], ended.outcome.facts) == ("Drew 1 black", {"success": False})
    with pytest.raises(BadInput, match="black, white"):
        scene.play("beads.test", "navy navy", skill=2)
    form = scene.library.procedure("beads.count-bag").declared.parameters
    assert [each.argument.label for each in form] == ["Black beads counted", "White beads counted"]
    assert "Any black fails." in scene.library.game("beads").rules.odds_sheet[0].notes[1]


@pytest.mark.parametrize("effect", PASSES)
def test_a_third_colours_odds_are_those_of_every_handful(tmp_path, effect):
    scene = Scene(library_with(tmp_path, beads=THREE % effect))
    hands = list(combinations("wwwwwwggbbb", 4))
    expected = {}
    for hand in hands:
        ending = PASSES[effect](hand.count("b"), hand.count("g")), "g" in hand
        expected[ending] = expected.get(ending, 0) + Fraction(1, len(hands))
    found = odds(scene.begin("beads.test", skill=4), scene.sheets)
    assert {(end.facts["success"], end.facts["third"]): end.p for end in found} == expected


def test_a_third_colour_is_named_in_the_result_and_goes_back_in_a_duel(tmp_path):
    scene = Scene(library_with(tmp_path, beads=THREE % "cancels"))
    assert scene.play("beads.test", "counts 1 1", skill=2).outcome.headline == "Success: Luck"
    assert scene.play("beads.count-bag", red=3, navy=6, third=1).lines[-1] == "Add 1 gold"
    scene.play("beads.duel", "black gold white", "counts 0 0", who="zoe", opponent="otto")
    (owed,) = scene.owed
    assert scene.settle(owed).question.bag == (3, 2, 5)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("bag: {black: 2, white: 8}", "which of black and white fails"),
        ("bag: {red: 2, navy: 7, gold: 1}", "three with a 'third'"),
        ("bag: {red: 2}", "two colours"),
        ("bag: {red: 2, counts: 8}", "cannot be a colour"),
        ("bag: {red: 0, navy: 0}", "at least one bead"),
        ("bag: {red: 1, navy: 7, gold: 1}\nthird: {colour: red, effect: none}", "navy or gold"),
    ],
)
def test_a_bag_that_is_unclear_is_refused(tmp_path, text, problem):
    with pytest.raises(BadInput, match=problem):
        library_with(tmp_path, beads=text).game("beads")


def test_a_closed_draw_keeps_its_colours_on_show_and_in_the_fairness_report(tmp_path):
    library = library_with(tmp_path, mine="system: beads\n" + THREE % "none")
    controller = controller_in(tmp_path / "data", library=library)
    for game, text in (("beads", "red navy navy"), ("mine", "gold white white")):
        controller.clerk.begin(f"{game}.test", {"skill": 3}, referee=True)
        controller.answer(text, "keys")
    assert controller.view().roll.thrown.colours == ("black", "gold", "white")
    report = FairnessReport().report(controller.clerk.journal)
    assert {each.what: each.bars for each in report} == {
        "The bag": (("red", 1, 0.6), ("navy", 2, 2.4)),
        "The black/gold/white bag: black": (("black", 0, 0.8), ("others", 3, 2.2)),
        "The black/gold/white bag: gold": (("gold", 1, 0.5), ("others", 2, 2.5)),
    }


def test_the_camera_is_sure_of_other_colours_only_once_taught(tmp_path):
    library = library_with(tmp_path, beads="bag: {rot: 2, gelb: 8}\nfails: rot")
    ask, offered = Scene(library).play("beads.test", skill=3).question, lessons_for(library.bags)
    assert all(bead.doubt for bead in answer_from(picture("r y y"), ask, None).pieces)
    profile = offered["rot"].learn(picture("r r r"), Profile()).profile
    profile = offered["gelb"].learn(picture("y y y"), profile).profile
    seen = answer_from(picture("r y y"), ask, profile)
    assert (seen.text, seen.query) == ("rot gelb gelb", None)


def test_another_games_colours_move_no_lessons_number():
    usual = list(lessons_for(LIBRARY.bags))
    assert list(lessons_for([*LIBRARY.bags, ("red", "white")])) == [*usual, "white"]


def test_the_chute_learns_any_games_bag_and_refuses_a_draw_from_another(tmp_path):
    library = library_with(tmp_path, mine="system: beads\n" + THREE % "passes")
    controller = controller_in(tmp_path / "data", library=library)
    chute, light = (
        Chute(controller),
        {"black": (-50, -50, -40), "gold": (90, 70, 5), "white": (90, 95, 99)},
    )
    press(controller, f"*{PIN}#")
    pick(controller, "Bead chute", "Teach black, gold, white")
    for colour in light:
        for _ in range(6):
            chute.bead(light[colour], asked_now=True)
    controller.panel.go_home()
    controller.clerk.begin("mine.test", {"skill": 2}, referee=True)
    for colour in ("black", "gold"):
        chute.bead(light[colour], asked_now=True)
    assert press(controller, "#").roll.result.headline == "Success: Luck"
    controller.clerk.begin("beads.test", {"skill": 2}, referee=True)
    chute.bead(light["white"], asked_now=True)
    assert "not been taught red or navy" in controller.view().notice


@pytest.mark.parametrize(
    ("bag", "marks"),
    [("red navy", "R N"), ("black blue", "Ba Bu"), ("green gold grey", "Ge Gd Gy")],
)
def test_a_screen_marks_each_colour_differently(bag, marks):
    assert [bead_mark(colour, bag.split()) for colour in bag.split()] == marks.split()
