"""Keys on the Pi's own pins: a 3x4 keypad, or single buttons to ground.

The pins are polled, slowly until something is touched. Waiting for edges would cost more: lgpio
watches them from a thread that wakes 2,000 times a second, and RPi.GPIO's edge detection fails on
current kernels.
"""

import time
from collections.abc import Callable, Mapping, Sequence

from gpiozero import Pin

from rules.errors import BadInput
from station.devices.board import pulled_up
from station.devices.presses import CROWD, Presses
from station.devices.settings import Buttons, Gpio, Keypad
from station.keypad.pages import KEYPAD_NAMES
from station.runtime.controller import Controller
from station.runtime.link import Link

LAYOUT = ("123", "456", "789", "*0#")
QUIET_POLL = 0.025
BRISK_POLL = 0.005
BRISK_SECONDS = 1.0
"""How long polling stays brisk after a key was last touched."""


def run_keypad(link: Link, keypad: Keypad, gpio: Gpio) -> None:
    rows = [pulled_up(pin, gpio) for pin in keypad.rows]
    columns = [pulled_up(pin, gpio) for pin in keypad.columns]
    wires = {
        key: f"GPIO{row} and GPIO{column}"
        for keys, row in zip(LAYOUT, keypad.rows, strict=True)
        for key, column in zip(keys, keypad.columns, strict=True)
    }
    for row in rows:
        row.output_with_state(False)
    presses = Presses(gpio.debounce_ms / 1000, hold_to_pause="*")
    _poll(link, lambda: _scan(rows, columns), presses, wires)


def run_buttons(link: Link, buttons: Buttons, gpio: Gpio) -> None:
    pins = {key: pulled_up(pin, gpio) for key, pin in buttons.items()}
    wires = {key: f"GPIO{pin} and ground" for key, pin in buttons.items()}
    presses = Presses(gpio.debounce_ms / 1000)
    _poll(link, lambda: {key for key, pin in pins.items() if not pin.state}, presses, wires)


def _scan(rows: Sequence[Pin], columns: Sequence[Pin]) -> set[str]:
    """Between scans every row is low, so three reads show that nothing is pressed.

    A row is let go rather than driven high. Otherwise two keys of a column would short two outputs.
    """
    closed: set[str] = set()
    if all(column.state for column in columns):
        return closed
    for row in rows:
        row.input_with_pull("up")
    for keys, row in zip(LAYOUT, rows, strict=True):
        row.output_with_state(False)
        closed.update(key for key, column in zip(keys, columns, strict=True) if not column.state)
        row.input_with_pull("up")
    for row in rows:
        row.output_with_state(False)
    return closed


def _poll(
    link: Link, read: Callable[[], set[str]], presses: Presses, wires: Mapping[str, str]
) -> None:
    expected = f"Each of these keys should answer: {' '.join(wires)}."
    brisk_until = time.monotonic() + BRISK_SECONDS
    while link.running():
        closed, now = read(), time.monotonic()
        if closed != presses.stuck:
            brisk_until = now + BRISK_SECONDS
        if closed or now < brisk_until:
            for key in presses.sample(closed, now):
                send_press(link, key)
            if stuck := min(presses.stuck, default=None):
                link.fault(f"Key {stuck} is stuck down. Free it, or check between {wires[stuck]}.")
            else:
                link.working(expected)
        time.sleep(BRISK_POLL if now < brisk_until else QUIET_POLL)


def send_press(link: Link, key: str) -> None:
    if key == CROWD:
        link.post(_refuse_crowd)
    else:
        link.press(KEYPAD_NAMES.get(key, key))


def _refuse_crowd(controller: Controller) -> None:
    with controller.local_input():
        raise BadInput("Press one key at a time.")
