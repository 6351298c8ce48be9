"""How quickly stations share: real processes and a real Mosquitto, all on this computer.

python -m tools.bench.event [latency] [crowd] [outage] [blank] [merge] [rest]
"""

import os
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from simulation.boxes import Box
from simulation.network import Mosquitto
from station.store.queries import JournalReader
from tools.bench.history import CHARACTERS, fill

RESULTS = 100_000
BOOTS = 2000


class Event(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.broker = self.enter_context(Mosquitto(self.folder / "broker"))

    def box(self, name: str, *, wired: bool = False) -> Box:
        return self.enter_context(Box(self.folder, name, self.broker, wired=wired))

    def boxes(self, count: int) -> list[Box]:
        boxes = [self.box(f"box{number}") for number in range(count)]
        for box in boxes:
            while len(box.get("/api/event")["stations"]) < count:
                time.sleep(0.2)
        return boxes

    def seconds_until_all_hold(self, count: int, boxes: list[Box], since: float) -> float:
        for box in boxes:
            with closing(JournalReader(box.data)) as journal:
                while journal.last_position() < count:
                    time.sleep(0.001)
        return time.monotonic() - since


def play(box: Box) -> float:
    """Make one result, and return when its last answer was sent."""
    assert box.running
    question = box.running.begin("beads.test", skill=1)["question"]["id"]
    answered_at = time.monotonic()
    box.post("/api/answer", question=question, text="navy")
    return answered_at


def cpu_seconds(box: Box) -> float:
    assert box.running
    user, system = Path(f"/proc/{box.running.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def spread(seconds: list[float]) -> str:
    median, p95 = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    return (
        f"median {median * 1e3:.0f} ms, p95 {p95 * 1e3:.0f} ms, worst {max(seconds) * 1e3:.0f} ms"
    )


def latency(event: Event) -> str:
    boxes, seconds = event.boxes(9), []
    for number in range(150):
        seconds.append(event.seconds_until_all_hold(number + 1, boxes, play(boxes[number % 9])))
        time.sleep(random.uniform(0.05, 0.25))
    return f"From an answer until 8 other stations have it on disk: {spread(seconds)}"


def crowd(event: Event) -> str:
    boxes = event.boxes(24)
    event.broker.kill()
    for box in boxes * 5:
        play(box)
    event.broker.start()
    seconds = event.seconds_until_all_hold(24 * 5, boxes, time.monotonic())
    assert all(box.records() == boxes[0].records() for box in boxes)
    return f"24 stations, each with 5 results of its own, agree {seconds:.1f} s after they meet"


def outage(event: Event) -> str:
    boxes, seconds = event.boxes(8), []
    for number, away in enumerate((1, 5, 20), 1):
        event.broker.kill()
        for box in boxes:
            play(box)
        time.sleep(away)
        event.broker.start()
        seconds.append(event.seconds_until_all_hold(8 * number, boxes, time.monotonic()))
    return f"8 stations agree at most {max(seconds):.1f} s after the broker's return"


def blank(event: Event) -> str:
    fill(event.folder / "old", RESULTS, BOOTS)
    event.box("old")
    return f"A blank station takes in {RESULTS:,} results {_catching_up(event, 1)}"


def merge(event: Event) -> str:
    for name in "old", "new":
        fill(event.folder / name, RESULTS // 2, BOOTS // 2)
    event.box("old")
    return f"Two stations with {RESULTS // 2:,} results each merge {_catching_up(event, 2)}"


def _catching_up(event: Event, rosters: int) -> str:
    box, began, presses = event.box("new"), time.monotonic(), []
    with closing(JournalReader(box.data)) as journal:
        while journal.last_position() < RESULTS * 1.01 + rosters:
            pressed_at = time.monotonic()
            box.post("/api/key", key="back")
            presses.append(time.monotonic() - pressed_at)
            time.sleep(0.05)
    while len(box.get("/api/console/sheets")["character"]) < rosters * CHARACTERS:
        time.sleep(0.05)
    took = f"in {time.monotonic() - began:.1f} s ({cpu_seconds(box):.1f} s of CPU)"
    return f"{took}. A key, sent over HTTP meanwhile: {spread(presses)}"


def rest(_: Event) -> str:
    rates = []
    for results, boots in (100, 1), (RESULTS, BOOTS):
        with Event() as event:
            fill(event.folder / "old", results, boots)
            with closing(JournalReader(event.folder / "old")) as journal:
                (event.folder / "new").mkdir()
                journal.copy_to(event.folder / "new" / journal.path.name)
            boxes = [event.box(name, wired=True) for name in ("old", "new")]
            time.sleep(8)
            wire = boxes[0].wire
            assert wire
            before = wire.bytes
            time.sleep(20)
            rate = (wire.bytes - before) / 20
            rates.append(f"{rate:.0f} B/s with {results:,} results from {boots:,} boots")
    return f"At rest, one of two stations sends and receives {', and '.join(rates)}"


BENCHMARKS: list[Callable[[Event], str]] = [latency, crowd, outage, blank, merge, rest]


def main() -> None:
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            with Event() as event:
                print(f"{benchmark(event)} (load {os.getloadavg()[0]:.1f})", flush=True)


if __name__ == "__main__":
    main()
