"""YAML as people type it, charts, and the library of an organiser's own games."""

import ast
import sys
from pathlib import Path

import pytest

import rules
from rules import BadInput, Chart, Settings
from rules.library import GameLibrary
from rules.yamlfile import YamlFile
from tests.rules.playing import LIBRARY, Scene, library_with

NESTED_ALIASES = "a0: &a0 x\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 12}]\n" for n in range(9)
)


class Door(Settings):
    label: str = ""
    opens_at: int = 0
    locked: bool = False


class House(Settings):
    doors: dict[str, Door]


def loaded(text, model=House):
    return YamlFile("house.yaml", text).load(model)


@pytest.mark.parametrize("text", ["no", "on", "1:30", "010", "0x10", "2026-01-02", "1_000", "7"])
def test_text_stays_as_it_was_typed(text):
    assert loaded(f"doors:\n  {text}:\n    label: {text}").doors[text].label == text


def test_keys_and_values_in_any_style():
    door = loaded("Doors:\r\n  a: {Opens-At: 010, LOCKED: yes}\r\n  b:\r\n").doors
    assert door == {"a": Door(opens_at=10, locked=True), "b": Door()}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("doors:\n  a:\n    lable: x", "line 3: Unknown key 'lable'. Did you mean 'label'"),
        ("doors:\n  a: {}\n  A: {}", "line 3: the key 'A' appears twice"),
        ("doors:\n  a:\n\n    opens_at: 1:30", "line 4: doors.a.opens_at: .*integer.*'1:30'"),
        ("doors:\n\ta: {}", "line 2: .*spaces, not tabs"),
        ("```yaml\ndoors: {}", "line 1: .*Leave out the lines of ```"),
        ("a: 1\ndoors:\u00a0x\nb: 2", "line 3: .*no-break space"),
        ("doors: 3", "line 1: doors: Expected keys"),
        ("- doors", "line 1: expected lines of the form"),
        ("", "line 1: doors: Field required"),
        ("doors: !!python/object/apply:os.getcwd []", "line 1: could not determine"),
        ("doors:\n  [a]: {}", "line 2"),
        ("doors: !!map a", "line 1"),
        ("doors: !!timestamp a", "line 1: doors: Expected keys"),
        (NESTED_ALIASES, r"line 5: aliases \(\*name\) may repeat at most 20,000"),
        ("doors: &a [*a]", "line 1: aliases"),
        ("doors: " + "[" * 40, "line 1: values may be nested at most 30 deep"),
        ("doors: [" + "1," * 100_000, "line 1: a file may hold at most 100,000 values"),
    ],
    ids=lambda text: text[:30],
)
def test_mistakes_come_with_file_and_line(text, message):
    with pytest.raises(BadInput, match=f"house.yaml, {message}"):
        loaded(text)


def test_files_as_saved(tmp_path):
    path = tmp_path / "house.yaml"
    path.write_text("doors: {é: {}}", encoding="utf-8-sig")
    assert list(YamlFile.read(path).load(House).doors) == ["é"]
    path.write_text("doors: {é: {}}", encoding="cp1252")
    with pytest.raises(BadInput, match="Save it as UTF-8"):
        YamlFile.read(path)
    path.write_text("#" * 1_000_001)
    with pytest.raises(BadInput, match="larger than"):
        YamlFile.read(path)


def test_a_chart_reads_its_ranges():
    rows = "{up to 0: a, 1: b, 2-6: c, 7 to 9: d, 10+: e}"
    chart = loaded(f"dice: 2D6\nmodifiers: -3 to 1\nrows: {rows}", Chart)
    assert "".join(chart.row(total) for total in range(-1, 14)) == "aabcccccdddeeee"


@pytest.mark.parametrize(
    ("dice", "rows", "message"),
    [
        ("2d6", "{2-6: a, 8-12: b}", "no row for 7"),
        ("2d6", "{2-7: a, 7+: b}", "two rows for 7"),
        ("2d6", "{1: a, 2+: b}", "row '1' can never be rolled: 2d6 gives 2 to 12"),
        ("d6", "{low: a}", "'low' is not a range"),
        ("d6", "{6-1: a}", "'6-1' is not a range"),
        ("two", "{1+: a}", "cannot be thrown"),
    ],
)
def test_a_chart_that_cannot_be_rolled(dice, rows, message):
    with pytest.raises(BadInput, match=message):
        loaded(f"dice: {dice}\nrows: {rows}", Chart)


