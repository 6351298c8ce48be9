"""Names in other scripts are legible on the box's screens, or the import says that they are not."""

import pytest
from PIL import features

from station.screens import font_fallback
from station.screens.pen import Area, Pen, Type
from tests import needs
from tests.rosters.making import FILES, read

NAMES = (FILES / "names-in-other-scripts.csv").read_bytes()


@pytest.fixture(autouse=True)
def fonts_are_looked_for_again():
    caches = font_fallback._face_for, font_fallback._system_faces
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


def drawn(text):
    pen = Pen((200, 30))
    pen.text(Area(0, 0, 200, 30), text, Type(20))
    return pen.image.tobytes()


def test_a_name_that_no_font_has_is_warned_of(monkeypatch):
    monkeypatch.setenv("PATH", "")
    roster = read(NAMES)
    [warning] = roster.warnings
    assert (len(roster.entries), "no font for 林美玲, 王小明" in warning) == (4, True)
    assert "Echo" not in warning
    assert drawn("Echo ♪") != drawn(f"Echo {font_fallback.NEVER_A_LETTER}")


def test_a_letter_that_our_fonts_lack_is_drawn_in_one_of_the_systems():
    """Debian's fontconfig brings DejaVu Serif, which has these two letters."""
    needs.program("fc-match")
    first, second = "\N{MATHEMATICAL ITALIC SMALL A}", "\N{MATHEMATICAL ITALIC SMALL B}"
    assert read(f"Name\nAda {first}").warnings == []
    assert drawn(first) != drawn(second)


def test_letters_that_cannot_be_joined_are_not_legible(monkeypatch):
    monkeypatch.setattr(features, "check", lambda feature: False)
    assert "no font for ليلى حسن" in read("Name\nليلى حسن").warnings[0]


def test_words_from_right_to_left_are_drawn_as_one_piece(monkeypatch):
    monkeypatch.setattr(features, "check", lambda feature: True)
    pieces = font_fallback.stretches(
        "ليلى حسن draws 3", font_fallback.Face(font_fallback.FONTS / "Inter-Bold.otf")
    )
    assert [text for text, _ in pieces] == ["ليلى حسن", " draws 3"]
