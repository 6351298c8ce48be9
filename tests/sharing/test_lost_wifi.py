"""Lost Wi-Fi drops packets and closes nothing. `lost_wifi` checks that the stations then agree."""

import json
import subprocess
import sys

import pytest

from tests.needs import ROOT, lacking, program


def outages(*seconds):
    for needed in ("ip", "nsenter", "mosquitto"):
        program(needed)
    isolated = [program("unshare"), "--map-root-user", "--net"]
    if subprocess.run([*isolated, "true"]).returncode:
        lacking("this system lets no user make a network namespace")
    command = [*isolated, sys.executable, "-m", "tests.sharing.lost_wifi", *map(str, seconds)]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def test_a_short_outage_loses_nothing_and_alarms_nobody():
    (outage,) = outages(1)
    assert outage["lab_knew"] is outage["bridge_knew"] is None


@pytest.mark.soak
def test_both_sides_of_a_long_outage_know_of_it():
    found = outages(2, 5, 8, 11, 14, 20, 30, 60)
    print("", *found, sep="\n")
    assert all(each["lab_knew"] and each["bridge_knew"] for each in found[-3:])
