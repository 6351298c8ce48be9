"""A second import finds the same people again, and its preview says what will happen."""

import random

import pytest

from rules.effects import CHARACTER, Effect, kind_of
from station.play import badges
from station.play.removing import removal
from station.play.runs import begin_run
from tests.bench import controller_in
from tests.cli.commands import dicestation
from tests.rosters.making import imported

OTTO, IDA = "character/otto-lind", "character/ida-reyes"
FILE = "Name,Badge,Body\nOtto Lind,0041,3\nIda Reyes,0043,4\n"


@pytest.fixture
def clerk(tmp_path):
    return controller_in(tmp_path, samples=False).clerk


def people(clerk):
    return {id: fields for id, fields in clerk.sheets.items() if kind_of(id) == CHARACTER}


def names(clerk):
    return {id: fields["name"] for id, fields in people(clerk).items()}


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (FILE, "Otto Lindqvist"),
        (FILE, "Dr Lind, Otto"),
        ("Name,E-mail\nOtto Lind,o@example.org\nIda Reyes,i@example.org", "Oto Lind"),
        ("ID,Name,Badge\nC-7,Otto Lind,1\nC-9,Ida Reyes,2", "Kofi"),
    ],
)
def test_a_name_corrected_in_the_file_keeps_its_person_there_and_back(clerk, file, name):
    imported(clerk, file)
    begin_run(clerk)
    clerk.edit([Effect("set", OTTO, "stress", 2)], "Played")
    for spelling in name, "Otto Lind":
        made = imported(clerk, file.replace("Otto Lind", f'"{spelling}"'))
        assert (made.doubts, made.losses, made.missing) == ([], [], [])
        assert names(clerk) == {OTTO: spelling, IDA: "Ida Reyes"}
    assert clerk.sheets[OTTO]["stress"] == 2
    assert "example.org" not in str(clerk.sheets)


@pytest.mark.parametrize("same", [True, False, None])
@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        (FILE, FILE.replace("Otto Lind", "Kofi"), "They have the same badge."),
        ("Name\nOtto Lind\nIda Reyes", "Name\nOtto Lindt\nIda Reyes", "The names are alike."),
        (
            "ID,Name,Badge\nC-7,Otto Lind,1\nC-9,Ida Reyes,2",
            "ID,Name,Badge\nC-8,Otto Lind,3\nC-9,Ida Reyes,2",
            "The ID differs.",
        ),
    ],
)
def test_a_doubt_is_asked_and_only_a_yes_passes_a_sheet_on(clerk, before, after, why, same):
    imported(clerk, before)
    made = imported(clerk, after, answers={} if same is None else {2: same})
    assert [(doubt.row, doubt.was, doubt.why) for doubt in made.doubts] == [(2, "Otto Lind", why)]
    assert (made.changes[0].id == OTTO) == bool(same)
    assert imported(clerk, after).effects == []


def test_the_numbers_of_rows_that_have_moved_up_are_no_evidence(clerk):
    imported(clerk, "No,Name\n1,Otto Lind\n2,Ida Reyes\n3,Ash")
    assert imported(clerk, "No,Name\n1,Kofi\n2,Ash").doubts == []


def test_a_newcomer_takes_a_name_that_was_given_up_and_nothing_else(clerk):
    imported(clerk, FILE)
    clerk.edit([Effect("set", OTTO, "name", "Kofi")], "Renamed")
    imported(clerk, FILE.replace("Otto Lind", "Kofi") + "Otto Lind,0050,1")
    assert names(clerk) == {OTTO: "Kofi", IDA: "Ida Reyes", f"{OTTO}~2": "Otto Lind"}


def test_the_earlier_file_gives_a_badge_back_and_says_who_loses_it(clerk):
    imported(clerk, FILE)
    made = imported(clerk, FILE.replace("Ida Reyes", "Kofi"))
    assert made.losses == ["Ida Reyes loses Badge 0043."]
    made = imported(clerk, FILE)
    assert (made.losses, made.changes[1].state) == (["Kofi loses Badge 0043."], "changed")
    assert badges.wearer("0043", clerk.sheets) == IDA


@pytest.mark.parametrize("dropped_first", [False, True])
def test_zeros_that_a_spreadsheet_dropped_cost_no_chip(clerk, dropped_first):
    files = [FILE, FILE.replace(",00", ",")]
    imported(clerk, files[dropped_first])
    badges.give(clerk, OTTO, badges.CHIP, "04A1B2C3")
    made = imported(clerk, files[not dropped_first])
    assert [badges.wearer(code, clerk.sheets) for code in ("0041", "04a1b2c3")] == [OTTO, OTTO]
    assert (made.losses, "zeros" in str(made.warnings)) == ([], not dropped_first)


