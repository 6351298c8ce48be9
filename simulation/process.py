"""The station as its own process, started and killed as it would be on a box."""

import os
import re
import subprocess
import sysconfig
from pathlib import Path
from typing import Any, Self

import httpx

from simulation.stations import PIN

DICESTATION = Path(sysconfig.get_path("scripts"), "dicestation")


def dicestation(
    *arguments: object, command: Path = DICESTATION, **options: Any
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [command, *map(str, arguments)], capture_output=True, text=True, **options
    )


class Running:
    """`dicestation run` on a free port. `web` is a client that sends the PIN."""

    def __init__(
        self, data: Path, *arguments: str | Path, command: Path = DICESTATION, **options: Any
    ) -> None:
        self.process = subprocess.Popen(
            [command, "run", "--data", data, "--port", "0", *arguments],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "DICESTATION_PIN": PIN},
            **options,
        )
        assert self.process.stdout
        url = re.search(r"http://[0-9.:]+", self.process.stdout.readline())
        assert url, "the station did not start"
        headers = {"Authorization": f"Bearer {PIN}"}
        self.web = httpx.Client(base_url=url[0], headers=headers, trust_env=False, timeout=30)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.pull_the_plug()

    def pull_the_plug(self) -> None:
        self.process.kill()
        self.process.communicate()

    def state(self) -> Any:
        return self.web.get("/api/state").json()

    def begin(self, procedure: str, **given: object) -> Any:
        reply = self.web.post("/api/begin", json={"procedure": procedure, "given": given})
        return reply.raise_for_status().json()

    def answer(self, text: str) -> Any:
        answer = {"question": self.state()["question"]["id"], "text": text}
        return self.web.post("/api/answer", json=answer).raise_for_status().json()
