"""Roster files, made as spreadsheets and other programs make them."""

import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from station.rosters.fields import SheetFields
from station.rosters.merging import check_importable, plan
from station.rosters.reading import read_roster
from tests.bench import LIBRARY

FILES = Path(__file__).parent / "files"
CLEAN = (FILES / "clean.csv").read_text(encoding="utf-8")
CREW = [
    ("Zoë Márquez", "0042", {"body": 3, "mettle": 4, "horror": 5, "surgery": 2}),
    ("Otto Lind", "0107", {"body": 4, "mettle": 3, "horror": 5, "structures": 3}),
    ("Reyes, Ida", "0311", {"body": 5, "mettle": 3, "horror": 4, "surgery": 3, "structures": 4}),
]
KNOWN = SheetFields(LIBRARY, LIBRARY.starting_sheets(samples=False))


def read(file, *how, known=KNOWN):
    return read_roster(file.encode() if isinstance(file, str) else file, known, *how)


def crew_of(roster):
    assert roster.problems == []
    return [(entry.name, entry.fields.get("badge"), entry.stats) for entry in roster.entries]


def imported(clerk, file, *how, **options):
    known = SheetFields(clerk.library, clerk.sheets)
    roster = read(file, *how, known=known)
    check_importable(roster)
    made = plan(
        roster, known, clerk.sheets, clerk.starting_sheets, clerk.identities.used(), **options
    )
    if made.effects:
        clerk.edit(made.effects, made.reason, imported=True)
    return made


def workbook(formats=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        sheet[cell].number_format = number_format
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def archive(files):
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return saved.getvalue()


def actor(name="Ash", type="character", **header):
    def values(**numbers):
        return {key: {"value": number, "mod": 11} for key, number in numbers.items()}

    system = {
        "attributes": values(str=4, agl="3", wit=5, emp=2),
        "skills": values(heavyMach=2, closeCbt=0, medicalAid=1),
        "header": {**values(stress=1), "health": {"value": 3, "max": 4}, **header},
        "general": {
            "agenda": {"value": "<p>Bring it back.</p><p>Crew &amp; cargo expendable.</p>"}
        },
        "consumables": values(air=5),
    }
    return json.dumps({"name": name, "type": type, "system": system})
