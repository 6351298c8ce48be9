import random
from collections import Counter

import pytest

from rules.errors import BadInput
from station.vision import teaching
from station.vision.profile import Profile
from station.vision.reader import read_beads, read_dice
from tests.vision.tray import Tray, faces

LOGOS = {1: "crown", 6: "bolt"}


def pool(thrown, seed=0):
    return Tray(seed, size=32, pixels=320).dice(thrown, "yellow", logos=LOGOS).frame()


def test_two_symbols_are_learnt_from_faces_in_any_order():
    profile = Profile()
    for seed, thrown in enumerate([[6, 2, 6, 1, 6, 4], [1, 1, 3, 6, 1, 5]]):
        profile = teaching.teach_dice(profile, pool(thrown, seed), sorted(thrown))
    reading = read_dice(pool([6, 1, 2, 1], seed=9), expect=4, profile=profile)
    assert ([die.face for die in reading.pieces], reading.sure) == ([6, 1, 2, 1], True)


def test_a_lesson_that_cannot_tell_two_symbols_apart_settles_neither():
    profile = teaching.teach_dice(Profile(), pool([6, 1, 6, 1]), [1, 1, 6, 6])
    assert not read_dice(pool([6], seed=9), expect=1, profile=profile).sure


def test_a_logo_that_is_rather_like_a_pip_does_not_settle_equal_counts():
    def throw(thrown, seed):
        return Tray(seed, size=32, pixels=320).dice(thrown, logos={1: "bolt", 6: "star"}).frame()

    profile = teaching.teach_dice(Profile(), throw([1, 6] * 5, 0), [1, 6] * 5)
    reading = read_dice(throw([1, 6], 9), expect=2, profile=profile)
    assert [die.doubt for die in reading.pieces] == ["unknown symbol"] * 2


def test_one_taught_symbol_does_not_answer_for_another():
    profile = teaching.teach_dice(Profile(), pool([6, 6, 6]), [6, 6, 6])
    reading = read_dice(pool([6, 1], seed=9), expect=2, profile=profile)
    assert [die.doubt is None for die in reading.pieces] == [True, False]


def test_loose_boxes_say_which_die_is_which():
    boxes = [(0.06, 0.05, 0.23, 0.23), (0.26, 0.07, 0.43, 0.24)]
    profile = teaching.teach_dice(Profile(), pool([6, 1]), [6, 1], boxes)
    reading = read_dice(pool([1, 6], seed=9), expect=2, profile=profile)
    assert [die.face for die in reading.pieces] == [1, 6]


def test_a_correction_is_kept_as_a_lesson():
    frame = pool([6, 3])
    box = read_dice(frame, expect=2).pieces[0].box
    profile = teaching.correct_die(Profile(), frame, box, face=6)
    assert faces(read_dice(pool([3, 6], seed=9), expect=2, profile=profile)) == [3, 6]


def test_base_and_stress_are_told_apart_by_colour_in_dimmer_light():
    profile = teaching.teach_role(Profile(), Tray().dice([1, 4, 6], "black").frame(), "base")
    profile = teaching.teach_role(profile, Tray().dice([2, 3, 5], "yellow").frame(), "stress")
    frame = Tray().dice([6], "yellow").dice([6], "black").dice([6], "red").frame((0.8, 0.8, 0.8))
    roles = [die.role for die in read_dice(frame, profile=profile).pieces]
    assert roles == ["stress", "base", None]


def test_dice_outside_the_tray_are_not_read():
    frame = Tray().dice([1, 2, 3, 4]).frame()
    reading = read_dice(frame, profile=teaching.teach_area(Profile(), (0.37, 0, 1, 1)))
    assert faces(reading) == [3, 4]
    assert reading.pieces[0].box == pytest.approx(read_dice(frame).pieces[2].box, abs=0.01)


def test_bead_colours_are_learnt_from_mixed_counts_whatever_they_are_called():
    called = {"green": "ore", "orange": "fuel", "purple": "gas", "red": "heat"}
    luck, profile = random.Random(1), Profile()
    for seed in range(3):
        drawn = luck.choices(list(called), k=14)
        frame = Tray(seed, size=26, pixels=260).beads(" ".join(drawn)).frame()
        profile = teaching.teach_beads(profile, frame, Counter(called[name] for name in drawn))
    reading = read_beads(Tray().beads("purple green red orange").frame(), profile=profile)
    assert [bead.colour for bead in reading.pieces] == ["gas", "ore", "heat", "fuel"]
    assert reading.sure


