"""The README's moving picture: rendered dice tumble into a tray, and the station reads them.

The frames go to a real station as a webcam's would. Beside them is its TV page, as it answered.
"""

import time
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import Browser

from station.vision.pictures import as_frame, encode
from tools.pictures.studio import Studio, studio
from tools.vision.luck import Array, Luck, floats
from tools.vision.scenes import Stage
from tools.vision.styles import Style, any_style

TRAY_PIXELS, DIE_PIXELS = 720, 92
HEIGHT = 400
FRAME_MS = 50
TUMBLING_FRAMES, MOMENT_FRAMES = 16, 24
FORMULA, TARGET = "4d6dl1+2", 15
LANDINGS = {6: (215, 230), 1: (500, 195), 4: (270, 500), 5: (510, 440)}
"""Each die's face, and where it comes to rest."""
SEEK = """(ms) => document.getAnimations().forEach((each) => {
  each.pause();
  each.currentTime = ms;
})"""


def film(browser: Browser) -> list[tuple[Image.Image, int]]:
    """Each frame, and how many milliseconds it lasts."""
    trays = [_tray(step / TUMBLING_FRAMES) for step in range(TUMBLING_FRAMES + 1)]
    with studio(browser) as table:
        table.page.emulate_media(reduced_motion="no-preference")
        table.page.context.clear_cookies()
        table.page.clock.install()
        table.play("dice.roll", formula=FORMULA, target=TARGET, who="zoe")
        table.open("/tv", (HEIGHT * 14 // 10, HEIGHT))
        table.page.locator(".totals").wait_for()
        asking = table.shot()
        table.page.clock.pause_at(time.time() + 1)  # The TV's moment must outlast its filming.
        _show_to_camera(table, trays)
        read = table.web.get("/api/tray/reading.jpg").raise_for_status().content
        table.page.locator(".headline").wait_for()
        moment = []
        for step in range(MOMENT_FRAMES):
            table.page.evaluate(SEEK, step * FRAME_MS * 1.5)
            moment.append(table.shot(0))
        table.page.evaluate(SEEK, 5000)
        outcome = table.shot(0)
    empty, *tumbling, at_rest = trays
    return [
        (_frame(empty, asking), 1300),
        *((_frame(tray, asking), FRAME_MS) for tray in tumbling),
        (_frame(at_rest, asking), 400),
        *((_frame(read, tv), FRAME_MS) for tv in moment),
        (_frame(read, outcome), 3000),
    ]


def _show_to_camera(table: Studio, trays: list[bytes]) -> None:
    for tray in [trays[0]] * 10 + trays + [trays[-1]] * 40:
        table.web.post("/api/tray/frame", content=tray).raise_for_status()
        time.sleep(FRAME_MS / 1000)
        if working := table.station.loop.view.roll.result and table.station.loop.view.roll.working:
            assert sorted(die.face for die in working.terms[0]) == sorted(LANDINGS), "misread"
            return
    raise SystemExit("The station did not read the throw.")


def _frame(tray: bytes, tv: Image.Image) -> Image.Image:
    frame = Image.new("RGB", (HEIGHT + tv.width, HEIGHT))
    frame.paste(Image.open(BytesIO(tray)).resize((HEIGHT, HEIGHT), Image.Resampling.LANCZOS))
    frame.paste(tv, (HEIGHT, 0))
    return frame


def _tray(progress: float) -> bytes:
    """The tray as a JPEG: empty at 0, and with the dice at rest at 1."""
    stage = Stage(Luck("light 3"), _felt())
    stage.stretch = 1
    to_go = (1 - progress) ** 2
    for face, (x, y) in LANDINGS.items():
        place = floats(x - 640 * to_go, y + (620 - y) * to_go)
        lean = (floats(x, y) / TRAY_PIXELS - 0.5) * 0.45 + floats(9 + face, -face) * to_go
        stage.put_die(_ivory(), face - 1, place, DIE_PIXELS, face + 5 * to_go, lean)
    stage.luck = Luck("shadows")
    return encode(as_frame((255 * stage.scene(DIE_PIXELS).clip(0, 1)).astype(np.uint8)))


def _felt() -> Array:
    across = np.linspace(-1, 1, TRAY_PIXELS, dtype=np.float32) ** 2
    lamp: Array = 1 - 0.22 * (across[:, None] + across)
    return lamp[..., None] * floats(0.33, 0.42, 0.11)


def _ivory() -> Style:
    plain = replace(any_style(Luck("dice"), "pips"), veins=0, clarity=0, panel=0, gloss=0.3)
    inks = np.tile(floats(0.1, 0.07, 0.08), (6, 1))
    return replace(plain, body=floats(0.88, 0.94, 0.97), inks=inks, ball=1.56)
