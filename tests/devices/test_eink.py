"""The e-ink driver against a controller that turns its bytes back into ink."""

import random
from contextlib import contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import Image

from simulation.pi import SimulatedPi, same
from station.app.config import Config
from station.devices import eink
from station.devices.eink import Refresher
from station.devices.waveshare import MODELS, NoAnswer, waveshare
from station.screens.paper import draw
from station.view.model import View
from tests.bench import Clock, until
from tests.devices.rig import fault_of, in_loop, press, rig

SMALL = {"panel": "2.13"}


@contextmanager
def bench(**settings):
    config = Config.model_validate({"eink": SMALL | settings})
    with SimulatedPi(config) as pi, waveshare(config.eink, config.gpio, lambda _: None) as panel:
        yield Easel(pi.eink, panel, config.eink)
    assert not pi.eink.complaints


class Easel:
    def __init__(self, chip, panel, care):
        self.chip, self.size, self.clock = chip, panel.size, Clock()
        self._paper, self._noise = Refresher(panel, care, self.clock), random.Random(1)

    def show(self, picture=None):
        picture = picture or Image.frombytes("1", self.size, self._noise.randbytes(16_000))
        self._paper.want(picture)
        self._paper.refresh_if_due()
        return picture

    def wait(self, seconds):
        self.clock.skip(seconds)
        self._paper.refresh_if_due()


@pytest.mark.parametrize("panel", MODELS)
def test_every_pixel_is_right_through_partial_refreshes_and_a_sleep(panel):
    with bench(panel=panel) as easel:
        for pause in (0, 0, 9, 10, 0, 0, 0, 0):
            assert same(easel.show(), easel.chip.picture())
            easel.wait(pause)
            assert easel.chip.asleep == (pause == 10)
        assert easel.chip.refreshes == ["full", *["partial"] * 5, "full", "partial"]


@pytest.mark.parametrize(
    ("rotation", "size", "corner"),
    [(0, (250, 122), (0, 0)), (90, (122, 250), (249, 0)), (180, (250, 122), (249, 121)),
     (270, (122, 250), (0, 121))],
)  # fmt: skip
def test_rotation_is_clockwise(rotation, size, corner):
    with bench(rotation=rotation, pwr=None) as easel:
        assert easel.size == size
        picture = Image.new("1", size)
        picture.putpixel((0, 0), 1)
        easel.show(picture)
        assert easel.chip.picture().getbbox()[:2] == corner


def test_the_same_picture_is_left_alone_but_for_a_daily_full_refresh():
    with bench() as easel:
        picture = easel.show()
        easel.show(picture.copy())
        easel.wait(23.9 * 3600)
        assert easel.chip.refreshes == ["full"]
        easel.wait(0.1 * 3600)
        assert easel.chip.refreshes == ["full", "full"]
        assert same(easel.chip.picture(), picture)


def test_a_gap_between_refreshes_skips_to_the_latest_picture():
    with bench(partials=0, gap_seconds=180) as easel:
        first, _, last = easel.show(), easel.show(), easel.show()
        easel.wait(179)
        assert same(easel.chip.picture(), first)
        easel.wait(1)
        assert same(easel.chip.picture(), last)
        assert easel.chip.refreshes == ["full", "full"]


def test_busy_that_never_falls_names_its_pin_and_starts_no_refresh():
    with bench(busy_seconds=0.03) as easel:
        easel.chip.jammed = True
        with pytest.raises(NoAnswer, match=r"BUSY never fell: is GPIO24 connected\?"):
            easel.show()
        assert not easel.chip.commands


def test_a_panel_that_hears_nothing_names_the_data_wires(monkeypatch):
    monkeypatch.setattr("station.devices.waveshare.QUICKEST_REFRESH", 60)
    with bench() as easel:
        easel.chip.deaf = True
        with pytest.raises(NoAnswer, match=r"ignored a refresh: are DIN \(GPIO10\), CLK"):
            easel.show()


def showing(pi, view):
    return same(pi.eink.picture(), draw(view, (250, 122)))


@pytest.mark.parametrize(
    ("arrivals", "drawn"),
    [([0, 0.05, 0.7], 1), ([0, 0.3], 0), ([0.12 * n for n in range(50)], 5)],
    ids=["the odds follow a question", "two presses", "endless typing"],
)
def test_a_view_settles_for_a_moment_but_not_for_ever(monkeypatch, arrivals, drawn):
    clock = Clock()
    monkeypatch.setattr(eink, "time", SimpleNamespace(monotonic=clock))
    coming = [(clock() + at, View("medbay", presses=n)) for n, at in enumerate(arrivals)]
    seen = [View("before")]

    def next_view(timeout=1):
        if coming and coming[0][0] <= clock() + timeout:
            clock.now, view = coming.pop(0)
            seen.append(view)
        return seen[-1]

    assert eink._settled(SimpleNamespace(next_view=next_view), seen[0]).presses == drawn


def test_shutting_down_leaves_off_on_a_sleeping_panel(tmp_path):
    with rig(tmp_path, eink=SMALL) as (pi, station):
        until(lambda: pi.eink.refreshes)
        in_loop(
            station,
            lambda controller: controller.clerk.begin("beads.test", {"skill": 2}, referee=True),
        )
        press(station, "0")
        until(lambda: station.loop.view.chances and showing(pi, station.loop.view))
    last = station.loop.view
    assert last.off
    assert showing(pi, last)
    assert not showing(pi, replace(last, off=False))
    assert (pi.eink.refreshes[-1], pi.eink.asleep, pi.eink.powered) == ("full", True, False)
    assert not pi.eink.complaints


def test_a_slow_full_refresh_is_a_fault_until_it_ends(tmp_path, monkeypatch):
    def cold(pi):
        pi.pin(24).reads = lambda: (slow and pi.eink.refreshes != []) or pi.eink.busy_pin()

    slow = True
    monkeypatch.setattr(eink, "SLOW_SECONDS", 0.05)
    with rig(tmp_path, cold, eink=SMALL | {"busy_seconds": 60}) as (pi, station):
        assert "slow to refresh" in until(lambda: fault_of(station, "eink"))
        slow = False
        until(lambda: not station.loop.view.faults and showing(pi, station.loop.view))
    assert not pi.eink.complaints
