"""Files as organisers save them give the same characters, or a message that names the cause."""

import json
import random
import unicodedata

import pytest

from rules.errors import BadInput
from tests.rosters.making import CLEAN, CREW, FILES, actor, archive, crew_of, read, workbook

HEAD, *BODY = CLEAN.splitlines()
TABLE = [
    ["Name", "Badge", "Body", "Mettle", "Horror", "Surgery", "Structures"],
    ["Zoë Márquez", 42, 3, 4.0, "5", 2],
    ["Otto Lind", "0107", 4, 3, 5, None, 3],
    ["Reyes, Ida", "0311", 5, 3, 4, 3, 4],
]
ALIKE = {
    **{name: (FILES / f"{name}.csv").read_bytes() for name in ("clean", "spreadsheet", "pairs")},
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "spaces around cells": CLEAN.replace(",0", " , 0").replace("Otto ", "Otto\N{NO-BREAK SPACE}"),
    "a separator line": f"sep=,\n{CLEAN}",
    "labels above": f"# Exported on Friday\nName,Spring run\n\nDetails,,Values,,,,\n{CLEAN}",
    "a total below": f"{CLEAN}Total,,12,10,14,5,7\n",
    "headings on each page": "\n".join([HEAD, BODY[0], HEAD, *BODY[1:]]),
    "a code fence": f"```csv\n{CLEAN}```\n",
    "numbers spelt otherwise": CLEAN.replace("3,4,5,2,", '3.0,"4,0",5E+00,\uff12,-'),
    "guarding apostrophes": CLEAN.replace(",0", ",'0"),
    "their own headings": CLEAN.replace("name,badge", "Character's name,Badge #"),
    "remarks in headings": CLEAN.replace("body,mettle", "Body (1-6),Mettle score"),
    "a workbook": workbook({"B2": "0000"}, Crew=TABLE),
    "a workbook with notes and a margin": workbook(
        {"C3": "0000"}, Notes=[["Read me"]], Crew=[[], *([None, *row] for row in TABLE)]
    ),
    "LarpManager": archive(
        {
            "__MACOSX/._character.csv": b"\xff",
            "faction.csv": "Name,Body,Mettle,Horror,Surgery,Structures,Badge,Diving\nCrew,1,1,1\n",
            "plot.csv": b"\xff",
            "character.csv": (FILES / "pairs.csv").read_bytes(),
        }
    ),
}


@pytest.mark.parametrize("name", ALIKE)
def test_every_form_gives_the_same_crew(name):
    assert crew_of(read(ALIKE[name])) == CREW


def test_mistakes_are_reported_by_row():
    roster = read((FILES / "mistakes.csv").read_bytes())
    assert [(problem.row, problem.message) for problem in roster.problems] == [
        (3, "Otto Lind: Body must be a whole number from 0 to 10, not 'four'."),
        (4, "Reyes, Ida: The badge 0042 is used twice: it is also in row 2, for Zoë Márquez."),
    ]
    assert [entry.name for entry in roster.entries] == ["Zoë Márquez"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Ada,1,11,,,", "Body must be a whole number from 0 to 10, not '11'."),
        ("Ada,1,2.5,,,", "not '2.5'"),
        ("Ada,1,1.000,,,", "not '1.000'"),
        ("Ada,1,#REF!,,,", "not '#REF!'"),
        (",1,3,,,", "There is no name."),
        ("ZOE,1,3,,,", "The name ZOE is used twice: it is also in row 3."),
        (f"{'A' * 81},1,3,,,", "at most 80 characters"),
        ("Ada,1.23E+11,3,,,", "rounded the badge"),
        ("Reyes, Ida,1,3,Diving,2,Notes", "more cells than headings"),
        ("Ada,1,3,Diving,,", "'Diving' has no level."),
        ("Ada,1,3,,2,", "Specialty 1 is empty"),
        ("Ada,1,3,Diving,good,", "Diving must be a whole number"),
        ("Ada,1,3,Body,4,", "Body is given twice: 3 and 4."),
        ("Ada,1,3,Badge,4,", "cannot be the name of a specialty"),
    ],
)
def test_a_bad_row_is_numbered_as_the_spreadsheet_numbers_it(row, message):
    roster = read(f'Crew\nName,Badge,Body,Specialty 1,Level 1,Notes\nZoë,7,3,,,"a\nb"\n\n{row}\n')
    [problem] = roster.problems
    assert (problem.row, message in problem.message) == (5, True), problem.message


def test_only_small_numbers_are_taken_from_unknown_columns():
    roster = read(
        "Name,Character,number,Age,Phone,Food,Player e-mail,Secret,Life Support,NPC,Tags\n"
        "Sam Player,Ada,12,34,07700900123,vegan,sam@example.org,The saboteur,'-1,,Military\n"
        ",The Thing,13,,,,,,,x,\n"
    )
    assert [entry.fields for entry in roster.entries] == [
        {"name": "Ada", "badge": "12", "life_support": -1, "tags": ["military"]},
        {"name": "The Thing", "badge": "13", "npc": True},
    ]


def test_commas_in_prose_do_not_hide_the_real_separator():
    file = "Crew, spring\nName\tNotes\n" + "".join(f"Lind, O{n}\ta, b, c, d\n" for n in range(3))
    assert [entry.name for entry in read(file).entries] == ["Lind, O0", "Lind, O1", "Lind, O2"]


