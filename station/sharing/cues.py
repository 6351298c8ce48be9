"""What the room's lights and doors are told. Like a display, a cue knows only what is public."""

from math import ceil
from typing import Any

from station.view.model import View
from station.view.result_feed import Announcement

VERSION = 1


def state_cue(view: View) -> dict[str, Any]:
    question = view.roll.question
    jobs = [owed for owed in view.owed if owed.seconds]
    return {
        "version": VERSION,
        "station": view.station,
        "state": "paused" if view.paused else "rolling" if question else "ready",
        "title": view.roll.title if question else None,
        "jobs": [
            {"name": job.label, "minutes_left": ceil(job.left / 60), "paused": job.paused}
            for job in jobs
        ],
        "faults": [fault.part for fault in view.faults],
    }


def result_cue(news: Announcement) -> tuple[str, dict[str, Any]]:
    """The last level of the topic, and the message."""
    result = news.roll.result
    assert result
    return "correction" if news.replaces else "outcome", {
        "version": VERSION,
        "id": result.id,
        "station": news.station,
        "title": news.roll.title,
        "job": news.job,
        "headline": result.headline,
        "tone": result.tone,
        "outcome": result.facts,
        "lines": news.roll.lines,
        **({"replaces": news.replaces} if news.replaces else {}),
    }
