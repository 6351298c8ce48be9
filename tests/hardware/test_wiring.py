"""The diagrams, the configurations and the firmware's pin table say the same thing."""

import re
from collections import defaultdict

import pytest
from gpiozero.pins.pi import PiBoardInfo

from station.app.config import load_config
from station.firmware import pins
from tools.kit.draw import BUILDS, NAMES, ROOT, fingerprint, harness, wiring_source

FIVE_VOLT_PARTS = ("matrix", "ring")
each_build = pytest.mark.parametrize("build", NAMES)


def config_of(build):
    return load_config(BUILDS / build / "station.yaml")


def wires_in(source):
    """For each part's pin, such as `eink.busy`: the board's pins that it reaches, and how."""
    wiring = harness(source)

    def label(part, pin):
        connector = wiring.connectors[part]
        return part, (connector.pinlabels or connector.pins)[connector.pins.index(pin)]

    joined = defaultdict(set)
    for cable in wiring.cables.values():
        for wire in cable.connections:
            ends = label(wire.from_name, wire.from_pin), label(wire.to_name, wire.to_pin)
            joined[ends[0]].add(ends[1])
            joined[ends[1]].add(ends[0])

    def follow(part, pin):
        if not part.endswith("_shifter"):
            return [pin]
        onward = joined[part, re.sub("Y$", "A", pin)]
        suffix = " shifted" if pin.endswith("Y") else ""
        return [pin + suffix for board, pin in onward if board in ("pi", "pico")]

    return {
        f"{part}.{pin.lower()}": " and ".join(found for end in ends for found in follow(*end))
        for (part, pin), ends in list(joined.items())
        if part not in ("pi", "pico") and not part.endswith("_shifter")
    }


def wires_needed(config):
    needed = {purpose: f"GPIO{pin}" for pin, purpose in config.pins().items()}
    serial = config.serial
    if serial.ring:
        needed["ring.din"] = f"GP{pins.RING}"
    if serial.chute:
        for role in ("sda", "scl", "lamp"):
            needed[f"chute.{role}"] = f"GP{getattr(pins, f'CHUTE_{role.upper()}')}"
    if serial.badges:
        for role in ("miso", "cs", "sck", "mosi", "reset"):
            needed[f"badge.{role}"] = f"GP{getattr(pins, f'BADGE_{role.upper()}')}"
    assert not serial.keypad and not serial.buttons, "Teach this test about keys on the Pico."

    parts = {purpose.split(".")[0] for purpose in needed}
    for purpose in needed:
        needed[purpose] += " shifted" if purpose.startswith(FIVE_VOLT_PARTS) else ""
    needed |= {f"{part}.gnd": "GND" for part in parts - {"keypad"}}
    supplies = {"matrix": "5V", "ring": "VBUS"}
    powered = parts - {"keypad", "buttons", "lights"}
    return needed | {f"{part}.vcc": supplies.get(part, "3V3") for part in powered}


@each_build
def test_every_wire_is_where_the_software_expects_it(build):
    assert wires_in(wiring_source(build)) == wires_needed(config_of(build))


@pytest.mark.parametrize(
    ("right", "wrong", "pins_at_fault"),
    [
        ("GPIO17, GPIO24", "GPIO24, GPIO17", {"eink.rst", "eink.busy"}),
        ("1Y, 2Y, 3Y", "2Y, 1Y, 3Y", {"matrix.din", "matrix.cs"}),
        ("38, GP22]", "38, GP21]", {"ring.din"}),
        ("pi: [17, 20", "pi: [4, 20", {"eink.vcc"}),
    ],
)
def test_a_slip_in_a_diagram_is_noticed(right, wrong, pins_at_fault):
    drawn = wires_in(wiring_source("table").replace(right, wrong))
    needed = wires_needed(config_of("table"))
    assert {pin for pin in needed if drawn[pin] != needed[pin]} == pins_at_fault


@each_build
def test_the_ring_asks_for_no_more_capacitance_than_usb_allows(build):
    texts = wiring_source(build), (BUILDS / build / "README.md").read_text(encoding="utf-8")
    assert sum(map(int, re.findall(r"(\d+) [µu]F", "".join(texts)))) <= 10


def test_the_header_is_numbered_as_on_a_pi():
    header = PiBoardInfo.from_revision(0xC03115).headers["J8"].pins
    drawn = harness(wiring_source("table")).connectors["pi"].pinlabels
    assert drawn == [header[place].name for place in range(1, 41)]


@each_build
def test_the_install_switches_on_the_buses_that_are_used(build):
    overlays = (ROOT / "hardware/pi/dicestation-buses.txt").read_text().splitlines()
    config = config_of(build)
    assert {part.overlay for part in (config.eink, config.matrix) if part} <= set(overlays)


@each_build
def test_the_drawing_is_current(build):
    drawing = (BUILDS / build / "wiring.svg").read_text(encoding="utf-8")
    current = fingerprint(wiring_source(build)) in drawing
    assert current, "Run `make kit`."
