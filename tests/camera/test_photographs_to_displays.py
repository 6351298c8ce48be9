"""Stress rolls from real photographs, through the camera device, to the e-ink and the LEDs.

Only the hardware is faked, so this is the check to run under a Pi's own library versions.
"""

from simulation.phone import FOUR_AND_SIX, TWO_FIVES, bare_table, photograph
from simulation.pi import same
from station.screens import matrix, paper
from tests.bench import until
from tests.camera.conftest import Rig
from tests.devices.rig import rig
from tests.needs import photos

DISPLAYS = {"keypad": {}, "eink": {"panel": "2.13"}, "matrix": {}}


def test_stress_rolls_reach_the_eink_and_the_leds(tmp_path, either_camera):
    camera, section = either_camera
    camera.picture = bare = bare_table(photos())
    with rig(tmp_path, camera=section, **DISPLAYS) as (pi, station):
        tray = Rig(station, camera)

        def roll(time, **pool):
            camera.picture = bare
            tray.settle()
            tray.begin("stress.roll", **pool)
            camera.picture = photograph(photos(), time)
            tray.settle()
            assert tray.view.roll.answered, (tray.view.notice, tray.view.page.text)
            pi.press("2")  # No push.
            pi.press("#")
            result = until(lambda: tray.view.roll.result)
            until(lambda: same(pi.eink.picture(), paper.draw(tray.view, (250, 122))))
            until(lambda: same(pi.matrix.picture(), matrix.draw(tray.view, (32, 8))))
            throw = tray.answers()[0]
            assert throw.source == "camera"
            assert (station.data / "photos" / throw.photo).exists()
            return throw.text, result.facts["successes"], pi.eink.picture(), pi.matrix.picture()

        text, successes, *failure = roll(TWO_FIVES, base=1, stress=1)
        assert (text, successes) == ("5 | 5", 0)
        text, successes, *success = roll(FOUR_AND_SIX, base=2)
        assert (sorted(text.split()), successes) == (["4", "6"], 1)
        assert not any(map(same, failure, success))
        assert not tray.view.faults
    assert not pi.eink.complaints
