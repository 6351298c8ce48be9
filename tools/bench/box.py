"""A station in its own process, on one core, as a benchmark sees it from outside."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import tty
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, Self

import httpx

PIN = "246810"
PARTS: dict[str, Any] = {"keypad": {}, "eink": {}, "matrix": {}, "lights": {}, "buzzer": {}}
PATIENCE = 120
LAUNCH = """
from station.cli.collector import uncollected
with uncollected():
    from tools.bench.inside import main
main()
"""
"""The simulated Pi imports most of the station, so it is imported as the command would do it."""


class Lit(NamedTuple):
    at: float
    presses: int
    asking: bool


def on_one_core() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


class Box:
    def __init__(self, data: Path, *, camera: bool = False) -> None:
        self._serial, self._near_end = os.openpty()
        tty.setraw(self._near_end)
        config = data.with_suffix(".yaml")
        serial = {"port": os.ttyname(self._near_end)}
        config.write_text(
            json.dumps({**PARTS, "samples": True, "serial": serial, "camera": camera})
        )
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.web = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            headers={"Authorization": f"Bearer {PIN}"},
            trust_env=False,
            timeout=PATIENCE,
        )
        self._lights: SimpleQueue[Lit] = SimpleQueue()
        self.presses = 0
        self.started_at = time.monotonic()
        self._process = subprocess.Popen(
            [sys.executable, "-c", LAUNCH, config, data, str(port)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "DICESTATION_PIN": PIN},
            preexec_fn=on_one_core,
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.web.close()
        self._process.kill()
        self._process.wait()
        os.close(self._serial)
        os.close(self._near_end)

    def order(self, line: str) -> None:
        print(line, file=self._process.stdin, flush=True)

    def send(self, line: str) -> float:
        """Send a serial line, and return the seconds until the LEDs answered it."""
        return self.answered(lambda: os.write(self._serial, f"{line}\n".encode()))

    def answered(self, press: Callable[[], object]) -> float:
        began = time.monotonic()
        press()
        lit = self.lit(lambda lit: lit.at > began and lit.presses > self.presses)
        self.presses = lit.presses
        return lit.at - began

    def lit(self, wanted: Callable[[Lit], bool] = lambda _: True) -> Lit:
        while not wanted(lit := self._lights.get(timeout=PATIENCE)):
            pass
        return lit

    def web_is_up(self) -> float:
        while True:
            try:
                self.get("/")
                self.get("/api/state")  # The page shows nothing without it.
            except httpx.ConnectError:
                time.sleep(0.01)
            else:
                return time.monotonic()

    def get(self, page: str) -> None:
        self.web.get(page).raise_for_status()

    def begin(self, procedure: str, **given: object) -> None:
        self.web.post(
            "/api/begin", json={"procedure": procedure, "given": given}
        ).raise_for_status()

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    def share_of_a_core(self, seconds: float) -> float:
        def used() -> int:
            threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
            return sum(int(thread.read_text().split()[0]) for thread in threads)

        before = used()
        time.sleep(seconds)
        return (used() - before) / 1e9 / seconds

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            if line.startswith("led "):
                _, at, presses, state = line.split()
                self._lights.put(Lit(float(at), int(presses), state == "asking"))
