"""The shipped languages: no line is missing, unmarked, or too long for its screen."""

import re
from dataclasses import replace

import pytest
from PIL import ImageChops

from rules.phrases import PLACEHOLDER, marked, rebuilt
from station.language.files import SHIPPED, TEMPLATE, read_language
from station.language.translation import Language
from station.screens import controls, led_letters, matrix, paper
from station.screens.font_fallback import is_legible
from station.screens.pen import Type
from station.view.model import Page, Result, RollView, View
from tests.bench import LIBRARY
from tests.language import tour
from tests.needs import ROOT
from tools.phrases import marked_lines

CODES = ["de", "fr"]
SIZES = [(400, 300), (250, 122), (128, 64)]


@pytest.fixture(scope="module")
def places():
    """Where each English line is used. A singular and its plural are two lines."""
    lines = marked_lines().items()
    return {each: at for line, at in lines for each in ([line] if isinstance(line, str) else line)}


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    seen = [
        *tour.workstation(tmp_path_factory.mktemp("workstation")),
        *tour.booth(tmp_path_factory.mktemp("booth")),
    ]
    return list({repr(texts_in(view)): view for view in seen}.values())


def texts_in(view):
    page, roll, stage = view.page, view.roll, view.booth
    texts = [page.title, page.hint, page.call, *page.text, view.notice, roll.title, *roll.lines]
    texts += [text for row in page.rows for text in (row.label, row.detail)]
    texts += [text for slot in page.slots for text in (slot.label, slot.value)]
    texts += [chance.text for chance in view.chances] + [owed.label for owed in view.owed]
    texts += [roll.result.headline] if roll.result else []
    if stage:
        texts += [stage.title, stage.scene, stage.story, *(each.label for each in stage.buttons)]
        texts += [text for plot in stage.totals.plots for text in (plot.scene, plot.axis)]
    return texts


@pytest.mark.parametrize("code", CODES)
def test_no_line_is_missing_or_left_over(places, code):
    assert set(read_language(code).lines) == set(places), "Run `make phrases`, and fill them in."
    assert "Machine-translated" in (SHIPPED / f"{code}.po").read_text(encoding="utf-8")[:100]


def test_the_blank_file_has_every_line(places):
    listed = re.findall(r'(?m)^msgid(?:_plural)? "(.+)"$', TEMPLATE.read_text(encoding="utf-8"))
    assert set(listed) == set(places)


@pytest.mark.parametrize("code", CODES)
def test_a_line_keeps_its_values_and_its_key_and_can_be_drawn(code):
    for english, forms in read_language(code).lines.items():
        wanted = set(PLACEHOLDER.findall(english)) - {"count"}
        for form in forms:
            assert set(PLACEHOLDER.findall(form.lower())) - {"count"} == wanted, form
            assert is_legible(form), form
            if re.match(r"[#*0-9] [A-Z]", english):
                assert form[:2] == english[:2], form


def test_no_screen_of_a_workstation_or_booth_has_unmarked_words(places, views):
    wordless = {
        line: (" ".join(f"{{{n}}}" for n in PLACEHOLDER.findall(line)) or "-",) for line in places
    }
    sheets = LIBRARY.starting_sheets(samples=True).values()
    names = [str(fields.get(key, "")) for fields in sheets for key in ("name", "skill")]
    own = {word for name in names for word in name.split()} | {"d"}
    shown = (text for view in views for text in texts_in(Language("xx", wordless).translated(view)))
    assert [text for text in shown if set(re.findall(r"[^\W\d]+", text)) - own] == []
    assert len(views) > 70


@pytest.fixture
def losses(monkeypatch):
    """What a screen cuts short, and the keys that it leaves out of its hint."""
    lost, cut, hint = [], Type.cut, controls.hint

    def noting_cuts(type, text, width):
        if (shown := cut(type, text, width)) != " ".join(text.split()):
            lost.append(text)
        return shown

    def noting_hints(pen, area, text, scale):
        written, write = [], pen.text
        pen.text = lambda area, words, *how: written.append(words) or write(area, words, *how)
        hint(pen, area, text, scale)
        pen.text = write
        lost.extend(f"{each} (of {text})" for each in text.split("   ")[len(written) :] if each)

    monkeypatch.setattr(Type, "cut", noting_cuts)
    monkeypatch.setattr(controls, "hint", noting_hints)
    monkeypatch.setattr("PIL.ImageDraw.ImageDraw.text", lambda *args, **how: None)

    def of(view, size):
        lost.clear()
        paper.draw(view, size)
        return list(lost)

    return of


def too_long(losses, views, language, sizes=SIZES):
    """The lines that are lost from a screen where English loses fewer."""
    return {
        (size, line)
        for view in views
        for size in sizes
        if (lost := losses(replace(view, language=language), size))
        and len(lost) > len(losses(view, size))
        for line in lost
    }


def headlines():
    sources = (ROOT / "rules" / "games").glob("*/*.py")
    written = (re.findall(r'Outcome\(\s*_\("([^"]+)"', each.read_text("utf-8")) for each in sources)
    reactions = LIBRARY.game("courage").rules.reactions.values()
    return {line for lines in written for line in lines} | {each.label for each in reactions}


def example(line):
    return rebuilt(line, dict.fromkeys(PLACEHOLDER.findall(line), "Otto"))


@pytest.mark.parametrize("code", CODES)
def test_no_line_is_too_long_for_its_screen(places, views, losses, code):
    results = [RollView(result=Result("a", example(h), "success", {})) for h in headlines()]
    refusals = [line for line, at in places.items() if line[-1] == "." and at.endswith(".py")]
    others = [View("", roll, Page("result")) for roll in results]
    others += [View("", notice=example(line)) for line in refusals]
    assert sorted(too_long(losses, [*views, *others], read_language(code))) == []


def test_a_line_that_is_too_long_is_found(views, losses):
    wordy = Language("xx", {"Tap your badge": ("Kindly hold your badge against the reader " * 3,)})
    assert too_long(losses, views, wordy, SIZES[:1])


@pytest.mark.parametrize("code", CODES)
def test_every_word_fits_the_leds(places, code):
    words = ["NO", *(line for line, at in places.items() if at.endswith("screens/matrix.py"))]
    for word in map(read_language(code).say, map(marked, words)):
        assert len(led_letters.small(word)) - 1 <= 32 - matrix.SIGN_WIDTH, word
    assert len(words) > 8


@pytest.mark.parametrize(("letter", "plain"), ["äa", "Öo", "ée", "ÉE", "èé", "çc", "œo", "ßs"])
def test_each_display_draws_the_letters_of_german_and_french(letter, plain):
    def pictures(word):
        language = Language("xx", {"PASS": (word,), "Success": (word,)})
        roll = RollView(result=Result("a", marked("Success"), "success", {}))
        view = View("", roll, Page("result"), language=language)
        return [matrix.draw(view, (32, 8)), *(paper.draw(view, size) for size in SIZES)]

    for other in plain, "?", "\uffff", " ":
        for one, another in zip(pictures(f"Ü{letter}"), pictures(f"Ü{other}"), strict=True):
            assert ImageChops.logical_xor(one, another).getbbox()
