"""Telling kinds of dice apart, in drawn trays."""

import pytest

from rules.errors import BadInput
from station.camera.lessons import lessons_for
from station.camera.plain_rolls import as_formula
from station.vision import kinds
from station.vision.pictures import load
from station.vision.profile import Profile
from station.vision.reader import read_dice
from station.vision.teaching import teach_dice
from tests.needs import photos
from tests.vision.tray import Tray


def read(throw, formula=None, profile=None, **more):
    thrown = kinds.in_formula(formula) if formula else ()
    frame = Tray().polyhedra(throw, **more).frame()
    return read_dice(frame, expect=len(throw.split()), kinds=thrown, profile=profile)


def seen(reading):
    return sorted(f"{die.die}:{die.face}" for die in reading.pieces)


@pytest.mark.parametrize(
    "throw",
    ["d6:3 d8:7 d10:10 d00:70 d12:11 d20:17", "d20:16 d20:6 d20:9 d12:12", "dF:-1 dF:0 dF:1 d00:0"],
)
def test_each_die_of_a_mixed_throw_has_its_kind_and_face(throw):
    assert seen(read(throw)) == sorted(throw.split())


def test_a_d12_in_place_of_a_d20_is_caught():
    assert read("d20:8", "d20").sure
    assert read("d12:8", "d20").why_unsure == "looks like a d12, not a d20"


def test_the_right_kinds_in_the_wrong_numbers_are_caught():
    reading = read("d6:2 d8:3 d8:5", "2d6+d8")
    assert reading.why_unsure == "saw 1d6 + 2d8, expected 2d6 + 1d8"


def test_a_logo_that_looks_like_a_plus_is_not_taken_for_a_fate_die():
    frame = Tray().dice([6, 6, 6], "yellow", logos={6: "bolt"}).frame()
    assert all(die.doubt for die in read_dice(frame, expect=3).pieces)
    assert read("dF:1 dF:-1", "2dF").sure


def test_a_logo_on_a_d20_is_asked_about_until_it_is_taught():
    logos = {20: "crown"}
    assert not read("d20:20", "d20", logos=logos).sure
    lesson = Tray(seed=1).polyhedra("d20:20 d20:20 d20:20", logos=logos).frame()
    profile = teach_dice(Profile(), lesson, [20] * 3)
    reading = read("d20:20 d20:13", "2d20", profile, logos=logos)
    assert seen(reading) == ["d20:13", "d20:20"]
    assert [die.doubt for die in reading.pieces if die.face == 20] == [None]


def test_one_logo_is_the_highest_face_of_each_kind_that_it_was_taught_on():
    def showing(throw, seed):
        tray = Tray(seed)
        for die in throw.split():
            tray.polyhedra(die, logos={int(die.partition(":")[2]): "crown"})
        return tray.frame()

    lesson = lessons_for([])["logo"]
    learnt = lesson.learn(showing("d20:20 d8:8", 1), Profile())
    assert learnt.message == "Learnt the logo on 1d8 + 1d20."
    dice = read_dice(showing("d8:8 d12:12 d20:20", 2), expect=3, profile=learnt.profile).pieces
    assert {(die.die, die.face) for die in dice if not die.doubt} == {("d8", 8), ("d20", 20)}
    with pytest.raises(BadInput, match="A d12 shows no logo"):
        lesson.learn(Tray().polyhedra("d12:4").frame(), Profile())


def test_dice_that_land_unasked_are_named_as_a_formula():
    assert as_formula(read("d20:17 d6:3 d00:70 d10:4").pieces) == ("d6+d20+d100", "3 | 17 | 74")


def test_a_d4_whose_corners_pass_for_four_pips_is_still_a_d4():
    (die,) = read_dice(load(photos() / "lurig/d4257.jpg"), expect=1).pieces
    assert (die.die, die.face) == ("d4", 2)


@pytest.mark.parametrize(
    ("formula", "thrown"),
    [
        ("2d6+d20", "d6 d6 d20"),
        ("D% + 3", "d00 d10"),
        ("2d00", "d00 d00"),
        ("d100", "d00 d10"),
        ("2df - (1+1)d4kh1", "dF dF d4 d4"),
    ],
)
def test_a_formula_names_the_dice_in_the_tray(formula, thrown):
    assert kinds.in_formula(formula) == thrown.split()


@pytest.mark.parametrize("formula", ["d7", "d99", "2d", "dice"])
def test_a_formula_of_other_dice_is_refused(formula):
    with pytest.raises(BadInput):
        kinds.in_formula(formula)
