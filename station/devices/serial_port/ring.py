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


class RingLook(NamedTuple):
    pattern: str
    colour: int = 0
    thousandths: int = 0


LAMP = RingLook("solid", WHITE, 1000)
"""The camera's light. An amount on a solid look tells the board not to flash at a press."""
TESTING = RingLook("blink", WHITE)
OUTCOMES = {
    "success": RingLook("solid", GREEN),
    "failure": RingLook("dashes", RED),
    "alarm": RingLook("blink", RED),
    "neutral": RingLook("arc", WHITE, 500),
}


def look_of(view: View) -> RingLook:
    if view.off:
        return RingLook("off")
    if view.paused:
        return RingLook("pulse", AMBER)
    if question := view.roll.question:
        reading = question.ask.shape.is_chance
        return RingLook("solid", WHITE) if reading else RingLook("pulse", BLUE)
    if view.page.kind == "result" and view.roll.result:
        return OUTCOMES[view.roll.result.tone]
    jobs = (owed for owed in view.owed if owed.seconds)
    if job := view.page.countdown or min(
        jobs, key=lambda job: (job.paused, job.left), default=None
    ):
        return _progress(job)
    return RingLook("dot", DIM_BLUE)


def _progress(job: Owed) -> RingLook:
    if not job.left:
        return RingLook("pulse", GREEN)
    return RingLook("arc", AMBER if job.paused else BLUE, 1000 - 1000 * job.left // job.seconds)
