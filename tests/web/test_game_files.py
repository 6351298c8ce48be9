"""Pasting, uploading, replacing and removing games and tables in the console."""

import json

import pytest
from playwright.sync_api import expect

from tests.bench import station_in, until
from tests.conftest import serving

FILES = "/api/console/files"
HEIST = "system: dice\nrolls:\n  sneak: 2d6 + @nerve\n  flee: d6\n"
LOOT = "tables:\n  Loot:\n    dice: d6\n    rows: {1-3: Copper, 4-6: Gold}\n"


def check(referee, name, text):
    return referee.post(f"{FILES}/check", params={"name": name}, content=text).json()


def save(referee, name, text):
    seen = check(referee, name, text)["seen"]
    params = {"name": name, "seen": seen}
    return referee.post(f"{FILES}/save", params=params, content=text).raise_for_status().json()


def playable(referee):
    games = referee.get("/api/console/games").json()
    return {procedure["name"] for game in games for procedure in game["procedures"]}


def test_an_example_is_opened_and_added_without_losing_what_was_typed(page, referee):
    page.goto("/console#games")
    page.get_by_label("Or paste it").fill(HEIST)
    page.get_by_role("group", name="The highest die of a pool").get_by_role("button").click()
    expect(page.get_by_label("Or paste it")).to_have_value(HEIST)
    page.get_by_role("dialog").get_by_role("button", name="Open").click()
    page.get_by_role("button", name="Add rooftops.yaml").click()
    until(lambda: "rooftops.risk" in playable(referee))


def test_a_game_is_added_replaced_removed_and_put_back(referee, station):
    path = station.data / "games" / "my-heist.yaml"
    trial = check(referee, "My Heist", HEIST)
    assert trial["remarks"] == ["my-heist: no faults found in 2 procedures"]
    assert (trial["new"], path.exists()) == (["My-heist: Flee", "My-heist: Sneak"], False)
    save(referee, "My Heist", HEIST)
    until(lambda: "my-heist.sneak" in playable(referee))

    shorter = HEIST.replace("  flee: d6\n", "")
    assert check(referee, "C:\\games\\my_heist.YML", shorter)["gone"] == ["My-heist: Flee"]
    unwarned = referee.post(f"{FILES}/save", params={"name": "my_heist.yml"}, content=shorter)
    assert (unwarned.status_code, path.read_text()) == (409, HEIST)

    removal = referee.get(f"{FILES}/removal", params={"name": path.name}).json()
    assert removal["gone"] == trial["new"]
    referee.post(f"{FILES}/remove", json={"name": path.name, "seen": removal["seen"]})
    assert not path.exists()
    earlier = referee.get(f"{FILES}/text", params={"name": path.name, "earlier": True})
    assert earlier.json()["text"] == HEIST


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("heist", HEIST.replace("2d6 +", "2d6 ?"), "heist.yaml, line 3"),
        ("heist.py", "print('no')", "Python loads only from disk"),
        ("../..", HEIST, "Give it a name"),
        ("heist", " \n", "That is empty"),
        ("heist", "#" * 1_000_001, "at most 1,000,000 bytes"),
    ],
    ids=["formula", "python", "no name", "empty", "large"],
)
def test_a_bad_file_changes_nothing(referee, station, name, text, problem):
    reply = referee.post(f"{FILES}/save", params={"name": name}, content=text)
    assert reply.status_code == 422
    assert problem in reply.json()["error"]
    assert referee.get(FILES).json() == []


def test_tables_join_those_that_are_there(referee, station):
    assert save(referee, "loot", LOOT)["name"] == "tables.yaml"
    weather = check(referee, "weather", LOOT.replace("Loot", "Weather"))
    assert (weather["name"], weather["new"], weather["gone"]) == (
        "tables.yaml",
        ["Table: Weather"],
        [],
    )
    export = {"name": "Loot", "formula": "1d2", "results": [{"range": [1, 2], "name": "Dust"}]}
    (clash,) = check(referee, "pasted", json.dumps(export))["faults"]
    assert clash.startswith("pasted.json: There is a table called 'Loot' already")


def test_a_game_that_the_menu_needs_stays(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "heist.yaml").write_text(HEIST)
    with station_in(tmp_path, menu=["heist.sneak"]) as station, serving(station) as referee:
        (fault,) = referee.get(f"{FILES}/removal", params={"name": "heist.yaml"}).json()["faults"]
    assert fault.startswith("This station's menu needs heist.sneak.")
