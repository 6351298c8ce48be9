"""The screen for an LED matrix: a sign and a word or number, readable across a dark room.

A dot steps along the bottom row at every input, so that even a press that changes nothing is seen.
"""

from luma.core.legacy import text as write
from luma.core.legacy.font import LCD_FONT, TINY_FONT, proportional
from PIL import Image, ImageDraw

from rules.asks import ChanceAsk, DiceAsk
from station.play.owed import clock_face
from station.view.model import View

SIGN_WIDTH = 8
SIGNS = {
    "success": "....... ......# .....## #...##. ##.##.. .###... ..#....",
    "failure": "##...## ###.### .#####. ..###.. .#####. ###.### ##...##",
    "alarm": "..###.. ..###.. ..###.. ..###.. ....... ..###.. ..###..",
    "neutral": "....... ..###.. .#####. .#####. .#####. ..###.. .......",
    "dice": "####### #.##### ####### ###.### ####### #####.# #######",
    "beads": "..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..",
    "choice": ".####.. ##..##. ....##. ...##.. ..##... ....... ..##...",
    "keys": "#.#.#.. ....... #.#.#.. ....... #.#.#.. ....... #.#.#..",
    "paused": ".##.##. .##.##. .##.##. .##.##. .##.##. .##.##. .##.##.",
    "refused": "..###.. .#...#. #...#.# #..#..# #.#...# .#...#. ..###..",
    "timer": "####### .#...#. ..#.#.. ...#... ..###.. .#####. #######",
}
WORDS = {"success": "PASS", "failure": "FAIL", "alarm": "LOOK", "neutral": "DONE"}


def draw(view: View, size: tuple[int, int]) -> Image.Image:
    image = Image.new("1", size, 0)
    if view.off:
        return image
    pen = ImageDraw.Draw(image)
    sign, words = _message(view)
    for y, row in enumerate(SIGNS[sign].split()):
        pen.point([(x, y) for x, dot in enumerate(row) if dot == "#"], 1)
    _write(pen, words.encode("ascii", "replace").decode(), image.width - SIGN_WIDTH)
    pen.point((view.presses % image.width, image.height - 1), 1)
    return image


def _message(view: View) -> tuple[str, str]:
    page, roll = view.page, view.roll
    typed = [slot.value.replace("•", "*") for slot in page.slots if slot.value]
    keyed = "".join(value[0] if value.isalpha() else value for value in typed)
    marked = "".join(row.key for row in page.rows if row.current)
    if view.paused:
        return "paused", "STOP"
    if view.notice:
        return "refused", "NO"
    if page.kind == "result" and roll.result:
        return roll.result.tone, WORDS[roll.result.tone]
    if view.booth and view.booth.showing == "attract":
        return "dice", "PLAY"
    if page.spots:
        return "choice", keyed or "LOOK"
    if page.kind == "question" and roll.question:
        ask = roll.question.ask
        if isinstance(ask, ChanceAsk):
            counts = "+".join(str(group.count) for group in ask.groups if group.count)
            sides = f"d{ask.sides}" if isinstance(ask, DiceAsk) and ask.sides not in (0, 6) else ""
            return ask.kind, f"={keyed}" if keyed else counts + sides
        return "choice", keyed or marked or "PICK"
    if job := page.countdown or (not keyed and next((o for o in view.owed if o.left), None)):
        return "paused" if job.paused else "timer", clock_face(job.left) if job.left else "GO"
    return "keys", keyed or marked or "PICK"


def _write(pen: ImageDraw.ImageDraw, words: str, room: int) -> None:
    """In the larger font if it fits, and otherwise as much of the end as fits in the small one."""
    large, small = proportional(LCD_FONT), proportional(TINY_FONT)
    for font, shown in [(large, words), *((small, words[n:]) for n in range(len(words)))]:
        width = sum(len(font[ord(letter)]) for letter in shown) - 1
        if width <= room:
            write(pen, (SIGN_WIDTH + (room - width + 1) // 2, 0), shown, 1, font)
            return
