"""Files that look fine to their authors, and that a careless reader would get wrong."""

from datetime import date

import pytest

from rules.errors import BadInput
from rules.library import GameLibrary
from station.play import badges
from station.rosters.files import OLD_WORKBOOK
from tests.bench import LIBRARY, controller_in
from tests.rosters.making import FILES, crew_of, imported, read, workbook
from tools.bench.hostile_files import cells, ods, xls_with_a_far_cell, xlsx


def sample(name):
    return read((FILES / name).read_bytes())


def names_in(roster):
    return [name for name, _, _ in crew_of(roster)]


def messages(roster):
    return [problem.message for problem in roster.problems]


def test_long_prose_is_cut_with_a_warning():
    roster = sample("creature-long-notes.json")
    assert len(roster.entries[0].fields["traits"]) == 2000
    assert roster.warnings == ["Vent Crawler: Traits is cut to its first 2,000 characters."]


def test_one_chip_spelt_in_two_ways_is_a_problem():
    assert messages(sample("same-chip-twice.csv")) == [
        "Bram Osei: The badge 04a1b2c3 is used twice: it is also in row 2, for Tova Renn."
    ]


@pytest.mark.parametrize(
    "chip", ["04:A1:B2:C3", "04-a1-b2-c3", "4 a1 b2 c3", "0x04A1B2C3", "0x04, 0xA1, 0xB2, 0xC3"]
)
def test_the_reader_finds_a_chip_however_it_was_spelt(chip):
    [ada] = read(f'Name,UID\nAda,"{chip}"').entries
    assert badges.wearer("04A1B2C3", {ada.id: ada.fields}) == ada.id
    assert badges.wearer(chip, {ada.id: {"chip": "04A1B2C3"}}) == ada.id


def test_badges_that_were_stored_apart_stay_apart():
    codes = "04-A1-B2-C3", "04A1B2C3", "1-23", "12-3", "42", "0042"
    sheets = {f"character/{n}": {"badge": code} for n, code in enumerate(codes)}
    assert [badges.wearer(code, sheets) for code in codes] == list(sheets)


def test_a_chip_in_the_file_is_taken_from_whoever_had_enrolled_it(tmp_path):
    clerk = controller_in(tmp_path).clerk
    imported(clerk, "Name\nAda")
    badges.give(clerk, "character/ada", badges.CHIP, "04A1B2C3")
    [change] = imported(clerk, "Name,UID\nBo,04:a1:b2:c3").changes
    assert change.notes == ("Takes the chip of Ada",)
    assert badges.wearer("04A1B2C3", clerk.sheets) == "character/bo"


@pytest.mark.parametrize(
    "file",
    [
        "Name,Surname\nTova,Renn",
        "Surname,Body,First name\nRenn,3,Tova",
        "Last,First\nRenn,Tova",
        "Name,Vorname\nRenn,Tova",
        "Nom,Prénom\nRenn,Tova",
        "Nome,Cognome\nTova,Renn",
        "Nombre,Apellidos\nTova,Renn",
        "Förnamn,Efternamn\nTova,Renn",
        "Navn,Etternavn\nTova,Renn",
        "Voornaam,Naam\nTova,Renn",
        "Sukunimi,Etunimi\nRenn,Tova",
        "Name,Name\nTova,Renn",
        "Name,Surname\nTova Renn,Renn",
        "Name,First name,Surname\nTova Renn,T.,R.",
        "Name,Character first name,Character surname\nSam Player,Tova,Renn",
        "Character,Name,Surname\nTova Renn,Sam,Player",
        "Character name,Surname\nTova,Renn",
        "Name,,Body\nFirst,Last,\nTova,Renn,3",
        "Player,,Character,,\nName,Surname,Name,Surname,Body\nSam,Player,Tova,Renn,3",
    ],
)
def test_a_name_in_parts_is_joined(file):
    assert names_in(read(file)) == ["Tova Renn"]


def test_headings_may_take_two_rows():
    stats = {"body": 3, "mettle": 4, "horror": 5, "surgery": 2, "diving": 1}
    crew = crew_of(sample("two-row-headings.xlsx"))
    assert (len(crew), crew[0]) == (3, ("Tova Renn", "0042", stats))
    saved_as_csv = "Name,Attributes,,Skill 1,\n,Body,Mettle,Name,Level\nAda,3,4,Diving,1"
    assert crew_of(read(saved_as_csv)) == [("Ada", None, {"body": 3, "mettle": 4, "diving": 1})]


def test_a_strict_workbook_is_read():
    assert names_in(sample("strict.xlsx")) == ["Tova Renn", "Bram Osei", "Lio Varga"]


