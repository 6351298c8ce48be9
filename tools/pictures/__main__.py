"""Take the manual's pictures again: `python -m tools.pictures [NAME ...]`.

It needs Chromium, and Mosquitto for `event`.
"""

import shutil
import sys
from typing import Any

from PIL import Image
from playwright.sync_api import sync_playwright

from simulation.network import ROOT
from tools.pictures import displays, pages, throw

FOLDER = ROOT / "docs/pictures"
DISPLAYS = {
    "larp-keys": displays.larp_keys,
    "not-sure": displays.not_sure,
    "ships-track": displays.ships_track,
    "table-presses": displays.table_presses,
}
PAGES = {
    "afterwards": pages.afterwards,
    "booth": pages.booth,
    "camera": pages.camera,
    "console": pages.console,
    "event": pages.event,
    "play": pages.play_page,
    "overlay": pages.overlay,
    "printed": pages.printed,
    "roster": pages.roster,
    "themes": pages.themes,
}
FILM = "throw"
NAMES = [*DISPLAYS, *PAGES, FILM]


def save(name: str, first: Image.Image, *others: Image.Image, **options: Any) -> None:
    path = FOLDER / f"{name}.webp"
    first.save(path, save_all=bool(others), append_images=others, method=6, **options)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1000} KB")


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        raise SystemExit(f"No picture is called {min(unknown)}. There are: {', '.join(NAMES)}.")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        for name in names or NAMES:
            if name == FILM:
                frames, lengths = zip(*throw.film(browser), strict=True)
                save(name, *frames, duration=lengths, quality=85)
            elif name in DISPLAYS:
                save(name, DISPLAYS[name](), lossless=True)
            else:
                save(name, PAGES[name](browser).convert("RGB"), quality=88)


if __name__ == "__main__":
    main(sys.argv[1:])
