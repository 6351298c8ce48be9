"""The screen for an LED matrix: a sign and a word or number, readable across a dark room.

A dot steps along the bottom row at every input, so that even a press that changes nothing is seen.
What does not fit, such as a formula's dice, is shown as several pictures in turn.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from PIL import Image, ImageDraw

from rules.asks import ChanceAsk, DiceAsk
from rules.phrases import _
from rules.table import WINNER
from rules.working import Working
from station.play.owed import clock_face
from station.screens.led_letters import large, small
from station.view.model import Result, View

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
    "d4": "...#... ...#... ..#.#.. ..#.#.. .#...#. .#...#. #######",
    "d8": "...#... ..#.#.. .#...#. #.....# .#...#. ..#.#.. ...#...",
    "d10": "...#... ..#.#.. ..#.#.. .#...#. #.....# .##.##. ...#...",
    "d12": "...#... .##.##. #.....# #.....# .#...#. .#...#. ..###..",
    "d20": "..###.. ##...## #..#..# #.###.# #.....# ##...## ..###..",
    "dF": "####### #.....# #..#..# #.###.# #..#..# #.....# #######",
    "round": "..###.. .#...#. #.....# #..#..# #.....# .#...#. ..###..",
}
WORDS = {"success": _("PASS"), "failure": _("FAIL"), "alarm": _("LOOK"), "neutral": _("DONE")}
MOST_DICE = 12
"""Going through more would hide the total for too long."""


class Message(NamedTuple):
    sign: str
    words: str
    struck: bool = False


def draw(view: View, size: tuple[int, int], beat: int = 0) -> Image.Image:
    """`beat` counts up while the view stays the same, and picks which of its pictures to show."""
    image = Image.new("1", size, 0)
    if view.off:
        return image
    pen, shown = ImageDraw.Draw(image), messages(view)
    sign, words, struck = shown[beat % len(shown)]
    if struck:
        pen.line((SIGN_WIDTH + 1, 3, image.width - 2, 3), 1)
    for y, row in enumerate(SIGNS[sign].split()):
        pen.point([(x, y) for x, dot in enumerate(row) if dot == "#"], 1)
    _write(pen, words, image.width - SIGN_WIDTH)
    pen.point((view.presses % image.width, image.height - 1), 1)
    return image


def messages(view: View) -> list[Message]:
    return view.language.translated(_messages(view.language.translated(view)))


def _messages(view: View) -> list[Message]:
    page, roll = view.page, view.roll
    if view.paused:
        return [Message("paused", _("STOP"))]
    if view.notice:
        return [Message("refused", _("NO"))]
    if page.kind == "result" and roll.result:
        return _result(roll.result, roll.working)
    if page.kind == "question" and roll.question and not page.spots:
        if isinstance(ask := roll.question.ask, ChanceAsk):
            return _throw(view, ask)
        return [Message("choice", _keyed(view) or _marked(view) or _("PICK"))]
    return [Message(*_waiting(view))]


def _result(result: Result, working: Working | None) -> list[Message]:
    # Neither PASS nor FAIL would be true of a contest.
    tone = "neutral" if (result.facts or {}).get(WINNER) else result.tone
    if not working or working.total is None:
        return [Message(tone, WORDS[tone])]
    total = Message(tone, f"={working.total}")
    dice = [
        Message(_sign_of(die.die), str(replace(die, dropped=False)), die.dropped)
        for term in working.terms
        for die in term
    ]
    return [total, total, *dice] if len(dice) <= MOST_DICE else [total]


def _throw(view: View, ask: ChanceAsk) -> list[Message]:
    """What to throw and, for a formula with a target, the chance to reach it."""
    groups = [group for group in ask.groups if group.count]
    if not isinstance(ask, DiceAsk) or (ask.sides == 6 and not view.roll.working):
        asked = [Message(ask.kind, "+".join(str(group.count) for group in groups))]
    else:
        kinds = [(group.count, ask.die_of(group).name) for group in groups]
        asked = [Message(_sign_of(kind), f"{count}{kind}") for count, kind in kinds]
    if keyed := _keyed(view):
        sign = "dice" if asked[1:] else asked[0].sign
        return [Message(sign, keyed if "," in keyed else f"={keyed}")]
    if not view.roll.working or view.roll.working.target is None:
        return asked
    percentages = re.findall(r"\S+%", " ".join(chance.text for chance in view.chances))
    return [*asked, *(Message("choice", each) for each in percentages[:1])]


def _sign_of(kind: str) -> str:
    return "dice" if kind == "d6" else kind if kind in SIGNS else "round"


def _keyed(view: View) -> str:
    """Boxes are kept apart, so that a 1 and a 1 cannot be read as eleven."""
    typed = [slot.value.replace("•", "*") for slot in view.page.slots if slot.value]
    return ",".join(value[0] if value.isalpha() else value for value in typed)


def _marked(view: View) -> str:
    return "".join(row.key for row in view.page.rows if row.current)


def _waiting(view: View) -> tuple[str, str]:
    page, keyed = view.page, _keyed(view)
    if view.booth and view.booth.showing == "attract":
        return "dice", _("PLAY")
    if page.spots:
        return "choice", keyed or _("LOOK")
    if job := page.countdown or (not keyed and next((o for o in view.owed if o.left), None)):
        return "paused" if job.paused else "timer", clock_face(job.left) if job.left else _("GO")
    return "keys", keyed or _marked(view) or _("PICK")


def _write(pen: ImageDraw.ImageDraw, words: str, room: int) -> None:
    """In the larger font if it fits, and otherwise as much of the end as fits in the small one."""
    for columns in large(words), *(small(words[n:]) for n in range(len(words))):
        if columns and (width := len(columns) - 1) <= room:
            for x, column in enumerate(columns, start=SIGN_WIDTH + (room - width + 1) // 2):
                pen.point([(x, y) for y in range(8) if column >> y & 1], 1)
            return
