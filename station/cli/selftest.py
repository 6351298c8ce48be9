"""`dicestation selftest`: try each configured part, and say what to check for each that fails."""

import logging
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from station.app.config import Config
    from station.runtime.link import Link
    from station.runtime.loop import Loop
    from station.runtime.selftest import Finding, KeyTest

POLL = 0.05
KEYS_PATIENCE = 10
COLOURS = {"OK": "green", "check": "yellow", "FAULT": "red"}


def selftest(
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The station's configuration.")
    ] = None,
) -> None:
    """Try each configured part. Stop the station first. Exits with 1 if a part fails."""
    from rules.errors import BadInput
    from station.app.config import load_config
    from station.runtime.selftest import KeyTest, SelfTest

    settings, keys = load_config(config), KeyTest(can_leave=False)
    logging.getLogger("station").setLevel(logging.ERROR)  # Faults are printed below.
    with _parts_running(settings, keys) as (loop, links):
        if not links:
            raise BadInput("No parts are configured. Name the station's file with --config.")
        print(f"Testing {', '.join(link.name for link in links)}. Watch and listen.", flush=True)
        test = SelfTest(links, time.monotonic)
        while any(finding.verdict == "testing" for finding in test.findings()):
            time.sleep(POLL)
        findings = test.findings()
        _print(findings)
        failed = [finding.part for finding in findings if finding.verdict == "FAULT"]
        if sys.stdin.isatty() and len(failed) < len(findings):
            _echo_keys(loop, keys)
    print(f"Mend: {', '.join(failed)}." if failed else "No faults found.")
    raise typer.Exit(1 if failed else 0)


@contextmanager
def _parts_running(config: "Config", keys: "KeyTest") -> Iterator[tuple["Loop", Sequence["Link"]]]:
    """The real drivers on a scratch journal, with the keys caught so that they play nothing."""
    from station.app.station import Station
    from station.runtime.link import Supervisor

    with tempfile.TemporaryDirectory() as scratch:
        station = Station(config, Path(scratch))
        supervisor = Supervisor(station.loop, station.devices)
        station.devices = []
        station.loop.post(lambda controller: controller.panel.open(keys))
        supervisor.start()
        try:
            with station:
                yield station.loop, supervisor.links
        finally:
            supervisor.stop()


def _print(findings: Sequence["Finding"]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=False)
    for finding in findings:
        verdict = Text(finding.verdict, f"bold {COLOURS[finding.verdict]}")
        table.add_row(Text(finding.part), verdict, Text(finding.advice))
    Console().print(table)


def _echo_keys(loop: "Loop", keys: "KeyTest") -> None:
    from station.runtime.selftest import PRINTED_AS

    print(f"Press each key in turn. This ends after {KEYS_PATIENCE} s without one.", flush=True)
    echoed, paused, last_at = 0, False, time.monotonic()
    while time.monotonic() - last_at < KEYS_PATIENCE:
        fresh = keys.pressed[echoed:]
        echoed += len(fresh)
        if loop.view.paused and not paused:  # The safety stop never reaches a page.
            paused = True
            fresh.append("pause")
        for key in fresh:
            print(PRINTED_AS.get(key, key), end=" ", flush=True)
            last_at = time.monotonic()
        time.sleep(POLL)
    print()
