"""Inside the root that `arm_root.sh` makes: run the installed service as systemd would, and play.

The command, user and folders are read from the installed unit. There are no pins here, so the
build's parts must show as faults while play goes on. Only the standard library is used.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any

UNIT = Path("/etc/systemd/system/dicestation.service").read_text().splitlines()
SERVICE = dict(line.split("=", 1) for line in UNIT if "=" in line)
CONFIG = Path("/boot/firmware/dicestation/station.yaml")
PROBLEM = CONFIG.with_name("problem.txt")
PATIENCE = 900


def call(route: str, body: object = None) -> Any:
    request = urllib.request.Request(
        f"http://127.0.0.1:8080/api/{route}",
        json.dumps(body).encode() if body else None,
        {"Authorization": f"Bearer {sys.argv[1]}", "Content-Type": "application/json"},
    )
    with urllib.request.urlopen(request, timeout=PATIENCE) as reply:
        return json.load(reply)


def fault_of(part: str, view: Any) -> str:
    return "".join(fault["message"] for fault in view["faults"] if fault["part"] == part)


def play_once() -> Any:
    user, folder = SERVICE["User"], Path(SERVICE["WorkingDirectory"])
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.chown(folder, user, user)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("\0notify")
        systemd.settimeout(PATIENCE)
        as_user = ["setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups"]
        service = subprocess.Popen(
            [*as_user, *SERVICE["ExecStart"].split()],
            cwd=folder,
            env={**os.environ, "NOTIFY_SOCKET": "@notify"},
        )
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
        subprocess.run(SERVICE["ExecStartPost"].lstrip("-+").split(), check=True)
        view = call("begin", {"procedure": "beads.test", "given": {"skill": 2}})
        view = call("answer", {"question": view["question"]["id"], "text": "navy red"})
        assert view["outcome"] == {"success": False}, view
        deadline = time.monotonic() + PATIENCE
        while "is plugged in" not in fault_of("usb_keys", view := call("state")):
            assert time.monotonic() < deadline, f"apt's evdev did not load: {view['faults']}"
            time.sleep(1)
        service.terminate()
        assert service.wait(PATIENCE) == 0
    return view


def main() -> None:
    good = CONFIG.read_bytes()
    try:
        CONFIG.write_bytes(good + b"keypda:\r\n")
        print("With a misspelt key:", play_once()["faults"], PROBLEM.read_text(), sep="\n")
    finally:
        CONFIG.write_bytes(good)
    print("Mended:", play_once()["outcome"])
    assert not PROBLEM.exists()


if __name__ == "__main__":
    main()
