"""Stands in for `RPi.GPIO`, which writes the chip's registers and never asks the kernel."""

from simulation.header import Chip

OUT, IN, BCM, UNKNOWN = 0, 1, 11, -1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33
SERIAL, SPI, I2C, HARD_PWM = 40, 41, 42, 43

header = Chip("unplugged")


def setmode(mode: int) -> None:
    assert mode == BCM


def setwarnings(_: bool) -> None:
    pass


def setup(
    channel: int, direction: int, pull_up_down: int = PUD_OFF, initial: int | None = None
) -> None:
    pin = header.pins[channel]
    pin.pull = {PUD_OFF: None, PUD_DOWN: "down", PUD_UP: "up"}[pull_up_down]
    if direction == IN:
        pin.function = "input"
    else:  # Without `initial`, the level is whatever was last written.
        pin.drive(bool(pin.levels and pin.levels[-1]) if initial is None else bool(initial))


def cleanup(channel: int) -> None:
    setup(channel, IN)


def gpio_function(channel: int) -> int:
    return OUT if header.pins[channel].function == "output" else IN


def input(channel: int) -> int:
    level = header.pins[channel].state
    assert level is not None, f"GPIO{channel} was read while it floats"
    return int(level)


def output(channel: int, value: int) -> None:
    if gpio_function(channel) != OUT:
        raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
    header.pins[channel].drive(bool(value))


class PWM:
    def __init__(self, channel: int, frequency: float) -> None:
        assert frequency > 0
        self._pin = header.pins[channel]

    def start(self, duty_cycle: float) -> None:
        self._pin.drive(duty_cycle / 100)

    ChangeDutyCycle = start

    def stop(self) -> None:
        self._pin.drive(False)
