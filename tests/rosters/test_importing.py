"""Importing into a station, again and again, from the command line and over play."""

import json

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from station.play import badges
from tests.bench import controller_in
from tests.cli.commands import dicestation
from tests.rosters.making import CLEAN, CREW, FILES, imported

OTTO, IDA, KOFI = "character/otto-lind", "character/reyes-ida", "character/kofi"


@pytest.fixture
def clerk(tmp_path):
    clerk = controller_in(tmp_path, samples=False).clerk
    imported(clerk, CLEAN)
    clerk.begin("beads.harm", {"who": "otto", "skill": "body"}, referee=True)
    return clerk


def test_the_same_file_again_stores_nothing(clerk):
    file = (FILES / "pairs.csv").read_bytes()
    assert imported(clerk, file).summary == "3 characters: 3 unchanged"
    position = clerk.journal.last_position()
    imported(clerk, file)
    assert (clerk.journal.last_position(), clerk.sheets[OTTO]["body"]) == (position, 5)


def test_a_correction_is_taken_unless_play_has_changed_that_field(clerk):
    made = imported(clerk, CLEAN.replace("0107,4,3,5,,3", "0107,2,2,5,4,"))
    assert clerk.sheets[OTTO] == {
        "name": "Otto Lind",
        "badge": "0107",
        "body": 5,
        "mettle": 2,
        "horror": 5,
        "surgery": 4,
    }
    assert made.changes[1].notes[-1] == "Body stays 5, as changed here (the file says 2)"


def test_a_file_with_fewer_columns_takes_nothing_away(clerk):
    before = clerk.sheets[OTTO]
    imported(clerk, "Name,Diving\nOtto Lind,2")
    assert clerk.sheets[OTTO] == {**before, "diving": 2}


@pytest.mark.parametrize("remove_missing", [False, True])
def test_a_stand_in_takes_the_badge_of_a_no_show_chip_and_all(clerk, remove_missing):
    badges.give(clerk, IDA, badges.CHIP, "04A1B2C3")
    made = imported(clerk, CLEAN.replace('"Reyes, Ida"', "Kofi"), remove_missing=remove_missing)
    assert made.missing == ["Reyes, Ida"]
    assert [badges.wearer(code, clerk.sheets) for code in ("0311", "04:a1:b2:c3")] == [KOFI, KOFI]
    assert (IDA in clerk.sheets) != remove_missing
    assert clerk.sheets.get(IDA, {}).keys().isdisjoint({"badge", "chip"})


def test_two_players_can_swap_badges(clerk):
    badges.give(clerk, IDA, badges.CHIP, "AA")
    imported(clerk, "Name;Badge\nOtto Lind;0311\nReyes, Ida;0107")
    assert [badges.wearer(code, clerk.sheets) for code in ("0311", "AA", "0107")] == [
        OTTO,
        OTTO,
        IDA,
    ]


def test_a_replaced_badge_and_a_corrected_name_survive_the_next_import(clerk):
    badges.give(clerk, OTTO, "badge", "0999")
    clerk.edit([Effect("set", OTTO, "name", "Otto Lindt")], "A slip")
    for file in CLEAN, CLEAN.replace("Lind", "Lindt"):
        assert imported(clerk, file).summary == "3 characters: 3 unchanged"
        assert [clerk.sheets[OTTO][f] for f in ("name", "badge", "body")] == [
            "Otto Lindt",
            "0999",
            5,
        ]


def test_an_import_can_be_undone(clerk):
    before = dict(clerk.sheets)
    imported(clerk, CLEAN.replace('"Reyes, Ida"', "Kofi"), remove_missing=True)
    clerk.undo(list(clerk.journal.records())[-1].id)
    assert clerk.sheets == before


def test_a_badge_has_one_wearer_and_everyone_can_be_given_a_number(clerk):
    with pytest.raises(BadInput, match="That badge is Otto Lind's"):
        badges.give(clerk, IDA, badges.CHIP, "0107")
    imported(clerk, "Name\n" + "".join(f"P{n}\n" for n in range(300)))
    badges.number_everyone(clerk)
    numbers = {clerk.sheets[id]["badge"] for id in badges.characters(clerk.sheets)}
    assert (len(numbers), "0107" in numbers) == (303, True)


def test_the_command_shows_what_it_would_import():
    characters = [{"name": name, "badge": badge, "stats": stats} for name, badge, stats in CREW]
    assert dicestation(f"roster {FILES}/pairs.csv --json").json == {
        "characters": characters,
        "problems": [],
    }
    assert "Left out: Player e-mail, GM notes." in dicestation(f"roster {FILES}/pairs.csv").out


def test_the_command_stores_no_addresses_or_notes_and_leaves_an_open_roll_alone(tmp_path):
    clerk = controller_in(tmp_path).clerk
    clerk.begin("beads.check", {"lead": "kofi", "skill": "diving"}, referee=True)
    command = f"roster {FILES}/pairs.csv --data {tmp_path}"
    assert "Import on its /roster page" in dicestation(command).refusal
    clerk.journal.close()
    assert "Imported 3 new characters." in dicestation(command).out
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert b"Reyes, Ida" in stored and b"example.org" not in stored and b"saboteur" not in stored
    clerk = controller_in(tmp_path).clerk
    assert badges.wearer("0311", clerk.sheets) == IDA
    assert clerk.turns[False].progress.question.prompt == "Kofi: draw 2 beads"


def test_a_failed_import_changes_nothing(tmp_path):
    shown = dicestation(f"roster {FILES}/mistakes.csv --json").json
    ran = dicestation(f"roster {FILES}/mistakes.csv --json --data {tmp_path}/data")
    assert ran.refusal.startswith("Nothing was imported: 2 problems. Row 3:")
    assert json.loads(ran.out) == shown
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent.csv", "Cannot read"),
        ("clean.csv --column Body", "Expected --column HEADING=USE"),
        ("clean.csv --column name=ignore", "--column HEADING=name"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, message):
    assert message in dicestation(f"roster {FILES}/{arguments}").refusal
