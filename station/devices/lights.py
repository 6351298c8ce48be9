"""The status lights and the buzzer, through gpiozero. `signals` decides what they say."""

import time
from collections.abc import Callable
from contextlib import ExitStack

from station.devices.board import output
from station.devices.settings import Buzzer, Gpio, Lights
from station.devices.signals import Signals
from station.runtime.link import Link

LIT_BY = {"ready": "rb", "alert": "ab"}


def run_lights(link: Link, settings: Lights, gpio: Gpio) -> None:
    pins = settings.pins()
    with ExitStack() as stack:
        lights = {name: stack.enter_context(output(pin, gpio)) for name, pin in pins.items()}

        def show(letter: str) -> None:
            for name, light in lights.items():
                light.state = letter != "." if len(lights) == 1 else letter in LIT_BY[name]

        order = ", then ".join(f"{name} (GPIO{pin})" for name, pin in pins.items())
        expected = (
            f"The lights should flash: {order}. If one stays dark, try it the other way round."
        )
        _play(link, show, expected, lights=True)


def run_buzzer(link: Link, settings: Buzzer, gpio: Gpio) -> None:
    loud = 0 if settings.mute else 0.5 if settings.pitch else 1
    expected = (
        f"It should beep three times. If not, check GPIO{settings.pin} and the transistor. "
        "If it only clicks, it is a passive one: set 'pitch: 2000'."
    )
    # Even a muted buzzer's pin is held low, or its transistor could pick up a whine.
    with output(settings.pin, gpio) as buzzer:
        buzzer.frequency = settings.pitch

        def sound(letter: str) -> None:
            buzzer.state = 0 if letter == "." else loud

        _play(link, sound, "It is muted." if settings.mute else expected, lights=False)


def _play(link: Link, show: Callable[[str], None], expected: str, *, lights: bool) -> None:
    view, shown = link.view, None
    signals = Signals(view, time.monotonic(), lights=lights)
    while link.running() and not view.off:
        now = time.monotonic()
        signals.see(view, now)
        if link.take_test():
            signals.play("test", now)
        letter, seconds = signals.at(now)
        if letter != shown:
            show(shown := letter)
        link.working(expected)
        view = link.next_view(seconds)
