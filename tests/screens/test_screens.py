"""Screens against their pictures in `golden/`. After a change, look, then set UPDATE_GOLDEN=1."""

import os
from dataclasses import replace
from pathlib import Path

import cv2
import numpy
import pytest
from PIL import Image, ImageChops

from station.screens import matrix, paper
from station.view.model import Fault, Page, Result, RollView, Row, View
from tests.bench import controller_in, press
from tests.screens.views import gallery

GOLDEN = Path(__file__).parent / "golden"
SIZES = [(400, 300), (250, 122), (128, 64), (300, 400), (122, 250), (64, 128)]
SUCCESS = View(
    "medbay",
    RollView("Surgery", result=Result("a", "Success", "success", {}), lines=("Surgery 3: draw 3",)),
    Page("result", hint="# Menu"),
)


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    return gallery(tmp_path_factory.mktemp("data"))


@pytest.mark.parametrize("size", SIZES[:3])
def test_screens_look_as_designed(views, size):
    names = ["draw", "success", "pool", "push", "panic", "track", "job", "doubt"]
    names += ["pushed", "stopped", "reaction", "target", "advantage", "every-die", "hits", "fate"]
    sheet = Image.new("1", (size[0] * 4, size[1] * 4))
    for index, name in enumerate(names):
        sheet.paste(paper.draw(views[name], size), (index % 4 * size[0], index // 4 * size[1]))
    path = GOLDEN / f"{size[0]}x{size[1]}.png"
    if os.environ.get("UPDATE_GOLDEN"):
        sheet.save(path, optimize=True)
    differing = numpy.count_nonzero(ImageChops.logical_xor(sheet, Image.open(path)))
    # Releases of FreeType may place a few pixels of a letter differently.
    assert differing < sheet.width * sheet.height / 500


@pytest.mark.parametrize("size", SIZES)
def test_every_view_draws_differently_at_every_size(views, size):
    shown = [view for name, view in views.items() if name != "track"]
    assert len({paper.draw(view, size).tobytes() for view in shown}) == len(shown)


def test_tones_differ_in_shape_even_under_the_same_words():
    results = [replace(SUCCESS.roll.result, tone=tone) for tone in matrix.WORDS]
    toned = [replace(SUCCESS, roll=replace(SUCCESS.roll, result=result)) for result in results]
    assert len({paper.draw(view, (250, 122)).tobytes() for view in toned}) == 4
    assert len({matrix.draw(view, (8, 8)).tobytes() for view in toned}) == 4


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("words", ["Wolfeschlegelsteinhausen" * 50, "Zoë <b> =1+1\n" * 99, ""])
def test_long_words_stay_inside_the_margin(size, words):
    roll = RollView(words, result=Result("a", words, "success", {}), lines=(words,) * 9)
    rows = tuple(Row(str(n), words, words) for n in range(1, 9))
    for page in (Page("result"), Page("menu", words, rows=rows), Page("question", words)):
        image = paper.draw(View(words, roll, page, faults=(Fault(words, "Hung"),)), size)
        edge = image.crop((size[0] - 1, size[1] // 3, size[0], size[1] // 2))
        assert edge.getextrema()[0], f"a {page.kind} page ran off the screen"


def test_the_matrix_answers_every_press_and_goes_dark_when_off():
    pressed = [matrix.draw(replace(SUCCESS, presses=n), (32, 8)).tobytes() for n in (7, 8)]
    assert pressed[0] != pressed[1]
    assert matrix.draw(replace(SUCCESS, off=True), (32, 8)).getbbox() is None


def test_the_matrix_goes_through_a_formulas_chance_total_and_dice(views):
    assert matrix.messages(views["target"]) == [("d20", "2d20", False), ("choice", "80%", False)]
    assert matrix.messages(views["advantage"])[1:] == [
        ("success", "=22", False),
        ("d20", "4", True),
        ("d20", "17", False),
    ]
    beats = range(1, len(matrix.messages(views["every-die"])))
    assert len({matrix.draw(views["every-die"], (8, 8), beat).tobytes() for beat in beats}) == 7


def test_the_matrix_keeps_faces_apart_and_calls_no_contest_a_pass(tmp_path):
    controller = controller_in(tmp_path)
    controller.clerk.begin("courage.check", {"courage": 7, "trigger": "scream"}, referee=True)
    assert matrix.messages(press(controller, "11"))[0].words == "1,1"
    press(controller, "#")
    given = {"attacker": "reapers", "defender": "rifles"}
    controller.clerk.begin("colony.assault", given, referee=True)
    view = press(controller, "8#1#")
    assert view.roll.result.headline == "Defender falls back"
    assert matrix.messages(view) == [("neutral", "DONE", False)]


@pytest.mark.parametrize("size", SIZES)
def test_who_it_happened_to_is_never_the_line_that_goes(size):
    def drawn(who):
        lines = (f"{who}: Scream", *["A term of the sum"] * 30, "Drop what you carry")
        return paper.draw(replace(SUCCESS, roll=replace(SUCCESS.roll, lines=lines)), size)

    assert drawn("Otto") != drawn("Zoë")


@pytest.mark.parametrize("size", SIZES[:3])
def test_the_address_can_be_scanned(views, size):
    grey = numpy.array(paper.draw(views["address"], size).convert("L"))
    large = cv2.resize(grey, None, fx=4, fy=4, interpolation=cv2.INTER_NEAREST)
    assert cv2.QRCodeDetector().detectAndDecode(large)[0] == "http://10.42.0.1:8080"


@pytest.mark.parametrize("typed", ["", "004"])
def test_a_long_notice_leaves_an_oled_the_call_or_the_number_and_not_both(views, typed):
    page = views["welcome"].page
    page = replace(page, slots=(replace(page.slots[0], value=typed),))
    view = replace(views["welcome"], notice="Nobody wears badge 4711. Ask the referee.")
    relabelled = (replace(page.slots[0], label="Another"),)
    left_out = replace(page, call="Another") if typed else replace(page, slots=relabelled)
    one, other = (paper.draw(replace(view, page=each), (128, 64)) for each in (page, left_out))
    assert one == other


def test_an_oled_with_no_room_for_the_hint_still_shows_that_a_menu_goes_on():
    rows = tuple(Row(str(key), "A lesson") for key in range(1, 9))
    last, more = (
        paper.draw(replace(SUCCESS, page=Page("menu", "Teach", hint, rows=rows)), (128, 64))
        for hint in ("* Back", "0 More (1/2)   * Back")
    )
    assert last != more
