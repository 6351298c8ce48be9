"""Stands in for `lgpio`, with the habits of its `lgGpio.c` that matter to a wire.

A claim in the direction that a pin already has changes nothing, not even its level or its pull.
An output is claimed low unless a level is given. A freed pin becomes an input and keeps its pull,
as under a mainline kernel. Raspberry Pi's own is kinder, and leaves a freed output driven.
"""

from dataclasses import dataclass, field

from simulation.header import Chip, Pin

RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
_PULLS = {SET_PULL_UP: "up", SET_PULL_DOWN: "down", SET_PULL_NONE: None}
_MODES = {"input": 1 << 16 | 1 << 8, "output": 1 << 1 | 1 << 9}
_IN_USE = 1

chips: dict[int, Chip] = {}
"""The N of each /dev/gpiochipN, and its chip."""
_handles: list["_Handle"] = []


class error(Exception):
    def __str__(self) -> str:
        return repr(self.args[0])


@dataclass(eq=False)
class _Handle:
    chip: Chip
    flags: dict[int, int] = field(default_factory=dict)
    """Those of each pin that is claimed."""
    pulsing: set[int] = field(default_factory=set)


def gpiochip_open(gpiochip: int) -> int:
    if gpiochip not in chips or chips[gpiochip].forbidden:
        raise error("can not open gpiochip")
    _handles.append(_Handle(chips[gpiochip]))
    return len(_handles) - 1


def gpiochip_close(handle: int) -> None:
    for gpio in list(_handles[handle].flags):
        gpio_free(handle, gpio)


def end_process() -> None:
    """What the kernel does when the program is killed."""
    for handle, opened in enumerate(_handles):
        if opened.chip in chips.values():
            gpiochip_close(handle)


def gpio_get_chip_info(handle: int) -> list[int | str]:
    chip = _handles[handle].chip
    return [0, len(chip.pins), "gpiochip", chip.label]


def gpio_get_mode(handle: int, gpio: int) -> int:
    return _IN_USE | _MODES[_pin(handle, gpio).function] | _handles[handle].flags[gpio]


def gpio_claim_input(handle: int, gpio: int, lFlags: int = 0) -> None:
    _claim(handle, gpio, "input", lFlags)


def gpio_claim_output(handle: int, gpio: int, level: int = 0, lFlags: int = 0) -> None:
    if _claim(handle, gpio, "output", lFlags):
        _pin(handle, gpio).drive(bool(level))


def gpio_free(handle: int, gpio: int) -> None:
    opened, pin = _handles[handle], _pin(handle, gpio)
    if opened.flags.pop(gpio, None) is None:
        raise error("GPIO not allocated")
    opened.pulsing.discard(gpio)
    pin.function, pin.holder = "input", None


def gpio_read(handle: int, gpio: int) -> int:
    level = _pin(handle, gpio).state
    assert level is not None, f"GPIO{gpio} was read while it floats"
    return int(level)


def gpio_write(handle: int, gpio: int, level: int) -> None:
    gpio_claim_output(handle, gpio, level)
    _pin(handle, gpio).drive(bool(level))


def tx_pwm(handle: int, gpio: int, pwm_frequency: float, pwm_duty_cycle: float) -> None:
    pulsing, pin = _handles[handle].pulsing, _pin(handle, gpio)
    gpio_claim_output(handle, gpio)
    if pwm_frequency == 0:
        if gpio not in pulsing:
            raise error("bad PWM micros")
        pulsing.remove(gpio)
        pin.drive(bool(pin.state))  # It stops wherever it is in its cycle, which may be high.
    elif not 0.1 <= pwm_frequency <= 10_000:
        raise error("bad PWM frequency")
    elif not 0 <= pwm_duty_cycle <= 100:
        raise error("bad PWM dutycycle")
    else:
        pulsing.add(gpio)
        pin.drive(pwm_duty_cycle / 100)


def _claim(handle: int, gpio: int, function: str, flags: int) -> bool:
    """Whether the kernel was asked afresh."""
    opened, pin = _handles[handle], _pin(handle, gpio)
    if pin.holder is opened:
        if pin.function == function:
            return False
        gpio_free(handle, gpio)
    if pin.holder:
        raise error("GPIO busy")
    opened.flags[gpio], pin.holder, pin.pull = flags, opened, _PULLS.get(flags, pin.pull)
    return True


def _pin(handle: int, gpio: int) -> Pin:
    return _handles[handle].chip.pins[gpio]
