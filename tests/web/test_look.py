"""Themes, the event's name and logo, and whether everyone can use every page."""

import re
from io import BytesIO
from itertools import cycle, product
from typing import get_args

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageColor
from playwright.sync_api import expect

from station.app.look import Theme
from station.web.pages import PAGES, STATIC
from tests.bench import station_in
from tests.conftest import serving

THEMES = get_args(Theme)
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}
INKS = ("text", "muted", "accent", "success", "failure", "alarm", "secret")
GROUNDS = ("ground", "card", "raised", "felt")


def values_of(theme):
    return dict(re.findall(r"--([\w-]+):\s*([^;]+);", (STATIC / f"themes/{theme}.css").read_text()))


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        levels = (level / 255 for level in ImageColor.getrgb(colour))
        linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
        return sum(weight * v for weight, v in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_sets_every_value_with_good_contrast(theme):
    """axe cannot judge text on a gradient, which the felt and the page's ground are."""
    values = values_of(theme)
    assert values.keys() == values_of("dark").keys()
    for ink, ground in [*product(INKS, GROUNDS), ("on-accent", "accent"), ("on-die", "die")]:
        assert contrast(values[ink], values[ground]) >= 4.5, (ink, ground)
    assert contrast(values["edge"], values["card"]) >= 3


def png(size):
    encoded = BytesIO()
    Image.new("RGB", size, "teal").save(encoded, "PNG")
    return encoded.getvalue()


def test_the_chosen_look_outlasts_a_restart_until_it_is_reset(tmp_path):
    configured = {"theme": "light", "event": "Thaw"}
    with station_in(tmp_path, look=configured) as station, serving(station) as web:
        web.post("/api/look", json={"theme": "terminal"}).raise_for_status()
        web.post("/api/look/logo", content=png((2000, 500))).raise_for_status()
        assert "must be a PNG" in web.post("/api/look/logo", content=b"<svg/>").json()["error"]
        assert web.post("/api/look", json={"theme": "plaid"}).status_code == 422
    with station_in(tmp_path, look=configured) as station, serving(station) as web:
        look = web.get("/api/look").json()
        assert (look["theme"], look["event"]) == ("terminal", "Thaw")
        assert web.get("/look/theme.css").text.startswith("/* Terminal")
        assert Image.open(BytesIO(web.get(look["logo"]).content)).size == (640, 160)
        assert web.post("/api/look/reset").json()["theme"] == "light"


def test_an_open_tv_and_overlay_take_the_look_that_is_chosen(page, referee):
    referee.post("/api/favourites/roll", json={"formula": "d20"})
    page.clock.install()
    screens = [page.context.new_page() for _ in range(2)]
    for screen, path in zip(screens, ("/tv", "/overlay"), strict=True):
        screen.goto(path)
    referee.post("/api/settings/welcome")
    page.goto("/settings")
    page.get_by_role("button", name="Terminal").click()
    page.get_by_label("The event's title").fill("<b>Cold Harbour")
    page.keyboard.press("Enter")
    expect(page.locator(".top")).to_contain_text("<b>Cold Harbour")
    page.clock.fast_forward(6000)
    for screen in screens:
        expect(screen.locator("body")).to_contain_text("<b>Cold Harbour")
        expect(screen.locator("body")).to_have_css("color", "rgb(196, 255, 214)")


def addresses(referee):
    link = referee.get("/api/console/link", params={"id": "character/zoe-marquez"}).json()["url"]
    own = {"/player": f"/player#{link.partition('#')[2]}", "/print": "/print#odds"}
    return [own.get(path, path) for path in (*PAGES, "/camera")]


def faults_of(page, referee, address, theme, size):
    referee.post("/api/look", json={"theme": theme})
    page.set_viewport_size(size)
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_function("() => document.querySelector('main').innerText.trim()")
    page.evaluate("document.fonts.ready")
    faults = [
        (address, theme, fault["id"], node["target"])
        for fault in Axe().run(page).response["violations"]
        for node in fault["nodes"]
    ]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append((address, theme, "wider than the screen"))
    return faults


@pytest.mark.parametrize("every_way", [False, pytest.param(True, marks=pytest.mark.soak)])
def test_axe_finds_no_fault_on_any_page(page, referee, every_way):
    """The short form gives each page one theme and one size, in turn."""
    page.emulate_media(reduced_motion="reduce")
    for formula in ("2d20kh1+3", "2d6"):
        begin = {"formula": formula, "target": 9, "who": "zoe"}
        asked = referee.post("/api/favourites/roll", json=begin).json()["question"]
        if formula != "2d6":
            referee.post("/api/answer", json={"question": asked["id"], "text": "17 4"})
    pages, sizes = addresses(referee), (PHONE, LAPTOP)
    ways = product(pages, THEMES, sizes) if every_way else zip(pages, cycle(THEMES), cycle(sizes))
    faults = [fault for way in ways for fault in faults_of(page, referee, *way)]
    assert not faults, "\n".join(map(str, faults))
