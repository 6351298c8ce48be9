from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from station.vision.overlay import AMBER, GREEN, draw
from station.vision.reader import read_dice
from tests.vision.tray import Tray, faces

EVERY_FACE = [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("colour", ["white", "black", "yellow", "red", "green"])
def test_pips_and_colour_are_read(colour):
    reading = read_dice(Tray().dice(EVERY_FACE, colour).frame(), expect=6)
    assert (faces(reading), reading.colours, reading.sure) == (EVERY_FACE, {colour: 6}, True)


def test_a_box_is_on_its_die_in_fractions_of_the_picture():
    frame = Tray(size=48).dice([4]).frame()[:240]
    assert read_dice(frame).pieces[0].box == pytest.approx((0.1, 0.2, 0.2, 0.4), abs=0.025)


def test_thirty_touching_dice():
    thrown = [3, 1, 4, 6, 5, 2, 2, 6, 5, 3] * 3
    reading = read_dice(Tray(size=30, pixels=300).dice(thrown, gap=1.08).frame(), expect=30)
    assert faces(reading) == sorted(thrown)


@pytest.mark.parametrize("size", [18, 200])
def test_dice_far_from_the_camera_or_close_to_it(size):
    assert faces(read_dice(Tray(size=size, pixels=900).dice([5]).frame(), expect=1)) == [5]


@pytest.mark.parametrize("sides", [6, 8, 10])
def test_numerals_need_no_flag(sides):
    thrown = list(range(1, sides + 1))
    reading = read_dice(Tray().dice(thrown, "navy", sides=sides).frame(), expect=sides)
    assert faces(reading) == thrown


def test_the_wrong_kind_of_die_is_questioned():
    reading = read_dice(Tray().dice([8], "navy", sides=10).frame(), expect=1, kinds=["d6"])
    assert reading.why_unsure == "looks like a d10, not a d6"


@pytest.mark.parametrize("expect", [2, 4])
def test_a_wrong_count_shows_what_is_really_there(expect):
    reading = read_dice(Tray().dice([2, 3, 6]).frame(), expect=expect)
    assert (faces(reading), reading.doubt) == ([2, 3, 6], f"saw 3 dice, expected {expect}")


@pytest.mark.parametrize("ground", [(0.9, 0.9, 0.9), (0.1, 0.4, 0.1), (0.03, 0.03, 0.03)])
def test_an_empty_tray_is_empty(ground):
    frame = Tray(ground=ground).frame()
    assert (read_dice(frame).pieces, read_dice(frame).sure) == ((), True)
    assert not read_dice(frame, expect=1).sure


@pytest.mark.parametrize("shape", [(16, 16), (16, 4000), (3000, 17)])
def test_any_shape_of_picture_can_be_read(shape):
    assert read_dice(np.full((*shape, 3), 90, np.uint8)).pieces == ()


def test_a_cocked_die_is_the_one_in_question():
    reading = read_dice(Tray().dice([2, 3, 5]).dice([4], lean=(0.62, 0)).frame(), expect=4)
    assert [die.doubt for die in reading.pieces[:3]] == [None] * 3
    assert reading.pieces[3].doubt


def test_a_camera_at_an_angle_cocks_no_die():
    reading = read_dice(Tray().dice([2, 3, 5, 6], lean=(0, -0.6)).frame(), expect=4)
    assert (faces(reading), reading.sure) == ([2, 3, 5, 6], True)


def test_a_die_half_out_of_the_picture_is_never_accepted():
    assert not read_dice(Tray().dice([6, 2]).frame()[:, 54:], expect=2).sure


def test_an_untaught_symbol_is_never_accepted():
    frame = Tray().dice([2, 6], logos={6: "bolt"}).frame()
    assert [die.doubt for die in read_dice(frame, expect=2).pieces] == [None, "unknown symbol"]
    assert not read_dice(frame, expect=1).sure


def test_threads_do_not_mix_up_their_pictures():
    frames = [Tray(pixels=240).dice([face]).frame() for face in EVERY_FACE] * 2
    with ThreadPoolExecutor(4) as pool:
        assert [faces(r) for r in pool.map(read_dice, frames)] == [[f] for f in EVERY_FACE] * 2


def test_the_drawing_marks_doubt_and_leaves_the_frame_alone():
    def has(picture, ink):
        return (picture == ink).all(axis=2).any()

    plain, odd = Tray().dice([2]).frame(), Tray().dice([6], logos={6: "bolt"}).frame()
    assert has(draw(plain, read_dice(plain)), GREEN)
    assert not has(draw(plain, read_dice(plain)), AMBER)
    assert has(draw(odd, read_dice(odd, expect=1))[40:], AMBER)
    assert not has(odd, AMBER)
