"""The rules know nothing of the station, and the station knows no game."""

import ast
import re
import sys

import pytest

from rules.games import SHIPPED
from tests.needs import ROOT
from tests.rules.playing import LIBRARY

PURE_LIBRARIES = {"rules", "icepool", "pydantic", "pydantic_core", "yaml"}
IMPURE = {"random", "secrets", "datetime", "socket", "sqlite3", "subprocess", "threading"}
IMPURE_IN_A_GAME = {"os", "pathlib", "sys", "time"}
PROCEDURES = [procedure.name for game in SHIPPED for procedure in LIBRARY.procedures(game)]
EXAMPLE_IN_HELP = "Such as beads.test"


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def games_named(source):
    """Imports of a game, procedures' names, and games' names as strings.

    'beads' and 'stress' alone are also kinds of piece, which the station does know.
    """
    games = "|".join(SHIPPED)
    not_pieces = "|".join(set(SHIPPED) - {"beads", "stress"})
    procedures = "|".join(map(re.escape, PROCEDURES))
    pattern = (
        rf"rules\.games(?:\.| import )(?:{games})\b"
        rf"|(?<![\w.])(?:{procedures})(?![\w(-])"
        rf"|[\"'](?:{not_pieces})[\"']"
    )
    return re.findall(pattern, source.replace(EXAMPLE_IN_HELP, ""))


def test_the_rules_import_no_station_device_chance_or_clock():
    allowed = (sys.stdlib_module_names | PURE_LIBRARIES) - IMPURE
    files = list((ROOT / "rules").rglob("*.py"))
    assert files
    for path in files:
        packages = {name.partition(".")[0] for name in imports(path.read_text("utf-8"))}
        in_a_game = path.is_relative_to(ROOT / "rules" / "games")
        assert packages <= (allowed - IMPURE_IN_A_GAME if in_a_game else allowed), path


def test_nothing_under_station_names_a_game():
    files = [p for p in (ROOT / "station").rglob("*") if p.suffix in (".py", ".js", ".html")]
    assert files
    named = {str(p.relative_to(ROOT)): games_named(p.read_text("utf-8")) for p in files}
    assert {path: names for path, names in named.items() if names} == {}


@pytest.mark.parametrize(
    "line", ["from rules.games.stress import pools", 'begin("beads.duel")', "game == 'colony'"]
)
def test_the_search_for_a_games_name_finds_one(line):
    assert games_named(line)
