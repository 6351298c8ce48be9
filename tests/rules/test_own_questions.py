"""A game's own question, as the manual prints it, on the keys and the API."""

import re

import pytest

from rules import BadInput, BeadsAsk
from rules.library import GameLibrary
from station.keypad.entry import entry_for
from station.reports.fairness import FairnessReport
from tests.bench import controller_in, pick, press, station_in, until
from tests.cli.commands import dicestation
from tests.conftest import serving
from tests.needs import ROOT

MANUAL = (ROOT / "docs" / "your-own-game.md").read_text("utf-8")
THREE_COLOURS = BeadsAsk("Draw", 3, ("gold", "white", "black"), (1, 4, 4))


@pytest.fixture
def games(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (folder / "omens.py").write_text(re.search(r"(?s)# games/omens.py\n.*?(?=```)", MANUAL)[0])
    return folder


def test_it_passes_check_and_has_the_odds_of_its_throws(games):
    assert "omens: no faults" in dicestation(f"check {games}").out
    play = GameLibrary(games).procedure("omens.sky").begin({}, {})
    throws = [f"{sun} | {moon}" for sun in range(1, 9) for moon in range(1, 9)]
    assert sum(play.answering(t).replay({}).outcome.facts["good"] for t in throws) == 28
    assert "7/16" in dicestation(f"odds omens.sky --games {games}").out


def test_it_plays_on_the_keys_and_its_dice_are_judged_as_what_they_are(tmp_path, games):
    controller = controller_in(tmp_path / "data", library=GameLibrary(games))
    pick(controller, "Omens", "Read the sky")
    view = press(controller, "#")
    assert [slot.label for slot in view.page.slots] == ["Sun", "Moon"]
    roll = press(controller, "72#").roll
    assert (roll.result.headline, roll.thrown.groups) == ("A good omen", (("7",), ("2",)))
    report = FairnessReport().report(controller.clerk.journal)
    assert {dice.what: len(dice.bars) for dice in report} == {"Sun dice": 8, "Moon dice": 8}


def test_it_plays_on_the_api_with_its_chances(tmp_path, games):
    with station_in(tmp_path) as station, serving(station) as api:
        asked = api.post("/api/begin", json={"procedure": "omens.sky"}).json()["question"]
        assert (asked["example"], asked["groups"][1]) == ("8 | 7", {"name": "moon", "count": 1})
        (chance,) = until(lambda: api.get("/api/state").json()["chances"])
        assert chance["text"] == "44% for a good omen"
        refused = api.post("/api/answer", json={"question": asked["id"], "text": "7 2"})
        assert "Expected 1 sun + 1 moon dice" in refused.text
        ended = api.post("/api/answer", json={"question": asked["id"], "text": "2|7"})
        assert ended.json()["outcome"] == {"good": False}


def test_a_bag_of_three_colours_is_keyed_in_as_two_counts():
    given = []
    entry = entry_for(THREE_COLOURS, given.append)
    for key in ("1", "0", "ok"):
        entry.press(key)
    assert THREE_COLOURS.drawn(THREE_COLOURS.normalise(*given)) == (1, 0, 2)


@pytest.mark.parametrize(
    ("text", "message"), [("counts 1 3", "more than 3 beads"), ("gold gold white", "Count the bag")]
)
def test_a_draw_that_the_bag_cannot_give_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        THREE_COLOURS.normalise(text)
