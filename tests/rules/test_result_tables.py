"""Result tables of the referee's own, typed or exported from Foundry VTT."""

import json
from collections import Counter
from fractions import Fraction

import pytest

from rules.chart import span
from rules.errors import BadInput
from rules.library import GameLibrary
from rules.odds import odds
from simulation.process import dicestation
from station.app.games_folder import GamesFolder
from tests.bench import controller_in, pick, press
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


def library_with(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, "utf-8")
    return GameLibrary(folder)


def rolled(library, on, *answers, modifier=0):
    play = library.procedure("tables.roll").begin({"on": on, "modifier": modifier}, {})
    for answer in answers:
        play = play.answering(answer)
    return play.replay({})


def test_the_game_is_absent_until_there_is_a_table(tmp_path):
    assert "tables" not in GameLibrary(tmp_path).names
    assert "tables" in library_with(tmp_path, tables_yaml=TYPED).names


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
    library = library_with(tmp_path, tables_yaml=TYPED)
    assert rolled(library, "salvage", dice, modifier=modifier).outcome.headline == result


def test_a_table_is_rolled_from_the_keys(tmp_path):
    controller = controller_in(tmp_path / "data", library=library_with(tmp_path, tables_yaml=TYPED))
    pick(controller, "Result tables", "Roll on a table", "Salvage")
    assert press(controller, "#").page.title == "Salvage: throw 2d6"
    roll = press(controller, "35#").roll
    assert (roll.result.headline, roll.lines) == ("A power cell", ("Salvage: 8", "Half charged"))


@pytest.mark.parametrize("formula", ["d66", "1d6*10+1d6", "10 * 1d6 + 1d6", "(1d6 * 10) + 1D6"])
def test_d66_is_tens_then_units(tmp_path, formula):
    rows = (11, 26, {"name": "Winded"}), (31, 65, {"name": "Lamed"}), (66, 66, {"name": "Dead"})
    library = library_with(tmp_path, any_json=export(formula, *rows))
    assert rolled(library, "Injuries", "1", "6").outcome.facts == {"result": "Winded", "total": 16}
    assert rolled(library, "Injuries", "6", "1").outcome.headline == "Lamed"
    assert rolled(library, "Injuries", "2", "6", modifier=2).outcome.headline == "Winded"
    chances = Counter()
    for end in odds(library.procedure("tables.roll").begin({"on": "injuries"}, {}), {}):
        chances[end.headline] += end.p
    assert chances == {"Winded": Fraction(1, 3), "Lamed": Fraction(23, 36), "Dead": Fraction(1, 36)}


@pytest.mark.parametrize(
    ("tens", "units", "total"), [("0", "7", 7), ("3", "0", 30), ("0", "0", 100)]
)
def test_d100_is_two_ten_sided_dice(tmp_path, tens, units, total):
    library = library_with(tmp_path, a_json=export("", (1, 100, {"text": "Rain"})))
    assert rolled(library, "injuries", tens, units).outcome.facts["total"] == total


def test_exports_old_and_new_join_the_typed_tables_as_plain_text(tmp_path):
    link = "<p>Lose a <b>gl</b>ove &amp; @UUID[Item.a1]{torch}.</p><p>Rest [[/r 1d6]] turns</p>"
    long = "The deck gives way beneath you, and you fall a very long way"
    library = library_with(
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
    cut = rolled(library, "injuries", "4")
    assert cut.lines == ["Injuries: 4 +1 = 5", "Lose a glove & torch. Rest 1d6 turns"]
    fall = rolled(library, "Zoë's", "1")
    assert (fall.outcome.headline, fall.lines[1]) == (
        "The deck gives way beneath you, and you…",
        long,
    )
    assert rolled(library, "Zoë's", "2").outcome.headline == "1:30; no"
    assert rolled(library, "salvage", "6 6").outcome.headline == "no"

    stored = library.data
    (tmp_path / "new.json").unlink()
    assert (
        rolled(GameLibrary(tmp_path).with_data(stored), "injuries", "1").outcome.headline == "Cut"
    )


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
        library_with(tmp_path, **{name: text}).game("tables")


def test_a_table_at_fault_stops_no_other(tmp_path):
    sound = export("1d6", (1, 6, {"name": "tRuE"}))
    library = library_with(
        tmp_path,
        tables_yaml=f"{TYPED}  Gaps: {{dice: d6, rows: {{1: A}}}}",
        d_json=export("1d6", (1, 6, {"name": "A"}), name="Salvage!"),
        a_json=sound,
        b_json=sound,
        c_json=export("1d6x", (1, 6, {"name": "A"}), name="Loot"),
    )
    assert rolled(library, "salvage", "1 1").outcome.headline == "Scrap"
    assert rolled(library, "injuries", "1").outcome.headline == "tRuE"
    gaps, twice, loot, alike = library.table_faults
    assert "'Salvage!' and 'Salvage' are too alike" in alike
    assert "tables.yaml, line 9: tables.Gaps: There is no row for 2" in gaps
    assert "b.json: There is a table called 'Injuries' already" in twice
    assert "The table 'Loot' is left out" in loot


def test_a_running_station_shows_the_fault_and_takes_the_sound_tables(tmp_path):
    (folder := tmp_path / "games").mkdir()
    games, controller = GamesFolder(folder, samples=False), controller_in(tmp_path / "data")
    library_with(folder, tables_yaml=TYPED, a_json="{")
    while not games.problem:
        games.watch(controller)
    assert "tables" in controller.clerk.library.names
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
    assert rolled(GameLibrary(FILES / folder), on, *dice).outcome.headline == result


@pytest.mark.parametrize(
    ("text", "low", "high"), [("00", 100, 100), ("9-0", 9, 10), ("-2 to 0", -2, 0), ("0", 0, 0)]
)
def test_a_die_shows_its_highest_number_as_zeros(text, low, high):
    assert span(text) == range(low, high + 1)


def test_long_wording_is_cut_and_the_table_is_kept(tmp_path):
    library = library_with(tmp_path, a_json=export("d2", (1, 2, {"text": "Rain. " * 900})))
    assert len(rolled(library, "injuries", "1").outcome.facts["result"]) == 2000


def test_check_names_the_rows_that_tens_and_units_never_give():
    checked = dicestation("check", FILES / "tables-flat-66")
    assert (checked.returncode, checked.stdout) == (2, "")
    assert "Table 'Names': 1d66 never gives 30 of its rows" in checked.stderr


def test_an_export_can_be_checked_under_the_name_that_foundry_gave_it(tmp_path):
    path = tmp_path / "fvtt-RollTable-injuries-Ab3 (1).json"
    path.write_text(export("1d6", (1, 6, {"name": "A"})))
    assert dicestation("check", path).stdout == "tables: no faults found in 1 procedure\n"
