"""Games in YAML alone, result tables of any formula, and what a Python rule can ask for."""

import doctest
from fractions import Fraction

import pytest

from rules import odds_of, outcome_of
from rules.library import SHIPPED_FOLDER, GameLibrary
from station.rosters.fields import SheetFields
from tests.cli.commands import dicestation
from tests.needs import ROOT

EXAMPLES = SHIPPED_FOLDER / "examples"
ANN = {"character/ann": {"name": "Ann", "cool": -1}}


def library_with(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    return GameLibrary(folder)


def test_the_examples_are_short_and_pass_their_check():
    assert [len(path.read_text().splitlines()) < 15 for path in EXAMPLES.iterdir()] == [True] * 6
    assert dicestation(f"check {EXAMPLES}").out.count("no faults found") == 6


@pytest.mark.parametrize(
    ("line", "answers", "tone", "facts"),
    [
        ("caper.move cool=2", ["3 4"], "alarm", {"total": 9, "result": "Done, at a price"}),
        ("skirmish.damage might=2", ["8"], "neutral", {"total": 10}),
        ("skirmish.attack attack=3 armour=2", ["9"], "success", {"total": 12, "success": True}),
        (
            "skirmish.attack attack=30 armour=0",
            ["1"],
            "failure",
            {"total": 31, "success": False, "result": "Fumbled"},
        ),
        (
            "rooftops.risk daring=3",
            ["6 2 6"],
            "success",
            {"total": 6, "result": "Better than hoped"},
        ),
        ("rooftops.risk daring=3", ["6 2 2"], "success", {"total": 6, "result": "As planned"}),
        (
            "midnight.attempt talent=1 training=1",
            ["0 3", "8"],
            "success",
            {"total": 2, "result": "It works"},
        ),
        ("inquest.search notice=45", ["40 5"], "success", {"total": 0, "success": True}),
        (
            "saga.overcome approach=2 opposition=1",
            ["+ - - 0"],
            "neutral",
            {"total": 0, "result": "Evenly matched"},
        ),
    ],
)
def test_the_examples_play(line, answers, tone, facts):
    procedure, *given = line.split()
    outcome = outcome_of(procedure, dict(g.split("=") for g in given), answers, games=EXAMPLES)
    assert (outcome.tone, outcome.facts) == (tone, facts)


def test_natural_results_have_exact_odds():
    ends = odds_of("rooftops.risk", {"daring": 3}, games=EXAMPLES)
    assert [p for p, end in ends if end["result"] == "Better than hoped"] == [Fraction(2, 27)]


def test_a_sheet_gives_the_numbers_and_takes_what_a_row_adds():
    move = GameLibrary(EXAMPLES).procedure("caper.move")
    done = move.begin({"who": "ann"}, ANN).answering("3 4").replay(ANN)
    assert done.outcome.facts == {"total": 6, "result": "Spotted"}
    assert [effect[:4] for effect in done.effects] == [("add", "character/ann", "heat", 1)]
    overridden = move.begin({"who": "ann", "cool": 3}, ANN).answering("3 4").replay(ANN)
    assert overridden.outcome.facts["total"] == 10
    assert move.begin({}, ANN).replay(ANN).question.prompt == "Cool?"


def test_a_named_roll_says_whose_it_is_and_writes_its_pool_plainly():
    risk = GameLibrary(EXAMPLES).procedure("rooftops.risk")
    asking = risk.begin({"who": "ann", "daring": 3}, ANN).replay(ANN)
    assert (asking.title, asking.working.formula) == ("Ann: Risk", "3d6kh1")


def test_a_number_that_the_sheet_lacks_is_asked_for():
    play = GameLibrary(EXAMPLES).procedure("skirmish.damage").begin({"who": "ann"}, ANN)
    assert play.replay(ANN).question.prompt == "Might?"
    assert play.answering("2").answering("5").replay(ANN).outcome.facts == {"total": 7}


def test_the_fields_are_on_the_sheets_and_in_roster_imports():
    fields = SheetFields(GameLibrary(EXAMPLES), {})
    assert (fields.labels()["cool"], fields.labels()["heat"]) == ("Cool", "Heat")
    assert fields.value("character", "cool", "-1") == -1


@pytest.mark.parametrize(
    ("formula", "faces", "result"),
    [
        ("2d6", "4 4", "Twin"),
        ("2d6", "4 5", "Plain"),
        ("d%", "30 3", "Twin"),
        ("d%", "34", "Plain"),
    ],
)
def test_doubles(tmp_path, formula, faces, result):
    rolls = f"rolls:\n  Long Shot:\n    formula: {formula}\n    rows: {{Doubles: Twin, 1+: Plain}}"
    library_with(tmp_path, mine_yaml=f"System: Dice\n{rolls}")
    assert outcome_of("mine.long-shot", {}, [faces], games=tmp_path).facts["result"] == result


@pytest.mark.parametrize(
    ("roll", "said"),
    [
        ("2d6 + + ", "2d6 + +▸"),
        ("@cool + d6", "Put quotes around"),
        ("d6 + @who", "'who' cannot be the name"),
        ("{formula: 2d6, rows: {2-6: a, 8+: b}}", "no row for 7"),
        ("{formula: 2d6+@a, rows: {up to 6: a, 8+: b}}", "no row for 7"),
        ("{formula: 2d6, rows: {2-7: a, 7+: b}}", "two rows for 7"),
        ("{formula: 2d6, rows: {up to 6: a, up to 9: b, 10+: c}}", "two rows for 6 or less"),
        ("{formula: 2d6, rows: {2-12: a, 13+: b}}", "never gives the row '13+'"),
        ("{formula: 2d6+@a, rows: {natural 20: a}}", "never gives 'natural 20'"),
        ("{formula: d20, rows: {doubles: a}}", "never gives 'doubles'"),
        ("{formula: d20, rows: {crit: a}}", "natural 20, doubles"),
        ("{formula: d20, target: d6}", "target takes no dice"),
        ("{formula: d6, rows: {1+: {label: a, tone: happy}}}", "tone"),
    ],
)
def test_check_names_the_fault_and_its_line(tmp_path, roll, said):
    library_with(tmp_path, mine_yaml=f"system: dice\nrolls:\n  move: {roll}")
    refusal = dicestation(f"check {tmp_path}").refusal
    assert said in refusal
    assert "mine.yaml, line 3" in refusal


def test_the_dice_game_is_last_and_gives_way_to_an_organisers_own(tmp_path):
    assert library_with(tmp_path, zed_yaml="system: beads").names[-2:] == ("zed", "dice")
    assert library_with(tmp_path, dice_yaml="system: beads").procedure("dice.test")


def test_a_result_table_takes_any_formula(tmp_path):
    table = "tables:\n  Loot:\n    dice: 2d4kh1+d6!\n    rows: {2-9: Rags, %s: Gold}"
    library_with(tmp_path, tables_yaml=table % "10+")
    found = outcome_of("tables.roll", {"on": "loot"}, ["1 3 | 6", "2"], games=tmp_path)
    assert found.facts == {"result": "Gold", "total": 11}
    (fault,) = library_with(tmp_path, tables_yaml=table % "10").table_faults
    assert "no row for 11" in fault


RULES = """
from rules import Dice, Faces, Game, Outcome

game = Game("Mine")


@game.procedure("Go")
def go(table):
    low, high = table.ask(Faces(2, 4))
    return Outcome("Done", total=table.roll("(@n)d6", {"n": high - low}))


@game.procedure("Luck")
def luck(table):
    return Outcome("Done", total=table.ask(Dice(1, 100)))
"""


def test_a_rule_can_ask_for_faces_a_formula_and_a_d100(tmp_path):
    library_with(tmp_path, mine_py=RULES)
    assert outcome_of("mine.go", {}, ["4 2", "3 5"], games=tmp_path).facts == {"total": 8}
    assert outcome_of("mine.luck", {}, ["70 3"], games=tmp_path).facts == {"total": 73}
    chances = {facts["total"]: p for p, facts in odds_of("mine.go", games=tmp_path)}
    assert (chances[0], chances[18]) == (Fraction(1, 4), Fraction(1, 8 * 216))


def test_the_manuals_script_prints_what_it_shows():
    manual = ROOT / "docs" / "your-own-game.md"
    assert doctest.testfile(str(manual), module_relative=False) == (0, 3)
