"""`play`, `odds`, `games` and `check`, and the manual's game in Python."""

import re
from fractions import Fraction

import pytest

from rules.games import SHIPPED
from tests.cli.commands import dicestation
from tests.needs import ROOT

SCREAM = "courage.check courage=7 trigger=scream"
OWN_GAME = (ROOT / "docs" / "your-own-game.md").read_text()


@pytest.fixture
def recipe(tmp_path):
    """A folder with the manual's new game in it, exactly as printed."""
    for text, name in re.findall(r"```\w+\n(# games/(heist\.\w+)\n.*?)```", OWN_GAME, re.DOTALL):
        (tmp_path / name).write_text(text)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_play_to_the_end():
    ran = dicestation(f"play {SCREAM} conditions=darkness --answer 3,4 --answer YES --json")
    outcome = {"immune": False, "passed": False, "reaction": None, "courage": 6}
    assert ran.json == {"done": True, "outcome": outcome}


def test_play_until_the_answers_run_out():
    waiting = dicestation(f"play {SCREAM} --answer '6 6' --json").json
    assert (waiting["done"], waiting["question"]["kind"]) == (False, "choice")
    assert "Next: Throw 2 dice" in dicestation(f"play {SCREAM}").out


def test_a_terminal_is_asked_and_asked_again():
    ran = dicestation(f"play {SCREAM}", typed="9 9\n6 6\nreact\n5\n")
    assert "from 1 to 6" in ran.err
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "Fleeing")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"play {SCREAM} --answer 3", "Answer 1: Expected 2 dice"),
        (f"play {SCREAM} --answer '1 1' --answer no", "One answer too many"),
        (f"play {SCREAM} courage=3", "given twice"),
        (f"play {SCREAM} darkness", "Expected NAME=VALUE"),
        ("play courage.chek", "Did you mean 'courage.check'"),
        ("play corage.check", "Did you mean 'courage.check'"),
        (f"odds {SCREAM} --assume spend=sometimes", "Unknown policy for spend"),
        (f"odds {SCREAM} --assume spnd=always", "Did you mean 'spend'"),
        ("odds beads.test skill=0..11", "from 0 to 10"),
        ("odds beads.test skill=1..2 items=1..2", "one argument at a time"),
        ("odds courage.check courage=1 trigger=a..b", "write trigger=.."),
        ("odds stress.roll base=20 stress=20 pushes=3 --assume push=always", "too many"),
    ],
)
def test_bad_input_is_one_line_and_no_output(line, message):
    ran = dicestation(f"{line} --json")
    assert message in ran.refusal
    assert (ran.out, ran.err.count("\n")) == ("", 1)


def test_odds_are_exact_and_sum_to_one():
    outcomes = dicestation(f"odds {SCREAM} --assume Spend=Always --json").json["outcomes"]
    assert [(o["p"], o["outcome"]["courage"]) for o in outcomes] == [("7/12", 7), ("5/12", 6)]


def test_a_sweep():
    swept = dicestation("odds beads.test skill=0..5 --json").json
    chances = {
        row["value"]: sum(Fraction(o["p"]) for o in row["outcomes"] if o["outcome"]["success"])
        for row in swept["rows"]
    }
    assert list(map(str, chances.values())) == ["1", "4/5", "28/45", "7/15", "1/3", "2/9"]
    table = dicestation("odds colony.confidence quality=.. events=first-loss").out
    assert re.findall(r"(\w+) +([\d.]+)%", table) == [
        ("green", "66.7"),
        ("regular", "75.0"),
        ("veteran", "80.0"),
    ]


def test_games_lists_at_three_depths():
    assert all(f"{game}: " in dicestation("games").out for game in SHIPPED)
    assert "unit destroyed [damaged]" in dicestation("games Colony").out
    assert "one of green, regular, veteran." in dicestation("games colony.reaction").out
    assert "Did you mean 'colony'" in dicestation("games colny").refusal


@pytest.mark.parametrize("game", SHIPPED)
def test_a_shipped_file_can_be_copied_out_and_passes_its_check(tmp_path, game):
    (tmp_path / f"{game}.yaml").write_text(dicestation(f"games {game} --yaml").out)
    ran = dicestation(f"check {tmp_path}")
    assert (ran.status, ran.err) == (0, "")
    assert ran.out.startswith(f"{game}: no faults found")


def test_the_manuals_recipe_is_short_and_plays(recipe):
    assert 20 < sum(len(path.read_text().splitlines()) for path in recipe.iterdir()) < 30
    for faces, band in (("2 3", "Caught"), ("3 3", "Done, at a cost"), ("5 4", "Clean getaway")):
        ran = dicestation(f"play heist.move stat=1 --games {recipe} --answer '{faces}' --json")
        assert ran.json["outcome"]["band"] == band


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("yaml", "7-9", "8-9", r"heist.yaml, line \d+: bands: There is no row for 7"),
        ("yaml", "7-9", "7-10", "two rows for 10"),
        ("yaml", "10+", "10-15: Rich\n    16+", "'16\\+' can never be rolled"),
        ("yaml", "rows:", "rws:", "Did you mean 'rows'"),
        ("py", "+ stat", "+ 6 // (stat + 1)", r"line \d+: ZeroDivision.*heist.move stat=-1\)"),
        (
            "py",
            "table.rules.bands.row(total)",
            "{2: 'Low'}[total]",
            r"heist.py, line \d+: KeyError",
        ),
        ("py", "return Outcome", "Outcome", "must return an Outcome"),
        ("py", "band=band", "band={band}", "cannot be stored"),
        ("py", 'end["band"]', 'end["bnad"]', "KeyError: 'bnad'"),
        ("py", "@game.", "# ", "has no procedures"),
    ],
)
def test_check_finds_faults(recipe, file, old, new, message):
    edit(recipe / f"heist.{file}", old, new)
    assert re.search(message, dicestation(f"check {recipe}").refusal)


def test_checking_one_file_ignores_its_neighbours(recipe):
    (recipe / "station config.yaml").write_text("name: medbay")
    assert dicestation(f"check {recipe}/heist.yaml").out.startswith("heist: no faults")
    (recipe / "notes.txt").touch()
    assert "No game in" in dicestation(f"check {recipe}/notes.txt").refusal
