"""Result tables of the referee's own, typed or exported from Foundry VTT."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from rules.chart import span
from rules.errors import BadInput
from rules.library import Shelf
from rules.odds import odds
from station.app.games_folder import GamesFolder
from tests.bench import desk_in, pick, press
from tests.process import dicestation
from tests.rosters.making import FILES

TYPED = """\
tables:
  Salvage:
    dice: 2d6
    rows:
      up to 5: Scrap
      6-9: {label: A power cell, note: Half charged}
      10-12: no
      13+: The captain's key
"""


def export(formula, *rows, name="Injuries"):
    results = [{"_id": "x", "range": [a, b], "weight": 1, **texts} for a, b, texts in rows]
    return json.dumps({"name": name, "formula": formula, "results": results, "replacement": True})


def shelf_with(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    return Shelf(folder)


def rolled(shelf, on, *answers, modifier=0):
    play = shelf.procedure("tables.roll").begin({"on": on, "modifier": modifier}, {})
    for answer in answers:
        play = play.answering(answer)
    return play.replay({})


def test_the_game_is_absent_until_there_is_a_table(tmp_path):
    assert "tables" not in Shelf(tmp_path).names
    assert "tables" in shelf_with(tmp_path, tables_yaml=TYPED).names


@pytest.mark.parametrize(
    ("dice", "modifier", "result"),
    [
        ("1 4", 0, "Scrap"),
        ("1 1", -9, "Scrap"),
        ("3 3", 0, "A power cell"),
        ("6 6", 0, "no"),
        ("6 6", 1, "The captain's key"),
    ],
)
def test_a_typed_table_is_read_by_its_total(tmp_path, dice, modifier, result):
    shelf = shelf_with(tmp_path, tables_yaml=TYPED)
    assert rolled(shelf, "salvage", dice, modifier=modifier).outcome.headline == result


def test_a_table_is_rolled_from_the_keys(tmp_path):
    desk = desk_in(tmp_path / "data", shelf=shelf_with(tmp_path, tables_yaml=TYPED))
    pick(desk, "Result tables", "Roll on a table", "Salvage")
    assert press(desk, "#").page.title == "Salvage: throw 2d6"
    story = press(desk, "35#").story
    assert (story.result.headline, story.lines) == ("A power cell", ("Salvage: 8", "Half charged"))


@pytest.mark.parametrize("formula", ["d66", "1d6*10+1d6", "10 * 1d6 + 1d6", "(1d6 * 10) + 1D6"])
def test_d66_is_tens_then_units(tmp_path, formula):
    rows = (11, 26, {"name": "Winded"}), (31, 65, {"name": "Lamed"}), (66, 66, {"name": "Dead"})
    shelf = shelf_with(tmp_path, any_json=export(formula, *rows))
    assert rolled(shelf, "Injuries", "1", "6").outcome.facts == {"result": "Winded", "total": 16}
    assert rolled(shelf, "Injuries", "6", "1").outcome.headline == "Lamed"
    assert rolled(shelf, "Injuries", "2", "6", modifier=2).outcome.headline == "Winded"
    chances = Counter()
    for end in odds(shelf.procedure("tables.roll").begin({"on": "injuries"}, {}), {}):
        chances[end.headline] += end.p
    assert chances == {"Winded": Fraction(1, 3), "Lamed": Fraction(23, 36), "Dead": Fraction(1, 36)}


@pytest.mark.parametrize(
    ("tens", "units", "total"), [("0", "7", 7), ("3", "0", 30), ("0", "0", 100)]
)
def test_d100_is_two_ten_sided_dice(tmp_path, tens, units, total):
    shelf = shelf_with(tmp_path, a_json=export("", (1, 100, {"text": "Rain"})))
    assert rolled(shelf, "injuries", tens, units).outcome.facts["total"] == total


def test_exports_old_and_new_join_the_typed_tables_as_plain_text(tmp_path):
    link = "<p>Lose a <b>gl</b>ove &amp; @UUID[Item.a1]{torch}.</p><p>Rest [[/r 1d6]] turns</p>"
    long = "The deck gives way beneath you, and you fall a very long way"
    shelf = shelf_with(
        tmp_path,
        tables_yaml=TYPED,
        new_json=export("1d4+1", (2, 5, {"name": "\x1b[1mCut\0\ud800", "description": link})),
        old_JSON=export(
            "1d2",
            (1, 1, {"text": long}),
            *[(2, 2, {"text": t}) for t in ("1:30", "no")],
            name="Zoë's",
        ),
    )
    cut = rolled(shelf, "injuries", "4")
    assert cut.lines == ["Injuries: 4 +1 = 5", "Lose a glove & torch. Rest 1d6 turns"]
    fall = rolled(shelf, "Zoë's", "1")
    assert (fall.outcome.headline, fall.lines[1]) == (
        "The deck gives way beneath you, and you…",
        long,
    )
    assert rolled(shelf, "Zoë's", "2").outcome.headline == "1:30; no"
    assert rolled(shelf, "salvage", "6 6").outcome.headline == "no"

    stored = shelf.data
    (tmp_path / "new.json").unlink()
    assert rolled(Shelf(tmp_path).with_data(stored), "injuries", "1").outcome.headline == "Cut"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("tables_yaml", TYPED.replace("6-9", "7-9"), r"tables.yaml, line 2.*no row for 6"),
        ("tables_yaml", TYPED.replace("6-9", "5-9"), "two rows for 5"),
        ("tables_yaml", TYPED.replace("6-9", "six"), "'six' is not a range"),
        ("a_json", export("1d6+@stress", (1, 6, {"name": "A"})), r"a.json.*'1d6\+@stress' cannot"),
        ("a_json", export("1d6", (1, 5, {"name": "A"})), "a.json: There is no row for 6"),
        ("a_json", '{"results": [{"range": [1]}]}', "a.json: results.0.range"),
        ("a_json", '{"name": "Zoë", "type": "character"}', "not a Foundry VTT roll table"),
        ("a_json", "{", "a.json is not JSON"),
        ("tables_py", "", "'tables' is a shipped game"),
    ],
)
def test_a_table_that_cannot_be_rolled_is_refused_by_name(tmp_path, name, text, message):
    with pytest.raises(BadInput, match=message):
        shelf_with(tmp_path, **{name: text}).edition("tables")


def test_a_table_at_fault_stops_no_other(tmp_path):
    sound = export("1d6", (1, 6, {"name": "tRuE"}))
    shelf = shelf_with(
        tmp_path,
        tables_yaml=f"{TYPED}  Gaps: {{dice: d6, rows: {{1: A}}}}",
        d_json=export("1d6", (1, 6, {"name": "A"}), name="Salvage!"),
        a_json=sound,
        b_json=sound,
        c_json=export("1d6x", (1, 6, {"name": "A"}), name="Loot"),
    )
    assert rolled(shelf, "salvage", "1 1").outcome.headline == "Scrap"
    assert rolled(shelf, "injuries", "1").outcome.headline == "tRuE"
    gaps, twice, loot, alike = shelf.table_faults
    assert "'Salvage!' and 'Salvage' are too alike" in alike
    assert "tables.yaml, line 9: tables.Gaps: There is no row for 2" in gaps
    assert "b.json: There is a table called 'Injuries' already" in twice
    assert "The table 'Loot' is left out" in loot


def test_a_running_station_shows_the_fault_and_takes_the_sound_tables(tmp_path):
    (folder := tmp_path / "games").mkdir()
    games, desk = GamesFolder(folder, samples=False), desk_in(tmp_path / "data")
    shelf_with(folder, tables_yaml=TYPED, a_json="{")
    while not games.problem:
        games.watch(desk)
    assert "tables" in desk.clerk.shelf.names
    assert games.problem.startswith("a.json is not JSON")


@pytest.mark.parametrize(
    ("folder", "on", "dice", "result"),
    [
        ("tables-overlap", "locker", ["1"], "A torch; A flare"),
        ("tables-overlap", "locker", ["3"], "A torch"),
        ("tables-overlap", "locker", ["6"], "A torch; A medkit"),
        ("tables-one-die", "job", [], "Roll on Employers"),
        ("tables-one-die", "good", ["2"], "B"),
        ("tables-percentile", "surge", ["0", "0"], "C"),
        ("tables-percentile", "surge", ["9", "9"], "C"),
        ("tables-percentile", "surge", ["0", "2"], "A"),
    ],
)
def test_tables_as_people_have_them(folder, on, dice, result):
    assert rolled(Shelf(FILES / folder), on, *dice).outcome.headline == result


@pytest.mark.parametrize(
    ("text", "low", "high"), [("00", 100, 100), ("9-0", 9, 10), ("-2 to 0", -2, 0), ("0", 0, 0)]
)
def test_a_die_shows_its_highest_number_as_zeros(text, low, high):
    assert span(text) == range(low, high + 1)


def test_long_wording_is_cut_and_the_table_is_kept(tmp_path):
    shelf = shelf_with(tmp_path, a_json=export("d2", (1, 2, {"text": "Rain. " * 900})))
    assert len(rolled(shelf, "injuries", "1").outcome.facts["result"]) == 2000


def test_check_names_the_rows_that_tens_and_units_never_give():
    checked = dicestation("check", FILES / "tables-flat-66")
    assert (checked.returncode, checked.stdout) == (2, "")
    assert "Table 'Names': 1d66 never gives 30 of its rows" in checked.stderr


def test_an_export_can_be_checked_under_the_name_that_foundry_gave_it(tmp_path):
    path = tmp_path / "fvtt-RollTable-injuries-Ab3 (1).json"
    path.write_text(export("1d6", (1, 6, {"name": "A"})))
    assert dicestation("check", path).stdout == "tables: no faults found in 1 procedure\n"
