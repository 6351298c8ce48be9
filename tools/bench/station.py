"""Time a whole station, from its wires and its web pages, with the simulated Pi's parts fitted.

    python -m tools.bench.station [start] [restored] [latency] [camera] [idle] [play] [load]

The station has one core, which it shares with the simulated chips. Run it on a quiet machine.
"""

import argparse
import random
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from simulation.stations import until
from station.reports.fairness import NOTE
from station.store.queries import JournalReader
from tools.bench.box import PATIENCE, Box, on_one_core
from tools.bench.history import fill

SETTLING_SECONDS = 15
IDLE_SECONDS = 30
PHONES = 60
FAIRNESS = "/api/afterwards/fairness"
CONSOLE_PAGES = (
    "/console",
    "/api/console/now",
    "/api/console/party",
    "/api/console/games",
    "/api/console/sheets",
    "/api/console/sheet?id=character/otto-lind",
    "/api/console/log",
    "/api/event",
    FAIRNESS,
)
PLAY = "dicestation play, as a whole process"
PEERS_OF_PLAY = {
    # A bare `import pydantic` puts off nearly all of pydantic until a name in it is used.
    "Importing typer, pydantic and PyYAML": "import typer, yaml; from pydantic import BaseModel",
    "The same, with one model and one typer command": (
        "import typer, yaml; from pydantic import BaseModel\n"
        "class Model(BaseModel): number: int\n"
        "def command(number: int = 1): Model(number=number)\n"
        "typer.run(command)"
    ),
}

luck = random.Random(0)


def show(what: str, seconds: Sequence[float]) -> None:
    ms = sorted(1000 * each for each in seconds)
    tail = f"99th {ms[len(ms) * 99 // 100]:.1f}" if len(ms) >= 200 else f"worst {ms[-1]:.1f}"
    print(f"{what:58} median {statistics.median(ms):.1f} ms, {tail} (n={len(ms)})", flush=True)


def settled(data: Path, *, camera: bool = False) -> Box:
    box = Box(data, camera=camera)
    box.web_is_up()
    time.sleep(SETTLING_SECONDS)
    if faults := box.web.get("/api/state").json()["faults"]:
        with box:
            raise SystemExit(f"The station has faults: {faults}")
    return box


def start(data: Path, results: int) -> None:
    _time_starts(data, "empty")
    fill(full := data.with_name("full"), results, boots=1)
    _as_if_played(full)
    _time_starts(full, f"{results:,} results stored")


def restored(data: Path, results: int) -> None:
    """Onto a station that has been started once, as a spare usually has."""
    fill(full := data.with_name("full"), results, boots=1)
    with Box(data) as box:
        box.web_is_up()
    command, file = Path(sys.executable).with_name("dicestation"), data.with_name("backup.zip")
    subprocess.run([command, "backup", file, "--data", full], check=True)
    subprocess.run([command, "restore", file, "--data", data], check=True)
    with settled(data) as box:
        print(
            f"Peak memory, first start after restoring {results:,}: {box.peak_megabytes():.0f} MB"
        )


def _as_if_played(data: Path) -> None:
    """Play would have kept a snapshot and the fairness counts, which a first start makes."""
    with Box(data) as box, closing(JournalReader(data)) as journal:
        box.web_is_up()
        show("The fairness report, with nothing counted yet", timed(partial(box.get, FAIRNESS), 1))
        until(lambda: journal.note(NOTE), PATIENCE)


def _time_starts(data: Path, label: str) -> None:
    lights, pages = [], []
    for _ in range(7):
        with Box(data) as box:
            lights.append(box.lit().at - box.started_at)
            pages.append(box.web_is_up() - box.started_at)
    show(f"Start to keys and LEDs, {label}", lights)
    show(f"Start to the web page, {label}", pages)


def latency(data: Path) -> None:
    with settled(data) as box:
        keys, answers, pins = [], [], []
        for _ in range(300):
            box.begin("beads.test", skill=2)
            time.sleep(luck.uniform(0, 0.04))
            keys.append(box.send("key 1"))
            time.sleep(luck.uniform(0, 0.04))
            answers.append(box.send("answer navy navy"))
        for _ in range(40):
            pins.append(box.answered(lambda: box.order("hold #")))
            box.order("hold")
            time.sleep(luck.uniform(0.2, 0.3))
    show("Serial key to LED, e-ink refreshing", keys)
    show("Serial answer to LED, with the disk's flush", answers)
    show("Keypad to LED, with polling and debounce", pins)