def test_error_values_are_problems():
    assert messages(sample("error-cells.csv")) == [
        "Bram Osei: Badge is '#N/A', a spreadsheet's error.",
        "Name is '#REF!', a spreadsheet's error.",
    ]
    others = read("Name,Surname,Hacking\nAda,#NV,\nBo,Li,#WERT!\nCy,Err:502,\nDi,Ng,#¡REF!")
    assert [problem.row for problem in others.problems] == [2, 3, 4, 5]


@pytest.mark.parametrize("name", ["untidy.xlsx", "untidy.ods"])
def test_what_is_hidden_merged_or_in_error_is_not_taken_in_silence(name):
    """These files, and `untidy.xls`, were saved by LibreOffice."""
    roster = sample(name)
    assert [(each.name, each.fields["badge"], each.stats) for each in roster.entries] == [
        ("Tova Renn", "0042", {"body": 3, "mettle": 4}),
        ("Ida Reyes", "0312", {"body": 2, "mettle": 2}),
        ("Ada Byron", "0314", {"body": 4, "mettle": 2}),
    ]
    assert messages(roster) == [
        "Bram Osei: Body must be a whole number from 0 to 10, not '#DIV/0!'.",
        "Lio Varga: This row is hidden. Show it, or delete it.",
        "Otto Lind: Body is merged with another cell. Unmerge them, and fill in each.",
    ]
    assert roster.warnings == ["Hidden in the spreadsheet, so left out: Traitor."]


def test_an_xls_file_is_read_with_a_warning_of_what_it_cannot_tell():
    roster = sample("untidy.xls")
    assert (len(roster.entries), roster.warnings) == (5, [OLD_WORKBOOK])
    assert [problem.row for problem in roster.problems] == [7]


def test_escapes_are_undone_and_numbers_that_a_spreadsheet_spoilt_are_problems():
    rows = [["Ada_x000D_Byron", 10**14], ["Bo", 12345678901234567], ["Cy", date(2026, 3, 4)]]
    roster = read(workbook(Crew=[["Name", "Badge"], *rows]))
    assert roster.entries[0].fields == {"name": "Ada Byron", "badge": "100000000000000"}
    rounded, dated = messages(roster)
    assert ("rounded the badge" in rounded, "made the badge a date" in dated) == (True, True)


def test_names_that_differ_by_a_vowel_sign_are_two_people(tmp_path):
    clerk = controller_in(tmp_path).clerk
    imported(clerk, (FILES / "names-differ-by-a-vowel.csv").read_bytes())
    for name in "रीना", "रानी":
        play = LIBRARY.procedure("beads.check").begin({"lead": name, "skill": "body"}, clerk.sheets)
        assert clerk.sheets[play.given["lead"]]["name"] == name
    ids = [entry.id for entry in read("Name\nユカ\nユガ\nOtto Lind\nZoë Márquez\nДэй").entries]
    assert ids[2:] == ["character/otto-lind", "character/zoe-marquez", "character/дэи"]


def test_an_id_that_was_stored_without_its_vowel_signs_stays(tmp_path):
    (tmp_path / "beads.yaml").write_text("sheets: {character: {रीना: {body: 1}}}")
    clerk = controller_in(tmp_path / "data", library=GameLibrary(tmp_path)).clerk
    imported(clerk, (FILES / "names-differ-by-a-vowel.csv").read_bytes())
    assert clerk.sheets["character/र-न"]["badge"] == "0042"
    assert clerk.sheets["character/रानी"]["badge"] == "0107"


def test_a_count_of_rows_is_no_badge_and_what_players_see_is_said():
    file = (FILES / "secret-numbers.csv").read_bytes()
    assert [badge for _, badge, _ in crew_of(read(file))] == [None] * 3
    assert read(file).seen_by_players == ["Name", "Body", "Traitor", "Infection stage"]
    hidden = read(file, {"Traitor": "note"})
    assert hidden.entries[1].fields["note"] == "Traitor: 1"
    assert "Traitor" not in hidden.seen_by_players
    assert crew_of(read("Name,ID\nAda,4\nBo,1\nCy,2"))[0][1] is None
    assert crew_of(read("Name,ID\nAda,001\nBo,002"))[0][1] == "001"


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (xlsx(cells("A2000000000")), "at most 1,000,000 cells"),
        (xlsx(cells("XFD2", "XFD3")), "at most 500 columns"),
        (ods(rows=2_000_000_000), "at most 1,000,000 cells"),
        (xls_with_a_far_cell(65535), "holds too much"),
        (b"," * 1_000_001 + b"x", "at most 1,000,000 cells"),
    ],
    ids=["far row", "far column", "repeated row", "far cell", "commas"],
)
def test_a_small_file_that_spans_too_much_is_refused(file, message):
    with pytest.raises(BadInput, match=message):
        read(file)