@pytest.mark.parametrize(("names", "sure"), [(("ore", "fuel"), False), (("green", "orange"), True)])
def test_equal_counts_are_settled_only_by_everyday_names(names, sure):
    frame = Tray().beads("green orange green orange green orange").frame()
    profile = teaching.teach_beads(Profile(), frame, dict.fromkeys(names, 3))
    assert read_beads(Tray().beads("green").frame(), expect=1, profile=profile).sure == sure


def test_teaching_green_keeps_red_and_navy_and_still_questions_strangers():
    profile = teaching.teach_beads(Profile(), Tray().beads("green green").frame(), {" Green": 2})
    reading = read_beads(Tray().beads("green red navy yellow").frame(), profile=profile)
    assert [bead.colour for bead in reading.pieces[:3]] == ["green", "red", "navy"]
    assert [bead.doubt is None for bead in reading.pieces] == [True, True, True, False]


def test_colours_that_look_the_same_in_the_lessons_are_never_told_apart():
    profile = Profile()
    for seed, reds in enumerate((2, 3, 1)):
        frame = Tray(seed, size=26, pixels=260).beads("navy " * 10).frame()
        profile = teaching.teach_beads(profile, frame, {"red": reds, "navy": 10 - reds})
    assert not read_beads(Tray().beads("navy navy").frame(), expect=2, profile=profile).sure


def test_a_logo_on_some_dice_and_pips_on_others_may_be_one_face():
    def throw(logos, plain, seed):
        tray = Tray(seed, size=32, pixels=400).dice(logos, "yellow", logos=LOGOS)
        return tray.dice(plain, "white").frame()

    lessons = [([6, 6, 1, 2], [1, 1, 6]), ([1, 1, 1, 6], [6, 6, 3]), ([6, 6, 6, 1], [1, 4, 1])]
    profile = Profile()
    for seed, (logos, plain) in enumerate(lessons):
        profile = teaching.teach_dice(profile, throw(logos, plain, seed), sorted(logos + plain))
    reading = read_dice(throw([1, 6], [6, 1], 9), expect=4, profile=profile)
    assert ([die.face for die in reading.pieces], reading.sure) == ([1, 6, 6, 1], True)


def test_a_corrected_bead_is_known_next_time():
    frame = Tray().beads("black red").frame()
    profile = teaching.correct_bead(Profile(), frame, read_beads(frame).pieces[0].box, "navy")
    reading = read_beads(Tray(3).beads("red black navy").frame(), expect=3, profile=profile)
    assert (reading.colours, reading.sure) == ({"red": 1, "navy": 2}, True)


def test_a_lesson_given_twice_is_kept_once():
    frame = Tray().dice([2, 5]).frame()
    once = teaching.teach_dice(Profile(), frame, [5, 2])
    assert teaching.teach_dice(once, frame, [2, 5]) == once


@pytest.mark.parametrize(
    ("lesson", "message"),
    [
        (lambda f: teaching.teach_dice(Profile(), f, [1, 2, 3, 4]), "4 dice, but 2 can be seen"),
        (lambda f: teaching.teach_dice(Profile(), f, [2, 21]), "from 1 to 20, not 21"),
        (lambda f: teaching.teach_role(Profile(), f, "stres"), "Did you mean 'stress'"),
        (lambda f: teaching.teach_role(Profile(), f[200:], "base"), "No dice"),
        (lambda f: teaching.teach_beads(Profile(), f[200:], {"red": 3}), "3 beads, but 0"),
        (lambda f: teaching.teach_beads(Profile(), f, {"red": 0}), "how many"),
        (lambda f: teaching.correct_bead(Profile(), f, (0, 0, 1, 1), " "), "no name"),
        (lambda f: teaching.teach_area(Profile(), (0.5, 0, 0.4, 1)), "fractions of the picture"),
    ],
)
def test_a_lesson_that_cannot_be_used_says_why(lesson, message):
    with pytest.raises(BadInput, match=message):
        lesson(Tray().dice([2, 5]).frame())
