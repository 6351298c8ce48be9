"""The matrix, the OLED, the lights and the buzzer in a running station."""

import pytest
from PIL import Image

from simulation.pi import same
from station.devices import matrix
from station.runtime import link
from station.screens import matrix as matrix_screen
from station.screens import paper
from tests.bench import until
from tests.devices.rig import fault_of, in_loop, press, rig


def ask_a_question(station):
    in_loop(
        station, lambda controller: controller.clerk.begin("beads.test", {"skill": 2}, referee=True)
    )


def in_light(picture):
    return Image.frombytes("1", picture.size, bytes(byte ^ 255 for byte in picture.tobytes()))


@pytest.mark.parametrize(("modules", "rotation"), [(4, 0), (8, 180)])
def test_the_matrix_shows_the_view_dimmed_and_goes_dark(tmp_path, modules, rotation):
    settings = {"modules": modules, "rotation": rotation, "brightness": 20}
    with rig(tmp_path, matrix=settings) as (pi, station):
        until(lambda: len(pi.matrix.frames) > 1)
        ask_a_question(station)
        press(station, "0")
        assert pi.matrix.intensities == {3}

        def wanted():
            return matrix_screen.draw(station.loop.view, (8 * modules, 8)).rotate(rotation)

        assert wanted().getbbox()
        until(lambda: same(pi.matrix.picture(), wanted()))
    assert not pi.matrix.picture().getbbox()


def test_a_matrix_that_lost_power_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(matrix, "REMIND_SECONDS", 0)
    with rig(tmp_path, matrix={}) as (pi, station):
        until(lambda: pi.matrix.picture().getbbox())
        pi.matrix.lose_power()
        ask_a_question(station)
        until(lambda: same(pi.matrix.picture(), matrix_screen.draw(station.loop.view, (32, 8))))


def oled_shows(pi, station, size=(128, 64), rotation=0):
    wanted = in_light(paper.draw(station.loop.view, size)).rotate(-rotation, expand=True)
    return same(pi.oled.picture(), wanted)


@pytest.mark.parametrize(("rotation", "size"), [(0, (128, 64)), (90, (64, 128))])
def test_the_oled_shows_the_paper_in_light(tmp_path, rotation, size):
    with rig(tmp_path, oled={"rotation": rotation, "brightness": 40}) as (pi, station):
        ask_a_question(station)
        until(lambda: oled_shows(pi, station, size, rotation) and pi.oled.contrast == 102)
    assert not pi.oled.on


def test_an_idle_oled_dims_until_the_next_press(tmp_path):
    with rig(tmp_path, oled={"dim_seconds": 0.5}) as (pi, station):
        until(lambda: pi.oled.contrast == 0)
        press(station, "9")
        until(lambda: pi.oled.contrast == 153)


def test_an_oled_that_is_pulled_out_is_a_fault_until_it_is_back(tmp_path, monkeypatch):
    monkeypatch.setattr(link, "RETRY_SECONDS", 0.05)
    with rig(tmp_path, oled={}) as (pi, station):
        until(lambda: pi.oled.on)
        oled, pi.oled = pi.oled, None
        press(station, "9")
        assert "Nothing answers at I2C address 0x3C" in until(lambda: fault_of(station, "oled"))
        oled.lose_power()
        pi.oled = oled
        until(lambda: not station.loop.view.faults and oled_shows(pi, station))


def started(station):
    until(lambda: all(each.expected for each in station._supervisor.links))


@pytest.mark.parametrize(
    ("buzzer", "heard"), [({}, [0, 1, 0]), ({"pitch": 2000}, [0, 0.5, 0]), ({"mute": True}, [0])]
)
def test_lights_and_buzzer_answer_a_press_that_changes_nothing(tmp_path, buzzer, heard):
    with rig(tmp_path, lights={}, buzzer=buzzer) as (pi, station):
        started(station)
        press(station, "9")
        until(lambda: pi.pin(13).levels == [0, 1, 0, 1] and pi.pin(12).levels == heard)
    assert (pi.pin(13).levels[-1], pi.pin(26).levels, pi.pin(12).levels) == (0, [0], heard)


def test_a_lone_light_says_everything(tmp_path):
    with rig(tmp_path, lights={"ready": None}) as (pi, station):
        started(station)
        press(station, "9")
        until(lambda: pi.pin(26).levels == [0, 1, 0, 1])
