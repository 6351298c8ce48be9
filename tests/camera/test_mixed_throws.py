"""Questions that hold several kinds of dice, answered from the tray and put right on the keys."""

import pytest

from rules.asks import DiceAsk
from rules.pieces import Group
from station.keypad.correct_reading import CorrectReadingPage
from station.vision.answers import answer_from
from station.vision.reading import UNCLEAR_KIND, Piece
from station.vision.sighting import Sighting, readable
from tests.vision.tray import Tray

DOUBTS = {"?": "unclear face", "!": UNCLEAR_KIND}


def asking(dice):
    """As a formula would, for '2d6 1d8'."""
    terms = [term.partition("d") for term in dice.split()]
    if len(terms) == 1 and terms[0][2] != "F":
        return DiceAsk("Throw", (Group("dice", int(terms[0][0])),), int(terms[0][2]))
    return DiceAsk("Throw", tuple(Group(f"d{sides}", int(n)) for n, _, sides in terms), 0)


def sighted(dice, throw):
    pieces = []
    for place, die in enumerate(throw.split(), start=1):
        kind, face = die.rstrip("?!").split(":")
        box = place / 10, 0.4, place / 10 + 0.05, 0.5
        pieces.append(Piece(box, "red", int(face), doubt=DOUBTS.get(die[-1]), die=kind))
    return Sighting(asking(dice), tuple(pieces))


def keyed(sighting, keys):
    page = CorrectReadingPage(sighting, lambda *_: None)
    for key in keys.split():
        page.press(key)
    return page


@pytest.mark.parametrize(
    ("dice", "throw", "text"),
    [
        ("2d6 1d8", "d8:7 d6:3 d6:5", "3 5 | 7"),
        ("1d100", "d10:3 d00:70", "73"),
        ("1d100", "d10:10 d00:0", "100"),
        ("1d100", "d10:10 d00:40", "40"),
        ("4dF", "dF:0 dF:-1 dF:1 dF:0", "0 -1 1 0"),
        ("1d20 1d100", "d00:0 d20:20 d10:7", "20 | 7"),
        ("1d20", "d20:17", "17"),
    ],
)
def test_dice_are_sorted_by_kind_with_no_question(dice, throw, text):
    sighting = sighted(dice, throw)
    assert (sighting.text, sighting.doubt) == (text, None)
    assert sighting.ask.normalise(text) == text


@pytest.mark.parametrize("dice", ["2d100", "1d100 1d10", "1d6 1d6", "1d6 1d7", "1d30"])
def test_a_throw_that_kinds_cannot_sort_is_left_to_the_keys(dice):
    assert not readable(asking(dice))


@pytest.mark.parametrize(
    ("dice", "throw", "keys", "text"),
    [
        ("1d20", "d20:6?", "1 6", "16"),
        ("1d20", "d20:6?", "1 ok", "1"),
        ("1d20", "d20:6?", "2 0", "20"),
        ("1d20", "d20:6?", "1 back 9", "9"),
        ("1d20", "d20:6?", "up ok up up ok", "10"),
        ("2d12", "d12:6? d12:1?", "1 2 2", "12 2"),
        ("2d20", "d20:4", "1 9", "4 19"),
        ("1d100", "d00:10? d10:3", "0", "3"),
        ("1d100", "d10:3", "7", "73"),
        ("2dF", "dF:1? dF:1?", "2 0", "-1 0"),
        ("1d8 1d10", "d8:3 d8:5!", "2 0", "3 | 10"),
        ("1d8 1d10", "d8:3 d8:5", "1 2 5", "3 | 5"),
        ("1d6 1d20", "d6:3 d12:5", "2 1 5", "3 | 15"),
        ("1d6 1d20", "d6:3 d12:5 d20:8", "0", "3 | 8"),
    ],
)
def test_a_doubt_about_any_kind_is_put_right_on_the_keys(dice, throw, keys, text):
    sighting = sighted(dice, throw)
    assert sighting.query
    mended = keyed(sighting, keys).sighting
    assert (mended.text, mended.doubt) == (text, None)


def test_dice_that_really_are_the_wrong_ones_must_be_thrown_again():
    query = keyed(sighted("1d8 1d10", "d8:3 d8:5"), "1 1").sighting.query
    assert (query.doubt, query.remedies) == ("saw 2d8, expected 1d8 + 1d10", ())


def test_the_display_says_how_to_key_a_face_of_two_digits():
    sighting = sighted("1d20", "d20:6?")
    assert keyed(sighting, "").show().hint.startswith("Press its face   0 No die")
    assert keyed(sighting, "1").show().hint.startswith("Press the next digit   # 1")


def test_a_picture_answers_a_mixed_throw_and_catches_a_d12_for_a_d20():
    frame = Tray().polyhedra("d12:12").dice([3, 5]).frame()
    sighting = answer_from(frame, asking("2d6 1d12"), None)
    assert (sighting.text, sighting.doubt) == ("3 5 | 12", None)
    assert answer_from(frame, asking("2d6 1d20"), None).doubt.startswith("looks like a d12")


def test_a_die_of_the_wrong_kind_is_asked_to_be_swapped():
    wrong = answer_from(Tray().polyhedra("d12:7").frame(), asking("1d20"), None)
    assert wrong.query.advice == "Throw a d20 instead, or say what this one shows."


def test_a_page_has_one_button_for_each_face_and_back_takes_a_whole_face_back():
    sighting = sighted("1d20", "d20:6?")
    *faces, no_die = keyed(sighting, "").buttons
    said = [(keyed(sighting, keys).sighting.text, label) for keys, label in faces]
    assert said == [(str(face), str(face)) for face in range(1, 21)]
    assert no_die == ("0", "No die")
    assert keyed(sighting, "1 7 back").sighting == sighting
