"""What the Pico's ring shows for a view. Each meaning has its own shape, not only its colour."""

from typing import NamedTuple

from station.play.owed import Owed
from station.view.model import View

WHITE, GREEN, RED, AMBER, BLUE, DIM_BLUE = (
    0xFFFFFF,
    0x00FF20,
    0xFF0000,
    0xFF6000,
    0x0040FF,
    0x001040,
)


class Look(NamedTuple):
    pattern: str
    colour: int = 0
    thousandths: int = 0


LAMP = Look("solid", WHITE, 1000)
"""The camera's light. An amount on a solid look tells the board not to flash at a press."""
TESTING = Look("blink", WHITE)
OUTCOMES = {
    "success": Look("solid", GREEN),
    "failure": Look("dashes", RED),
    "alarm": Look("blink", RED),
    "neutral": Look("arc", WHITE, 500),
}


def look_of(view: View) -> Look:
    if view.off:
        return Look("off")
    if view.paused:
        return Look("pulse", AMBER)
    if question := view.story.question:
        reading = question.ask.kind in ("dice", "beads")
        return Look("solid", WHITE) if reading else Look("pulse", BLUE)
    if view.page.kind == "result" and view.story.result:
        return OUTCOMES[view.story.result.tone]
    jobs = (owed for owed in view.owed if owed.seconds)
    if job := view.page.countdown or min(
        jobs, key=lambda job: (job.paused, job.left), default=None
    ):
        return _progress(job)
    return Look("dot", DIM_BLUE)


def _progress(job: Owed) -> Look:
    if not job.left:
        return Look("pulse", GREEN)
    return Look("arc", AMBER if job.paused else BLUE, 1000 - 1000 * job.left // job.seconds)