def test_column_choices_stay_on_the_station_with_their_own_headings(clerk):
    file = "Name,Rolle,Kraft\nAnna,Otto Lind,3\n"
    imported(clerk, file, {"Rolle": "name", "Kraft": "body"})
    begin_run(clerk)
    for again in file, "Kraft,Rolle,Name,Notes\n3,Otto Lind,Anna,Late":
        assert imported(clerk, again).summary == "1 character: 1 unchanged"
    other = imported(clerk, "Name,Rolle,Mettle\nAsh,Medic,2")
    assert other.changes[0].entry.fields == {"name": "Ash", "mettle": 2}


def test_the_command_previews_asks_and_remembers_as_the_page_does(tmp_path):
    def roster(text, options=""):
        (tmp_path / "crew.csv").write_text(text.replace("Name", "Rolle"))
        return dicestation(f"roster {tmp_path}/crew.csv --data {tmp_path}/data {options}")

    roster(FILE, "--column Rolle=name")
    stand_in = FILE.replace("Otto Lind", "Kofi")
    lines = roster(stand_in, "--preview").out.splitlines()
    assert lines[0] == "Otto Lind loses Badge 0041."
    assert lines[1].endswith("Taken as a newcomer. --same Kofi says otherwise.")
    assert "Did you mean 'Kofi'" in roster(stand_in, "--same Kofy").refusal
    assert "Name from Otto Lind to Kofi" in roster(stand_in, "--same kofi").out


NAMES = ["Otto Lind", "Otto Lindt", "Ida Reyes", "Ida Reis", "Kofi", "Ash", "रीना", "रानी"]
NUMBERS = ["0041", "0042", "0043", "0044", "0045", "04A1B2C3"]


def any_file(chance):
    count = chance.randint(1, 5)
    numbers = [n.lstrip("0") if n.isdecimal() else n for n in NUMBERS]
    columns = {
        "Badge": chance.sample([*chance.choice([NUMBERS, numbers]), "", ""], count),
        "Body": chance.choices(["", "2", "3"], k=count),
        "ID": chance.sample([f"C-{n}" for n in range(7)], count),
    }
    kept = {heading: cells for heading, cells in columns.items() if chance.random() < 0.7}
    kept["Name"] = chance.sample(NAMES, count)
    return "\n".join(map(",".join, [kept, *zip(*kept.values(), strict=True)]))


def any_act(chance, clerk, step):
    who = chance.choice(list(people(clerk)))
    match chance.randrange(6):
        case 0:
            badges.give(clerk, who, badges.CHIP, f"AABBCC{step:02}")
        case 1:
            badges.give(clerk, who, "badge", f"7{step:03}")
        case 2:
            clerk.edit([Effect("set", who, "body", 5)], "Played")
        case 3:
            clerk.edit([Effect("set", who, "name", f"Renamed {step}")], "Renamed")
        case 4:
            clerk.edit(removal([who], clerk.sheets, clerk.library).effects, "Removed")
        case 5:
            clerk.undo(clerk.journal.newest_first(1)[0].id)


@pytest.mark.parametrize("seed", range(15))
def test_the_preview_equals_the_outcome(clerk, seed):
    chance, ever = random.Random(seed), set()
    for step in range(12):
        before, file = people(clerk), any_file(chance)
        answers = {row: chance.random() < 0.5 for row in range(2, 7) if chance.random() < 0.7}
        made = imported(clerk, file, remove_missing=chance.random() < 0.3, answers=answers)
        after, lost = people(clerk), " ".join(made.losses)
        for change in made.changes:
            assert after[change.id] == change.entry.fields
            assert (change.state == "unchanged") == (before.get(change.id) == after[change.id])
            assert (change.state == "new") == (change.id not in ever)
        assert after.keys() - before.keys() <= {change.id for change in made.changes}
        for id, fields in before.items():
            if id not in after:
                assert f"{fields['name']} is removed" in lost
            elif fields.keys() - after[id].keys() or fields.get("chip") not in (
                None,
                after[id].get("chip"),
            ):
                assert f"{fields['name']} loses" in lost
            elif all(id != change.id for change in made.changes):
                assert after[id] == fields
        for field in "badge", "chip":
            worn = [fields[field] for fields in after.values() if field in fields]
            assert len(worn) == len(set(worn))
        ever |= after.keys()
        any_act(chance, clerk, step)


def test_a_badge_too_short_to_key_on_a_menu_is_warned_of(clerk):
    (warning,) = imported(clerk, "Name,Badge\nOtto Lind,7\nIda Reyes,42\nKofi,007\nMei,A1").warnings
    assert warning.startswith("Under 3 digits: 2 badges, such as 7.")
