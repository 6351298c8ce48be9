"""Two stations and a broker on real TCP, while one station's Wi-Fi drops every packet.

It runs in a network namespace of its own, and makes a second one for the broker. Each argument is
the length of an outage in seconds. It prints a line of JSON about each.
"""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from simulation.process import Running
from simulation.stations import until
from station.store.queries import JournalReader
from tests.needs import program

NOBODY = "02:00:00:00:00:99"
BROKER = "listener 1883\nallow_anonymous true\nuser root\nlog_dest none\n"


def ip(command, beside=None):
    """Here, or in the namespace of another process."""
    entering = [program("nsenter"), "--net", f"--target={beside.pid}"] if beside else []
    subprocess.run([*entering, program("ip"), *command.split()], check=True)


class WiFi:
    """One station's link to the broker's namespace."""

    def __init__(self, number, broker):
        self.broker_address, own = f"10.77.{number}.1", f"10.77.{number}.2"
        self._device = device = f"wifi{number}"
        self._ends = (None, own, self.broker_address), (broker, self.broker_address, own)
        ip(f"link add {device} type veth peer name {device} netns {broker.pid}")
        for side, address, _ in self._ends:
            ip(f"address add {address}/24 dev {device}", side)
            ip(f"link set {device} up", side)

    @contextmanager
    def lost(self):
        """Both ends send to a machine that is not there, so neither kernel is told anything."""
        for side, _, other in self._ends:
            ip(f"neighbour replace {other} lladdr {NOBODY} dev {self._device}", side)
        yield
        for side, _, other in self._ends:
            ip(f"neighbour delete {other} dev {self._device}", side)


@contextmanager
def broker_in_a_namespace(folder):
    (folder / "broker.conf").write_text(BROKER)
    command = [program("unshare"), "--net", program("mosquitto"), "-c", folder / "broker.conf"]
    with subprocess.Popen(command) as broker:
        try:
            ours = Path("/proc/self/ns/net").readlink()
            until(lambda: Path(f"/proc/{broker.pid}/ns/net").readlink() != ours)
            yield broker
        finally:
            broker.kill()


def started(folder, name, wifi):
    config = folder / f"{name}.yaml"
    config.write_text(f"name: {name}\nmqtt: {{host: {wifi.broker_address}, event: spring}}")
    return Running(folder / name, "--config", config)


def results(data):
    with closing(JournalReader(data)) as journal:
        return {record.id for record in journal.records() if record.kind == "ended"}


def play(station):
    station.begin("beads.test", skill=1)
    assert station.answer("navy")["outcome"] == {"success": True}


def states(station):
    listed = station.web.get("/api/event").json()["stations"]
    return {each["name"]: each["state"] for each in listed}


def outage(seconds, folder, bridge, lab, wifi):
    """Both play on. The times are from the cut, and None if the outage ended first."""
    lab_knew = bridge_knew = None
    with wifi.lost():
        began = time.monotonic()
        while (now := round(time.monotonic() - began, 1)) < seconds:
            play(bridge)
            play(lab)
            faults = [fault["message"] for fault in lab.state()["faults"]]
            assert all("Play goes on" in message for message in faults), faults
            lab_knew = lab_knew or (now if faults else None)
            bridge_knew = bridge_knew or (now if states(bridge)["lab"] == "silent" else None)
            time.sleep(0.5)
        made = results(folder / "bridge"), results(folder / "lab")
        assert made[0] - made[1] and made[1] - made[0], "the packets got through"
    began = time.monotonic()
    until(lambda: results(folder / "bridge") == results(folder / "lab") == made[0] | made[1], 90)
    agreed = round(time.monotonic() - began, 1)
    until(lambda: not lab.state()["faults"] and states(bridge)["lab"] == "ready")
    return {"outage": seconds, "lab_knew": lab_knew, "bridge_knew": bridge_knew, "agreed": agreed}


def main(outages):
    ip("link set lo up")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        broker = stack.enter_context(broker_in_a_namespace(folder))
        steady, failing = WiFi(1, broker), WiFi(2, broker)
        bridge = stack.enter_context(started(folder, "bridge", steady))
        lab = stack.enter_context(started(folder, "lab", failing))
        until(lambda: states(bridge).get("lab") == states(lab).get("bridge") == "ready")
        for seconds in outages:
            print(json.dumps(outage(seconds, folder, bridge, lab, failing)), flush=True)


if __name__ == "__main__":
    main(map(float, sys.argv[1:]))
