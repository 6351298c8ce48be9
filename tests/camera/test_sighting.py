from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.bag import Draw
from rules.decisions import YesNo
from rules.dice import Dice, Pool
from rules.errors import BadInput
from simulation.trays import picture
from station.vision.answers import answer_from, meanings
from station.vision.profile import BeadLesson, Profile
from tests.camera.trays import as_drawn

ROLES = {"black": "base", "yellow": "stress"}


def taught(sighting):
    dice = tuple(replace(die, role=ROLES.get(die.colour)) for die in sighting.pieces)
    return replace(sighting, pieces=dice)


def mended(sighting, keys):
    for key in keys:
        sighting = next(r for r in sighting.query.remedies if r.key == key).apply()
    return sighting


@pytest.mark.parametrize(
    ("pool", "layout", "text"),
    [
        (Pool(3), "k6 y2 w1", "6 2 1"),
        (Pool(0, 2), "y4 y1", "| 4 1"),
        (Pool(3, 2), "k6 y4 k2 y1 k3", "6 2 3 | 4 1"),
        (Pool(2, 2), "k6 k2 y6 y3", "counts 1 1 0"),
        (Pool(2, 1), "w2 w3 w5", "counts 0 0 0"),
        (Pool(2, 3, kept=1), "k2 k3 y1 y4 y5", "2 3 | 1 4 5"),
        (Pool(2, 3, kept=1), "k6 k2 k3 y1 y4 y5", "2 3 | 1 4 5"),
        (Pool(1, 3, kept=2), "k6 k6 y6 y4 y5 y2", "6 | 4 5 2"),
    ],
)
def test_untaught_dice_are_sorted_when_only_one_reading_fits(pool, layout, text):
    sighting = as_drawn(pool, layout)
    assert (sighting.text, sighting.doubt) == (text, None)


def test_two_equal_groups_take_one_press_unless_taught():
    sighting = as_drawn(Pool(2, 2), "k6 k2 y1 y4")
    assert sighting.doubt == "cannot tell base dice from stress dice"
    assert sighting.query.marked == (0, 1)
    assert mended(sighting, "1").text == "6 2 | 1 4"
    assert mended(sighting, "2").text == "1 4 | 6 2"
    assert taught(sighting).text == "6 2 | 1 4"


def test_dice_of_one_colour_are_asked_about_only_if_they_show_a_6_or_a_1():
    sighting = as_drawn(Pool(3, 2), "w2 w6 w3 w1 w5")
    assert sighting.query.marked == (1,)
    sighting = mended(sighting, "12")
    assert (sighting.text, sighting.doubt) == ("counts 1 0 1", None)


def test_the_wrong_mix_of_taught_dice_cannot_be_mended():
    sighting = taught(as_drawn(Pool(3, 2), "k1 k2 k3 k4 y5"))
    assert sighting.doubt == "saw 4 base + 1 stress, expected 3 + 2"
    assert not sighting.query.remedies


@pytest.mark.parametrize(
    ("pool", "layout", "lying"),
    [
        (Pool(1, 2, kept=1), "y6 k3 y2", 1),
        (Pool(1, 2, kept=2), "k6 y6 k3 y2", None),
        (Pool(0, 2, kept=1), "k6 y2", None),
    ],
)
def test_a_kept_6_never_stands_in_for_a_forgotten_stress_die(pool, layout, lying):
    assert taught(as_drawn(pool, layout, lying=lying)).doubt


def test_kept_6s_may_be_taken_out_at_the_last_moment():
    assert as_drawn(Pool(1, 2, kept=1), "k4 y3 y2", lying=1).text == "4 | 3 2"
    assert mended(as_drawn(Pool(1, 2, kept=1), "k6 y3 y2", lying=1), "0").text == "6 | 3 2"


faces = st.lists(st.integers(1, 6), max_size=4)


@settings(max_examples=200)
@given(faces, faces.filter(bool), st.lists(st.sampled_from("ky"), max_size=2), st.data())
def test_a_push_is_never_miscounted(base, stress, kept, data):
    left = kept[: data.draw(st.integers(0, len(kept)))]
    dice = [f"k{f}" for f in base] + [f"y{f}" for f in stress] + [f"{c}6" for c in left]
    pool = Pool(len(base), len(stress), len(kept))
    truth = base.count(6), stress.count(6), 1 in stress
    lying = data.draw(st.sampled_from([None, len(left)]))
    sighting = as_drawn(pool, " ".join(data.draw(st.permutations(dice))), lying=lying)
    for each in (sighting, taught(sighting)):
        assert each.doubt or pool.read(pool.normalise(each.text)) == truth
    assert lying is None or taught(sighting).doubt is None


def test_a_doubtful_or_impossible_face_is_marked_and_may_be_no_die():
    assert as_drawn(Dice(2, 4), "w2 w5").query.marked == (1,)
    sighting = as_drawn(Dice(2), "w2 w5? w3")
    assert (mended(sighting, "0").text, mended(sighting, "0").doubt) == ("2 3", None)
    assert mended(sighting, "4").doubt == "saw 3 dice, expected 2"
    assert mended(as_drawn(Dice(1, 10), "w1?"), "0").text == "10"


def test_a_missing_piece_can_be_vouched_for_but_a_spare_one_cannot_be_dropped():
    assert mended(taught(as_drawn(Pool(3, 1), "k6 k2 y4")), "5").text == "6 2 5 | 4"
    assert mended(as_drawn(Draw(2, 2, 8), "n"), "1").text == "navy red"
    assert not as_drawn(Draw(2, 2, 8), "n n r").query.remedies


def test_a_bead_of_another_colour_is_asked_about():
    sighting = as_drawn(Draw(3, 2, 8), "o n o")
    assert (sighting.doubt, sighting.query.marked) == (
        "orange beads are neither red nor navy",
        (0, 2),
    )
    assert mended(sighting, "1").text == "red navy red"


@pytest.mark.parametrize(
    ("names", "known"),
    [
        (["red", "green"], {"red": "red", "green": "navy"}),
        (["white", "green"], {}),
        (["red", "green", "pink"], {"red": "red"}),
        (["white as red", "green as navy"], {"white as red": "red", "green as navy": "navy"}),
    ],
)
def test_what_taught_colours_count_as(names, known):
    lesson = BeadLesson(colours=[(0, 0, 0)] * len(names), names=names)
    assert meanings(("red", "navy"), Profile(beads=(lesson,))) == known


@pytest.mark.parametrize("ask", [Dice(1, 30).describe(), YesNo("push", "Push?").describe()])
def test_what_a_picture_cannot_answer_is_refused(ask):
    with pytest.raises(BadInput, match="A picture cannot answer"):
        answer_from(picture("w3"), ask, None)


def test_the_reader_is_asked_again_when_kept_6s_were_left_lying():
    sighting = answer_from(picture("k6 k2 y1 y4 y5"), Pool(1, 3, kept=1).describe(), None)
    assert (sighting.text, sighting.doubt) == ("2 | 1 4 5", None)
