"""python -m tools.fuzz.web SECONDS FOLDER: schemathesis against a new station on loopback.

It fails on a server error, and on a successful reply that does not fit its response model.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from simulation.process import Running
from simulation.stations import PIN

LEFT_OUT = {
    "/api/events": "its reply never ends",
    "/api/sign-in": "wrong PINs would lock the fuzzer out of every other route",
    "/api/console/sheets": "schemathesis cannot read a schema of tuples in a dictionary's lists",
}


def fuzz(station: Running, seconds: str, folder: Path) -> int:
    station.begin("beads.test", skill=1)
    station.answer("navy")
    command = [
        str(Path(sys.executable).with_name("schemathesis")),
        "run",
        str(station.web.base_url.join("/openapi.json")),
        f"--header=Authorization: Bearer {PIN}",
        "--checks=not_a_server_error,response_schema_conformance",
        f"--max-time={seconds}",
        "--max-redirects=1",
        "--seed=1",
        *(f"--exclude-path={path}" for path in LEFT_OUT),
    ]
    folder.mkdir(parents=True, exist_ok=True)
    return subprocess.call(command, cwd=folder, env={**os.environ, "no_proxy": "*"})


if __name__ == "__main__":
    seconds, folder = sys.argv[1:]
    with TemporaryDirectory() as scratch:
        config = Path(scratch, "station.yaml")
        config.write_text("{samples: true, web: {host: 127.0.0.1}}")
        with Running(Path(scratch, "data"), "--config", config) as station:
            sys.exit(fuzz(station, seconds, Path(folder, "web")))