@pytest.mark.parametrize(("heading", "cell"), [("Hacking", "two"), ("Surgery", "x")])
def test_a_skill_whose_only_cell_is_a_mistake_is_not_left_out_in_silence(heading, cell):
    [problem] = read(f"Name,{heading}\nAda,\nOtto,{cell}").problems
    assert (problem.row, problem.message.startswith(f"Otto: {heading} must be")) == (3, True)


def test_columns_can_be_mapped_by_heading_or_by_letter():
    file = "Rolle;Kraft;Geheimnis;Tauchen;Mut\nAda;3;The saboteur;2;4\n"
    assert "No column is headed Name" in read(file).problems[0].message
    chosen = {"rolle": "name", "Kraft": "Body", "C": "note", "Tauchen": "Diving", "Mut": "ignore"}
    [ada] = read(file, chosen).entries
    assert ada.fields == {"name": "Ada", "body": 3, "note": "The saboteur", "diving": 2}
    with pytest.raises(BadInput, match="Did you mean 'Kraft'"):
        read(file, {"Kraf": "body"})


@pytest.mark.parametrize(
    "file",
    [
        "Level 2,Skill 2,Level 1,Skill 1,Name\n4,Diving,2,Surgery,Ada Byron",
        'First name,Surname,Skills\nAda,Byron,"Surgery 2, Diving: 4"',
        "Name\tSpeciality\tRank\tSpeciality\tRank\nAda Byron\tSurgery\t2\tDiving\t4",
    ],
)
def test_specialties_come_in_pairs_or_in_a_list(file):
    assert crew_of(read(file)) == [("Ada Byron", None, {"surgery": 2, "diving": 4})]


def test_a_formula_that_was_never_calculated_is_not_a_blank():
    roster = read(workbook(Crew=[["Name", "Body"], ["=1+1", 3], ["<b>", "=B2+1"], ["Ada", 2]]))
    assert [entry.name for entry in roster.entries] == ["=1+1", "Ada"]
    assert "not '=B2+1'" in roster.problems[0].message


def test_another_sheet_can_be_asked_for():
    book = workbook(Crew=TABLE, NPCs=[["Name", "Horror"], ["The Thing", 1]])
    assert read(book).tables == ["Crew", "NPCs"]
    assert crew_of(read(book, {}, "npcs")) == [("The Thing", None, {"horror": 1})]


def test_foundry_values_are_read_and_its_derived_pools_are_not():
    [ash] = read(actor(type="synthetic", synthstress=True)).entries
    assert ash.fields == {
        "name": "Ash",
        "strength": 4,
        "agility": 3,
        "wits": 5,
        "empathy": 2,
        "air": 5,
        "heavy_machinery": 2,
        "close_combat": 0,
        "medical_aid": 1,
        "stress": 1,
        "health": 3,
        "max_health": 4,
        "synthetic": True,
        "secret_synthetic": True,
        "agenda": "Bring it back.\nCrew & cargo expendable.",
    }


def test_several_actors_are_rows_and_a_creature_arrives_unseen():
    system = {"header": {"health": {"value": 7}}, "general": {"mobility": {"value": "-"}}}
    beast = json.dumps({"name": "Widow", "type": "creature", "system": system})
    other_game = json.dumps({"name": "Elf", "type": "character", "system": {"abilities": {}}})
    listed = [actor(synthstress=True), beast, actor("Tug", "vehicles"), other_game]
    packed = archive({f"{number}.json": each for number, each in enumerate(listed)})
    for roster in read(f"[{','.join(listed)}]"), read(packed):
        assert [entry.id for entry in roster.entries] == ["character/ash", "creature/widow"]
        assert "secret_synthetic" not in roster.entries[0].fields
        assert roster.entries[1].fields == {"name": "Widow", "health": 7, "unseen": True}
        assert [problem.row for problem in roster.problems] == [3, 4]


REFUSED = {
    "nothing in this file": b"",
    "no characters under the headings": HEAD,
    "not UTF-8": CLEAN.encode("cp1252"),
    "Row 3 cannot be read": CLEAN.replace("Otto", '"Otto'),
    "damaged, or holds too much": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "cannot be opened": workbook(Crew=TABLE)[:900],
    "damaged": archive({"xl/workbook.xml": "<"}),
    "character.csv: This is not UTF-8": archive({"character.csv": b"\xff", "plot.csv": CLEAN}),
    "JSON cannot be read": actor()[:-1],
    "Expecting value: line 1": f"```json\n{actor()}\n```",
    "no Foundry VTT actor": '{"formula": "1d6"}',
    "at most 10 MB": bytes(10_000_001),
    "unpack to at most": archive({"character.csv": bytes(40_000_001)}),
    "at most 5,000 rows": "Name\n" + "".join(f"P{n}\n" for n in range(5001)),
    "at most 500 columns": "Name" + ",x" * 500,
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_that_will_not_do_says_why(message):
    with pytest.raises(BadInput, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize("name", ["pairs", "a workbook", "LarpManager", "actor"])
def test_a_damaged_file_is_read_or_refused_but_never_crashes(name):
    whole, luck, refused = ALIKE.get(name) or actor().encode(), random.Random(6), 0
    for _ in range(15 if name == "a workbook" else 60):
        damaged = bytearray(whole)
        damaged[luck.randrange(len(whole))] = luck.choice(b'\0\xff"\n\t,{[9-')
        try:
            refused += bool(read(bytes(damaged)).problems)
        except BadInput:
            refused += 1
    assert refused
