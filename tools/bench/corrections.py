"""python -m tools.bench.corrections: overruling the oldest of 100,000 results, as keys go on."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.effects import Effect
from simulation.process import Running
from simulation.stations import controller_in
from tools.bench.history import results_after

RESULTS = 100_000
CREW = [f"character/crew-{number}" for number in range(60)]


def fill(data: Path, sheets: list[str]) -> str:
    """Store a pushed roll, whose id is returned, and then results that each change a sheet."""
    clerk = controller_in(data).clerk
    with closing(clerk.journal) as journal:
        clerk.edit([Effect("create", id, value={"name": id, "wits": 2}) for id in CREW], "Roster")
        clerk.begin("stress.skill", {"who": CREW[0], "skill": "observation"}, referee=True)
        for text in ("2 3", "yes", "6 2 | 3"):
            clerk.answer(clerk.turns[False].question_id, text, "keys", referee=True)
        oldest = clerk.closings[False].record
        journal.commit(records=results_after(oldest, sheets, RESULTS))
    return oldest.id


@contextmanager
def pressing_keys(station: Running) -> Iterator[list[float]]:
    """Presses a key 20 times a second, and lists how long each took to be answered."""
    waits: list[float] = []
    over = threading.Event()

    def press() -> None:
        while not over.wait(0.05 if waits else 0):
            began = time.perf_counter()
            station.web.post("/api/key", json={"key": "back"}).raise_for_status()
            waits.append(time.perf_counter() - began)

    thread = threading.Thread(target=press)
    thread.start()
    try:
        yield waits
    finally:
        over.set()
        thread.join()


def processor_seconds(station: Running) -> float:
    fields = Path(f"/proc/{station.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(station: Running, what: str, path: str, **body: object) -> None:
    with pressing_keys(station) as waits:
        began, used = time.perf_counter(), processor_seconds(station)
        station.web.post(path, json=body).raise_for_status()
        took, used = time.perf_counter() - began, processor_seconds(station) - used
    worst = 1000 * max(waits, default=0)
    print(f"  {what}: {took:.2f} s, {used:.2f} s of processor; worst key {worst:.0f} ms")


def overrule(data: Path, sheets: list[str]) -> None:
    oldest = fill(data, sheets)
    with Running(data) as station:

        def newest() -> object:
            return station.web.get("/api/console/log").json()[0]["id"]

        # Play would have counted the throws, and a first start does so in the background.
        station.web.get("/api/afterwards/fairness").raise_for_status()
        station.web.post("/api/key", json={"key": "back"})
        correction = {"record": oldest, "answer": 1, "text": "no"}
        measure(station, "Preview an undo", "/api/console/preview", record=oldest)
        measure(station, "Undo", "/api/undo", record=oldest)
        measure(station, "Undo the undo", "/api/undo", record=newest())
        measure(station, "Preview a correction", "/api/console/preview", **correction)
        measure(station, "Correct", "/api/correct", **correction)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for title, changed in ("60 sheets", CREW), ("the same sheet", CREW[:1]):
            print(f"The oldest of {RESULTS:,} results, which change {title}")
            overrule(Path(folder, title), changed)
