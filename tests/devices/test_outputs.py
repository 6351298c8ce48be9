"""No output is ever on unasked: at a start, at a device's restart, or after a shutdown."""

import pytest
from gpiozero import OutputDevice
from gpiozero.devices import _shutdown as as_python_exits

from simulation import lgpio
from simulation.pi import SimulatedPi
from station.app.config import Config
from station.devices import board, pulse
from station.runtime import link
from tests.bench import until
from tests.devices.rig import BACK_ENDS, rig

RELAY = 19


def started(station):
    until(lambda: all(each.expected is not None for each in station._supervisor.links))


def exit_the_program():
    as_python_exits()
    lgpio.end_process()


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize("backend", BACK_ENDS)
def test_a_relay_stays_off_through_a_start_a_crash_and_a_shutdown(
    tmp_path, monkeypatch, backend, invert
):
    feed, crashes = pulse.ResultFeed, []

    def crash_once(clerk):
        if not crashes:
            crashes.append("crashed")
            raise OSError("The card is unreadable.")
        return feed(clerk)

    monkeypatch.setattr(pulse, "ResultFeed", crash_once)
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.01)
    parts = {"gpio": {"backend": backend}, "pulse": {"pin": RELAY, "invert": invert}}
    with rig(tmp_path, **parts) as (pi, station):
        started(station)
    assert crashes
    assert (pi.pin(RELAY).levels, pi.pin(RELAY).state) == ([invert], invert)


@pytest.mark.parametrize("off", [False, True])
@pytest.mark.parametrize("backend", BACK_ENDS)
def test_an_output_that_was_on_is_held_off_after_the_program_ends(backend, off):
    config = Config.model_validate({"gpio": {"backend": backend}})
    with SimulatedPi(config) as pi:
        with board.output(RELAY, config.gpio, off=off) as pin:
            pin.state = not off
        exit_the_program()
    assert (pi.pin(RELAY).levels, pi.pin(RELAY).state) == ([off, not off, off], off)


@pytest.mark.parametrize("backend", BACK_ENDS)
def test_a_buzzer_that_is_stopped_in_mid_note_is_left_low(backend):
    config = Config.model_validate({"gpio": {"backend": backend}})
    with SimulatedPi(config) as pi, board.output(12, config.gpio) as pin:
        pin.frequency, pin.state = 2000, 0.5
    assert 0.5 in pi.pin(12).levels
    assert pi.pin(12).state == 0


@pytest.mark.parametrize("backend", BACK_ENDS)
def test_a_shutdown_leaves_every_output_low(tmp_path, backend):
    parts = {"eink": {"panel": "2.13"}, "lights": {}, "buzzer": {"pitch": 2000}}
    with rig(tmp_path, gpio={"backend": backend}, **parts) as (pi, station):
        started(station)
    outputs = [pi.pin(number) for number in (12, 13, 17, 18, 25, 26)]
    assert {(pin.levels[0], pin.function, pin.state) for pin in outputs} == {(0, "output", 0)}
    assert pi.eink.refreshes and not pi.eink.complaints


def test_the_simulation_shows_the_glitch_of_gpiozeros_own_inverted_output():
    with SimulatedPi(Config()) as pi:
        from gpiozero.pins.lgpio import LGPIOFactory

        OutputDevice(RELAY, active_high=False, pin_factory=LGPIOFactory(0)).close()
    assert (pi.pin(RELAY).levels, pi.pin(RELAY).state) == ([0, 1], None)
