"""Small files that ask for great work.  python -m tools.bench.hostile_files

Each is given to the whole command, which must end within 1 s of processor and 250 MB, counting
the workbook reader's process. Then each is given to a running station, while its keys are pressed.
"""

import json
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench.box import Box
from tools.workbooks import SAMPLES, with_part, zipped

MOST_SECONDS, MOST_MEGABYTES = 1.0, 250


def xlsx(rows: str, after: str = "") -> bytes:
    head = '<row r="1"><c r="A1" t="inlineStr"><is><t>Name</t></is></c></row>'
    sheet = f"<worksheet><sheetData>{head}{rows}</sheetData>{after}</worksheet>"
    return with_part("strict.xlsx", "xl/worksheets/sheet1.xml", sheet)


def ods(rows: int = 1, columns: int = 1, text: str = "Ada") -> bytes:
    cell = f'table:number-columns-repeated="{columns}" office:value-type="string"'
    return with_part(
        "untidy.ods",
        "content.xml",
        '<office:document-content><table:table table:name="Crew">'
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell {cell}>'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
        "</table:table></office:document-content>",
    )


def xls_with_a_far_cell(column: int) -> bytes:
    """The sample, with its first text cell moved to the last row."""
    data = (SAMPLES / "untidy.xls").read_bytes()
    text_cell = struct.pack("<HH", 0xFD, 10)
    return data.replace(text_cell + bytes(4), text_cell + struct.pack("<HH", 65535, column), 1)


def cells(*places: str) -> str:
    return "".join(f'<row><c r="{place}"><v>1</v></c></row>' for place in places)


def rosters() -> Iterator[tuple[str, bytes]]:
    yield "xlsx, row 2,000,000,000", xlsx(cells("A2000000000"))
    yield "xlsx, XFD on every row", xlsx(cells(*(f"XFD{n}" for n in range(2, 5000))))
    yield "xlsx, one far cell", xlsx(cells("SF1048576"))
    yield "xlsx, all merged", xlsx(cells("A2"), '<mergeCell ref="A1:XFD2000000000"/>')
    yield "xlsx, 6 million rows", xlsx("<row/>" * 6_000_000)
    yield "ods, 2,000,000,000 rows", ods(rows=2_000_000_000)
    yield "ods, 16,384 columns", ods(rows=5000, columns=16_384)
    yield "ods, one cell 900,000 times", ods(rows=3000, columns=300, text="Ada " * 500)
    yield "ods, 2,000,000,000 spaces", ods(text='<text:s text:c="2000000000"/>')
    yield "xls, a cell in IV65536", xls_with_a_far_cell(255)
    yield "xls, a cell in column 65,536", xls_with_a_far_cell(65535)
    yield "ZIP, 39 MB of empty rows", zipped({"character.csv": "\n" * 39_000_000 + "Name"})
    yield "ZIP, 39 MB of empty lists", zipped({"actors.json": "[" + "[]," * 13_000_000})
    words = "".join(f"w{n}," + "\n" * (n % 16 == 0) for n in range(100))
    yield "ZIP, 1,900 tables", zipped({f"{n}.csv": words for n in range(1900)})
    yield "CSV, // and 25,000 spaces", b"//" + b" " * 25_000 + b"x"
    yield "CSV, 9 MB of commas", b"," * 9_000_000 + b"x"
    yield "CSV, spaces among skills", ("Name,Skills\n" + f"Ada,a{' ' * 390}b\n" * 2000).encode()
    yield "CSV, piled accents", ("Name\n" + "a" + "\u0301\u0323" * 60_000).encode()
    special = {"special": {"value": "@a[[[<a" * 300_000}}
    beast = {"name": "Beast", "type": "creature", "system": {"general": special}}
    yield "JSON, unclosed markup", json.dumps(beast).encode()


def game_files() -> Iterator[tuple[str, str, str]]:
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))
    yield "YAML, nested aliases", "beads.yaml", f"a0: &a0 x\n{aliases}"
    yield "YAML, 900,000 deep", "beads.yaml", "a: " + "[" * 900_000
    yield "YAML, 400,000 values", "beads.yaml", f"a: [{'1,' * 400_000}]"
    yield "YAML, a number in base 60", "beads.yaml", "a: !!int 1" + ":1" * 400_000
    nested = [{"range": [n, 2000 - n], "text": "Rain " * 150} for n in range(1, 1000)]
    yield "table, 999 nested ranges", "a.json", json.dumps({"formula": "d6", "results": nested})
    unclosed = [{"range": [1, 6], "text": "@a[" * 150_000 + "[[" * 150_000}]
    yield "table, unclosed markup", "a.json", json.dumps({"formula": "d6", "results": unclosed})


MEASURED = """
import resource
from station.cli.launch import launch
try:
    launch()
finally:
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    own = next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1]
    print(sum(u.ru_utime + u.ru_stime for u in used), (int(own) + used[1].ru_maxrss) / 1000)
"""


def measure(name: str, *arguments: str | Path) -> None:
    runs = [
        subprocess.run([sys.executable, "-c", MEASURED, *arguments], capture_output=True, text=True)
        for _ in range(3)
    ]
    assert all(run.returncode in (0, 2) for run in runs), runs[0].stderr
    figures = zip(*(map(float, run.stdout.split()[-2:]) for run in runs), strict=True)
    seconds, megabytes = map(statistics.median, figures)
    verdict = "over" if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES else ""
    said = (runs[0].stderr or runs[0].stdout).strip().splitlines()[0].rpartition("/")[2]
    print(f"{name:30} {seconds:5.2f} s {megabytes:4.0f} MB {verdict:4} {said[:70]}")


def slowest_press(box: Box, meanwhile: Callable[[], object]) -> float:
    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(meanwhile)
        waits: list[float] = []
        while not waits or not work.done():
            waits.append(box.send("key 0"))
            time.sleep(0.02)
        work.result()
    return max(waits)


def at_a_station(data: Path) -> None:
    def upload() -> None:
        for name, content in files:
            answer = box.web.post("/api/roster/import?preview=true", content=content)
            assert answer.status_code < 500, name

    def save() -> None:
        for _, file_name, text in game_files():
            (file := data / "games" / file_name).write_text(text)
            time.sleep(2.5)
            file.unlink()

    files = list(rosters())
    (data / "games").mkdir(parents=True)
    with Box(data) as box:
        box.web_is_up()
        for name, work in ("idle", partial(time.sleep, 5)), ("rosters", upload), ("games", save):
            wait = slowest_press(box, work) * 1000
            print(f"Slowest press, {name:15} {wait:5.0f} ms, then {box.megabytes():.0f} MB")


def main() -> None:
    with TemporaryDirectory() as scratch:
        for name, content in rosters():
            (file := Path(scratch, "roster")).write_bytes(content)
            measure(name, "roster", file)
        for name, file_name, text in game_files():
            (file := Path(scratch, file_name)).write_text(text)
            measure(name, "check", file)
        at_a_station(Path(scratch, "data"))


if __name__ == "__main__":
    main()
