"""Every QR code, decoded from the pixels that are shown."""

from io import BytesIO
from typing import get_args

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from station.app.look import Theme
from station.app.wifi import Hotspot
from station.keypad.pages import MessagePage
from station.screens import paper
from station.view.model import Page, RollView, View
from tests.bench import until
from tests.devices.rig import rig

HOTSPOT = Hotspot("dicestation-medbay", "abcdefghjkmn")
JOIN = Page("menu", "Join this Wi-Fi", "* Back", (HOTSPOT.name, HOTSPOT.password), qr=HOTSPOT.qr)
PHONE = {"width": 375, "height": 720}


def scanned(picture, margin):
    """Its text. It must be black on white, with `margin` modules of white all round."""
    grey = np.array(picture.convert("L"))
    text, corners, modules = cv2.QRCodeDetectorAruco().detectAndDecode(grey)
    assert text
    (left, top), (right, bottom) = corners[0].min(0).astype(int), corners[0].max(0).astype(int)
    module = (right - left) / len(modules)
    near, far = round(module / 2), round(module * (margin - 0.5))
    around = grey[top - far : bottom + far, left - far : right + far].copy()
    assert around.min() < 20
    around[far - near : near - far, far - near : near - far] = 255
    assert around.min() > 235
    return text


def enlarged(screen):
    return screen.resize((screen.width * 6, screen.height * 6), Image.Resampling.NEAREST)


def on_page(page, image, margin=4):
    """What a phone would see of the window: the code, and an inch of the page around it."""
    image.scroll_into_view_if_needed()
    image.evaluate("image => image.decode()")
    box = image.bounding_box()
    clip = {side: box[side] + (-48 if side in "xy" else 96) for side in box}
    return scanned(Image.open(BytesIO(page.screenshot(clip=clip))), margin)


def show_hotspot(station):
    station.loop.post(lambda c: c.panel.open(MessagePage(JOIN, c.panel.go_home))).result()


@pytest.mark.parametrize("size", [(400, 300), (250, 122), (128, 64), (122, 250), (64, 128)])
@pytest.mark.parametrize("draw", [paper.draw, paper.draw_in_light])
def test_the_hotspots_code_at_each_size_of_screen(size, draw):
    assert scanned(enlarged(draw(View("medbay", RollView(), JOIN), size)), 2) == HOTSPOT.qr


def test_the_hotspots_code_from_the_bytes_that_reach_the_displays(tmp_path):
    with rig(tmp_path, eink={"panel": "2.13"}, oled={}) as (pi, station):
        show_hotspot(station)
        for display in (pi.eink, pi.oled):
            picture = until(lambda display=display: with_a_code(display.picture()))
            assert scanned(picture, 2) == HOTSPOT.qr


def with_a_code(screen):
    picture = enlarged(screen)
    return cv2.QRCodeDetectorAruco().detect(np.array(picture.convert("L")))[0] and picture


def test_the_hotspots_code_on_the_tv(page, station):
    show_hotspot(station)
    page.goto("/tv")
    assert on_page(page, page.locator("#stage img"), margin=2) == HOTSPOT.qr


def test_each_link_for_phones_and_one_in_every_theme(page, referee, wifi):
    home = referee.post("/api/network", json={"open": True}).json()["link"]["url"]
    page.set_viewport_size(PHONE)
    page.goto("/console#more")
    code = page.locator("#phones .qr")
    for theme in get_args(Theme):
        page.add_style_tag(url=f"/static/themes/{theme}.css")
        assert on_page(page, code) == home

    page.get_by_role("button", name="Use a phone as the camera").click()
    expect(page.locator("#phones")).to_contain_text("Scan this")
    assert on_page(page, code) == referee.get("/api/network").json()["camera_link"]["url"]

    otto = {"id": "character/otto-lind"}
    page.goto(f"/console#sheets/{otto['id']}")
    page.get_by_role("button", name="Player's link").click()
    link = referee.get("/api/console/link", params=otto).json()["url"]
    assert on_page(page, page.locator("dialog .qr")) == link
