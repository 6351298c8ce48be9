"""How long do 1,000 characters take to import?  python -m tools.bench.roster

Each import is the whole command, from starting Python to the commit, into an empty data folder.
The target is 1.5 s. Then, with those characters aboard, the slowest press on the way to a job.
"""

import csv
import io
import json
import random
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from rules.library import GameLibrary
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation import Workstation
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.rosters.foundry import ATTRIBUTES, SKILLS
from station.runtime.controller import Controller
from station.store.journal import Journal

CHARACTERS = 1000
RUNS = 3
TARGET = 1.5
SPECIALTIES = ["Structures", "Surgery", "Reactor", "Biology", "Sonar", "Diving", "Counselling"]
Table = list[list[str | int]]


def table(columns: int) -> Table:
    """Name, badge, three stats and four specialties, with prose up to this many columns."""
    luck = random.Random(columns)
    pairs = [f"{word} {n}" for n in range(1, 5) for word in ("Specialty", "Level")]
    head: list[str | int] = ["Name", "Badge", "Body", "Mettle", "Horror", *pairs]
    prose = range(columns - len(head))
    rows = [[*head, *(f"Question {n}" for n in prose)]]
    for n in range(CHARACTERS):
        row: list[str | int] = [f"Player {n}", f"{n:04}", *luck.choices(range(1, 6), k=3)]
        for specialty in [SPECIALTIES[0], *luck.sample(SPECIALTIES[1:], 3)]:
            row += [specialty, luck.randint(2, 5)]
        rows.append([*row, *(f"Answer {luck.random():.4f}, with\na second line " for _ in prose)])
    return rows


def as_csv(rows: Table) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows: Table) -> bytes:
    book = Workbook()
    for row in rows:
        book.worksheets[0].append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def as_zip(rows: Table) -> bytes:
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("character.csv", as_csv(rows))
    return saved.getvalue()


def actors() -> bytes:
    system = {
        "attributes": {key: {"value": 3} for key in ATTRIBUTES.values()},
        "skills": {key: {"value": 1} for key in SKILLS.values()},
    }
    listed = [{"name": f"P{n}", "type": "character", "system": system} for n in range(CHARACTERS)]
    return json.dumps(listed).encode()


def import_once(file: Path, data: Path) -> tuple[float, float]:
    """Processor and wall seconds."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    command = Path(sys.executable).with_name("dicestation")
    before, began = used(), perf_counter()
    out = subprocess.check_output([command, "roster", file, "--data", data], text=True)
    assert f"Imported {CHARACTERS} new characters" in out, out[-200:]
    return used() - before, perf_counter() - began


def slowest_press(data: Path) -> float:
    clerk = Clerk(Journal(data, "bench"), GameLibrary())
    controller = Controller(
        clerk, PinGuard("0", clerk.clock), [Shortcut(play="beads")], Workstation
    )
    times = []
    for key in "0998#110999##":  # A number, the first job, an assistant's number, and start.
        began = process_time()
        controller.press(key)
        controller.view()
        times.append(process_time() - began)
    assert [len(job.people) for job in clerk.owed()] == [2]
    return max(times)


def main() -> None:
    narrow, wide = table(13), table(88)
    files = {
        "CSV, 13 columns": as_csv(narrow),
        "CSV, 88 columns": as_csv(wide),
        "ZIP, 88 columns": as_zip(wide),
        "xlsx, 13 columns": as_xlsx(narrow),
        "xlsx, 88 columns": as_xlsx(wide),
        "Foundry VTT actors": actors(),
    }
    print(f"{CHARACTERS:,} characters, median of {RUNS}    processor     wall")
    with TemporaryDirectory() as scratch:
        for number, (name, content) in enumerate(files.items()):
            (file := Path(scratch, "roster")).write_bytes(content)
            timings = [import_once(file, Path(scratch, f"{number}-{run}")) for run in range(RUNS)]
            processor, wall = map(statistics.median, zip(*timings, strict=True))
            verdict = "" if wall <= TARGET else f"  over {TARGET} s"
            print(f"{name:32} {processor:7.2f} s {wall:6.2f} s{verdict}")
        print(f"Slowest press: {slowest_press(Path(scratch, '0-0')) * 1000:.0f} ms of processor")


if __name__ == "__main__":
    main()