def camera(data: Path) -> None:
    def throw(box: Box) -> float:
        box.order("empty")
        box.begin("stress.roll", base=5, pushes=0)
        time.sleep(luck.uniform(1, 1.1))
        box.order("dice")
        return time.monotonic()

    with settled(data, camera=True) as box:
        outcomes, keys = [], []
        for _ in range(20):
            at_rest = throw(box)
            lit = box.lit(lambda lit: lit.at > at_rest and not lit.asking)  # noqa: B023
            outcomes.append(lit.at - at_rest)
        for _ in range(30):
            at_rest = throw(box)
            box.presses = box.web.get("/api/state").json()["presses"]
            while time.monotonic() < at_rest + max(outcomes) + 0.1:
                keys.append(box.send("key up"))
                time.sleep(luck.uniform(0.01, 0.03))
        show("Dice at rest to the outcome's LEDs", outcomes)
        show("Serial key to LED, camera reading and e-ink refreshing", keys)
        print(f"Memory with a camera: {box.megabytes():.0f} MB")


def idle(data: Path) -> None:
    for has_camera, label in ((False, "no camera"), (True, "a camera watching")):
        with settled(data, camera=has_camera) as box:
            print(f"Idle with {label}: {box.share_of_a_core(IDLE_SECONDS):.2%} of a core")


def play(_data: Path) -> None:
    """Its peers take turns with it, so that a busy moment slows each alike."""
    line = 'play stress.roll base=2 stress=1 --answer "6 2 | 3" --answer no --json'
    commands = {
        PLAY: [str(Path(sys.executable).with_name("dicestation")), *shlex.split(line)],
        **{what: [sys.executable, "-c", script] for what, script in PEERS_OF_PLAY.items()},
    }
    run = partial(subprocess.run, check=True, capture_output=True, preexec_fn=on_one_core)
    seconds: dict[str, list[float]] = {what: [] for what in commands}
    for _ in range(15):
        for what, command in commands.items():
            seconds[what] += timed(partial(run, command), 1)
    show(PLAY, seconds[PLAY])
    for what in PEERS_OF_PLAY:
        show(what, seconds[what])
        ratio = statistics.median(seconds[PLAY]) / statistics.median(seconds[what])
        print(f"  play takes {ratio:.2f} times that")


def load(data: Path, stored: int, results: int) -> None:
    """`results` are played on top of those `stored`, to show whether memory creeps."""
    fill(data, stored, boots=1)
    _as_if_played(data)
    with settled(data) as box:
        for played in range(1, results + 1):
            if played % 2:
                box.begin("beads.check", lead="Otto Lind", skill="reactor")
                box.send(f"answer {luck.choice(['red', 'navy'])} navy navy")
            else:
                cause = luck.choice(["fright", "talent"])
                box.begin("stress.change-stress", who=["Otto Lind"], cause=cause)
            if played in (results // 10, results // 2, results):
                memory = f"{box.megabytes():.1f} MB"
                print(f"Memory with {stored:,} stored and {played:,} played: {memory}", flush=True)
        box.web.get("/api/no-such-route")
        print(f"Memory once every route is built: {box.megabytes():.1f} MB")
    with settled(data) as box, ExitStack() as phones:
        for _ in range(PHONES):
            phones.enter_context(box.web.stream("GET", "/api/events"))
        show("The first fairness report", timed(partial(box.get, FAIRNESS), 1))
        for page in CONSOLE_PAGES:
            show(f"{page}, {PHONES} phones", timed(partial(box.get, page), 20))


def timed(work: Callable[[], object], times: int) -> list[float]:
    seconds = []
    for _ in range(times):
        began = time.monotonic()
        work()
        seconds.append(time.monotonic() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a whole station.")
    parser.add_argument("only", nargs="*", help="which parts to run; by default, all")
    parser.add_argument("--results", type=int, default=100_000, help="how many are stored")
    parser.add_argument("--played", type=int, default=5_000, help="how many more `load` plays")
    arguments = parser.parse_args()
    parts: dict[str, Callable[[Path], None]] = {
        "start": lambda data: start(data, arguments.results),
        "restored": lambda data: restored(data, arguments.results),
        **{part.__name__: part for part in (latency, camera, idle, play)},
        "load": lambda data: load(data, arguments.results, arguments.played),
    }
    for name in arguments.only or parts:
        # Not in /tmp, which may be memory, where a flush costs nothing.
        with TemporaryDirectory(dir="/var/tmp") as folder:
            parts[name](Path(folder, "data"))


if __name__ == "__main__":
    main()
