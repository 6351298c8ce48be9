"""Configurations and Pis that cannot work, and what each is told."""

import errno
import subprocess
import sys

import pytest

from rules.errors import BadInput
from simulation.pi import PI_5, SimulatedPi, module
from station.app.config import Config, load_config
from station.devices import board
from station.devices.settings import Gpio
from tests.bench import until
from tests.devices.rig import fault_of, rig


def loaded(tmp_path, text):
    path = tmp_path / "station.yaml"
    path.write_text(text)
    return load_config(path)


def test_bare_headings_give_the_usual_wiring(tmp_path):
    config = loaded(tmp_path, "keypad:\neink:\nmatrix: true\nlights:\nbuzzer:\noled: false\n")
    assert list(config.pins()) == [4, 5, 6, 7, 8, 10, 11, 12, 13, 16, 17, 18, *range(20, 28)]
    assert config.pins()[24] == "eink.busy"


def test_settings_as_people_type_them(tmp_path):
    config = loaded(
        tmp_path,
        "GPIO: {Backend: rpi.gpio}\n"
        'eink:\n  panel: 2.13" V4\n  full-every-hours: 12\n  pwr:\n'
        "buttons: {1: GPIO14, '#': bcm 15, Yes: 04}\n"
        "oled: {address: 0x3d}\n",
    )
    assert (config.gpio.backend, config.eink.panel) == ("RPi.GPIO", "2.13-v4")
    assert (config.eink.pwr, config.oled.address) == (None, 0x3D)
    assert config.buttons == {"1": 14, "ok": 15, "yes": 4}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "buzzer: {pin: 24}\neink:",
            "line 2: eink: GPIO24 is used by both buzzer.pin and eink.busy",
        ),
        ("keypad:\nbuttons:", "GPIO4 is used by both keypad.row1 and buttons.up. Move one"),
        ("lights: {alert: 13}", "GPIO13 is used by both lights.ready and lights.alert"),
        ("eink:\nmatrix: {spi: 0}", "GPIO10 is used by both matrix.din and eink.din"),
        ("buttons: {ok: 19}\nmatrix:", "GPIO19 is used by both SPI1, which reserves it,"),
        ("buttons: {ok: 2}\noled:", "GPIO2 is used by both buttons.ok and oled.sda"),
        ("buzzer:\n  pin: 32", "line 2: buzzer.pin: Expected a GPIO (BCM) number from 2 to 27"),
        ("buttons: {okay: 4}", "Did you mean 'ok'?"),
        ("buttons: {ok: 4, '#': 5}", "A key is given twice"),
        ("eink: {panel: 4.2 V1}", "'4.2-v2' or '2.13-v4'"),
        ("keypad: {rows: [4, 5, 6]}", "keypad.rows: Expected 4 pins"),
        ("keypad: {columns: [22, 23, 27, 14]}", "keypad.columns: Expected 3 pins"),
        ("oled: {address: 0x78}", "Expected 0x3C or 0x3D"),
    ],
)
def test_a_configuration_that_cannot_work(tmp_path, text, message):
    with pytest.raises(BadInput) as refusal:
        loaded(tmp_path, text)
    assert message in str(refusal.value)


def test_a_station_loads_no_library_for_a_part_until_that_part_runs():
    script = (
        "import sys; from station.app.config import Config;"
        "from station.app.devices import configured_devices;"
        "parts = configured_devices(Config.model_validate({'keypad': {}, 'eink': {}, 'oled': {}}));"
        "print(len(parts), *{'gpiozero', 'luma', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["3"]


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        (errno.ENOENT, ["spi0-1cs,cs0_pin=8", "spi1-1cs,cs0_pin=16", "dtparam=i2c_arm=on"]),
        (errno.EACCES, ["adduser $USER spi", "adduser $USER spi", "adduser $USER i2c"]),
    ],
)
def test_a_bus_that_is_switched_off_or_forbidden(tmp_path, code, advice):
    def close_buses(pi):
        pi.unopenable = dict.fromkeys(["spi0", "spi1", "i2c"], code)

    with rig(tmp_path, close_buses, eink={}, matrix={}, oled={}) as (_, station):
        until(lambda: len(station.loop.view.faults) == 3)
        for part, mend in zip(["eink", "matrix", "oled"], advice, strict=True):
            assert mend in fault_of(station, part)


def bare_pi(**board):
    return SimulatedPi(Config(), **board)


def flash(number=13, **gpio):
    with board.output(number, Gpio(**gpio)) as pin:
        pin.state = True


@pytest.mark.parametrize(("override", "chip"), [({}, 15), ({"chip": 0}, 0)])
def test_the_header_is_found_by_its_label_unless_a_chip_is_named(override, chip):
    labels = {0: "gpio-brcmstb@107d508500", 4: "usb", 15: "pinctrl-rp1"}
    with bare_pi(revision=PI_5, chips=labels) as pi:
        flash(**override)
    assert [number for number, each in pi.chips.items() if each.pins[13].levels] == [chip]


def test_rpi_gpio_on_a_pi_5():
    with bare_pi(revision=PI_5), pytest.raises(BadInput, match=r"drive a Pi 5.*backend: lgpio"):
        flash(backend="RPi.GPIO")


@pytest.mark.parametrize("lgpio", [None, object()], ids=["missing", "empty"])
def test_lgpio_that_is_not_really_there(lgpio):
    with bare_pi(), module("lgpio", lgpio), pytest.raises(BadInput, match="install python3-lgpio"):
        flash()


def test_spidev_that_is_missing(tmp_path):
    matrix = loaded(tmp_path, "matrix:").matrix
    with module("spidev", None), pytest.raises(BadInput, match="apt install python3-spidev"):
        board.spi_bus(matrix, 1).__enter__()


def test_chips_that_are_forbidden_or_are_not_the_header():
    with bare_pi(chips={2: "ftdi-cbus"}) as pi:
        with pytest.raises(BadInput, match=r"set 'chip'. Found: 2 \(ftdi-cbus\)"):
            flash()
        pi.chips[2].forbidden = True
        with pytest.raises(BadInput, match=r"adduser \$USER gpio"):
            flash()


def test_a_pin_that_something_else_holds_until_it_lets_go():
    with bare_pi() as pi:
        pi.pin(7).holder = "spi0 CS1"
        with pytest.raises(BadInput, match=r"GPIO7 is not free.*stop it first.*=spi0-1cs"):
            flash(7)
        pi.pin(7).holder = None
        flash(7)
    assert pi.pin(7).levels == [0, 1, 0]