def test_an_organisers_file_replaces_only_the_keys_that_it_has(tmp_path):
    library = library_with(tmp_path, courage="worst_reaction: 6")
    assert library.game("courage").rules.worst_reaction == 6
    assert library.game("courage").rules.triggers == LIBRARY.game("courage").rules.triggers
    assert library.version != LIBRARY.version == GameLibrary().version


def test_a_settings_fixed_words_in_any_case(tmp_path):
    library = library_with(tmp_path, courage="Failure cancels: ALL")
    assert library.game("courage").rules.failure_cancels == "all"


def test_a_play_can_keep_the_data_that_it_began_under(tmp_path):
    before = library_with(tmp_path, courage="worst_reaction: 6").data
    edited = library_with(tmp_path, courage="worst_reaction: 7")
    assert edited.with_data(before).game("courage").rules.worst_reaction == 6


GHOSTS = """
tags: {priest: {label: Priest}}
triggers: {Cold Spot: {label: Cold spot, reactions: 1-6, immune: [Priest]}}
conditions: {}
plan_failure: {ends: [], brings: []}
"""


def test_a_game_reused_with_other_data_leaves_the_first_alone(tmp_path):
    cast = "samples: {character: {Ivo: {courage: 4, tags: priest}}}"
    scene = Scene(library_with(tmp_path, ghosts=f"system: Courage{GHOSTS}{cast}"))
    assert scene.play("ghosts.face", who="ivo", trigger="cold-spot").outcome.facts["immune"]
    assert scene.play("courage.face", who="ida", trigger="movement").outcome.facts["immune"]


def test_new_tables_do_not_trip_over_the_sample_crew(tmp_path):
    scene = Scene(library_with(tmp_path, courage=GHOSTS))
    assert scene.play("courage.face", "1 1", who="ida", trigger="cold-spot").outcome.facts["passed"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"mine.yaml": "title: Mine"}, "needs a mine.py beside it, or 'system:'"),
        ({"mine.py": "x = 1"}, "must define its game"),
        ({"mine.py": "\ndef ("}, r"mine.py, line 2: "),
        ({"mine.py": "\n\nimport no_such_thing"}, "mine.py, line 3: ModuleNotFoundError"),
        ({"mine.py": "raise SystemExit"}, "mine.py, line 1: SystemExit"),
        ({"beads.py": ""}, "is a shipped game"),
        ({"my game.yaml": ""}, "letters, digits and '-' only"),
        ({"beads.yaml": "", "beads.yml": ""}, "the same game"),
        ({"colony.yaml": "sheets:\n  unit:\n    A:\n      sid: hive"}, "line 4: .*mean 'side'"),
        ({"colony.yaml": "sheets:\n  unt:\n    A:"}, "line 2: .*mean 'unit'"),
    ],
)
def test_a_broken_folder_names_its_fault(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(BadInput, match=message):
        GameLibrary(tmp_path).starting_sheets(samples=False)


def test_edits_to_a_sheet_are_checked_by_the_game_that_owns_the_field():
    assert LIBRARY.parse_field("character", "Tags", "Criminal", {}) == ("tags", ["convict"])
    assert LIBRARY.parse_field("character", "Shoe size", 9, {}) == ("shoe_size", 9)
    with pytest.raises(BadInput, match="from 0 to 10"):
        LIBRARY.parse_field("character", "courage", "11", {})


def test_the_rules_import_no_station_no_device_and_no_chance():
    never = {"random", "secrets", "uuid", "os", "socket", "subprocess", "threading", "datetime"}
    allowed = (set(sys.stdlib_module_names) - never) | {
        "rules",
        "yaml",
        "icepool",
        "pydantic",
        "pydantic_core",
    }
    for path in Path(rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or alias.name for alias in node.names]
                assert {name.partition(".")[0] for name in names} <= allowed, path


def test_an_alias_may_repeat_a_value():
    doors = loaded("doors: {a: &door {opens_at: 7}, b: *door}").doors
    assert doors["b"].opens_at == 7
