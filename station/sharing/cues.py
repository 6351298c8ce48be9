"""What the room's lights and doors are told. Like a display, a cue knows only what is public."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from rules.effects import slug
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


def gauges_cue(view: View) -> dict[str, Any]:
    levels = {slug(g.name): {"name": g.name, "level": g.level, "full": g.full} for g in view.gauges}
    return {"version": VERSION, "station": view.station, "gauges": levels}


def result_cues(news: Announcement) -> Iterator[tuple[str, dict[str, Any]]]:
    """The last levels of each topic, and its message."""
    result = news.roll.result
    assert result
    about = {"version": VERSION, "id": result.id, "station": news.station}
    for output in filter(slug, news.fired):
        yield f"output/{slug(output)}", {**about, "job": news.job, "output": output}
    yield (
        "correction" if news.replaces else "outcome",
        {
            **about,
            "title": news.roll.title,
            "job": news.job,
            "headline": result.headline,
            "tone": result.tone,
            "outcome": result.facts,
            "lines": news.roll.lines,
            **({"replaces": news.replaces} if news.replaces else {}),
        },
    )
