"""Jobs that tell a story: what each needs first, and what its success or failure sets off.

All of it is fields on the job's sheet, and effects in the job's own result. So it is shared,
corrected and undone as that result is. A game takes part by declaring `FIELDS` on its jobs, asking
`why_not` before one is played, and calling `conclude` after.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.arguments import Argument, Flag, Named, Text, Who, Whole
from rules.effects import WAIT, Effect, kind_of, slug
from rules.gauges import GAUGE, GaugeMoves, gauge_called, moves_in, moving
from rules.phrases import _, all_of
from rules.sheet import Sheet
from rules.table import Table

JOB = "job"
CARD = "card"
"""An item card. Like a gauge, it is a kind of sheet that a file of jobs may hold."""
OPEN, CLOSED = "open", "closed"
ENDINGS = "success", "failure"
TALLIES = {"success": "times_done", "failure": "times_failed"}


def _after(ending: str) -> Mapping[str, Argument]:
    on = f"On {ending},"
    return {
        f"{ending}_text": Text(f"{on} say"),
        f"{ending}_opens": Who(f"{on} open", kind=JOB, many=True),
        f"{ending}_closes": Who(f"{on} close", kind=JOB, many=True),
        f"{ending}_gauges": GaugeMoves(f"{on} move gauges"),
        f"{ending}_fires": Text(f"{on} fire outputs"),
    }


FIELDS: Mapping[str, Argument] = {
    "description": Text("Description"),
    "needs": Who("Needs", kind=JOB, many=True),
    "starts_closed": Flag("Starts closed"),
    "once": Flag("Only once"),
    "back_after": Whole("Comes back after (minutes)", 0, 1440),
    **_after("success"),
    **_after("failure"),
    "state": Named("Now", (OPEN, CLOSED), unset="as it starts", progress=True),
    "times_done": Whole("Times done", 0, 1_000_000, progress=True),
    "times_failed": Whole("Times failed", 0, 1_000_000, progress=True),
}


def why_not(table: Table[Any], job: Sheet) -> str | None:
    """Why the story does not allow this job now."""
    if is_closed(job):
        done = job.flag("once") and is_done(job)
        return _("{job} is done", job=job.name) if done else _("{job} is closed", job=job.name)
    if waits_of(table, job):
        return _("{job} is done for now, and will come back", job=job.name)
    if undone := [each.name for each in _named(table, job, "needs") if not is_done(each)]:
        return _("{job} needs {others} first", job=job.name, others=all_of(*undone))
    return None


def is_closed(job: Sheet) -> bool:
    return job.text("state", CLOSED if job.flag("starts_closed") else OPEN) == CLOSED


def is_done(job: Sheet) -> bool:
    return job.number("times_done", 0) > 0


def waits_of(table: Table[Any], job: Sheet) -> list[Sheet]:
    return [wait for wait in table.sheets(WAIT) if wait.text("about", "") == job.id]


def conclude(table: Table[Any], job: Sheet, *, success: bool) -> None:
    """Say and do all that follows from how a job has ended."""
    ending = "success" if success else "failure"
    if success and job.flag("once"):
        # With a limit, two cut-off stations that both do it count once, and are flagged.
        job.add("times_done", 1, high=job.number("times_done", 0) + 1)
        shut(job)
    else:
        job.add(TALLIES[ending], 1)
        if success and (minutes := job.number("back_after", 0)):
            table.wait(job, f"{job.name} comes back", seconds=60 * minutes)
    _move_gauges(table, job.text(f"{ending}_gauges", ""))
    for other in _named(table, job, f"{ending}_closes"):
        shut(other)
    for other in _named(table, job, f"{ending}_opens"):
        was_offered = not why_not(table, other)
        reopen(table, other)
        if not was_offered and not why_not(table, other):
            table.say(_("Now open: {job}", job=other.name))
    for output in outputs_in(job.text(f"{ending}_fires", "")):
        table.fire(output)
    if words := job.text(f"{ending}_text", ""):
        table.say(words)  # Last, since a small screen keeps the latest lines.


def shut(job: Sheet) -> None:
    job.set("state", CLOSED, even_if_same=True)


def reopen(table: Table[Any], job: Sheet) -> None:
    """Also for a job that was done once, or is waiting to come back."""
    job.set("state", OPEN, even_if_same=True)
    for wait in waits_of(table, job):
        wait.remove()


def outputs_in(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;\n]", text) if slug(name)]


def adds_up(effect: Effect) -> bool:
    """Whether stations may make this change at the same time, with nothing to settle after."""
    is_tally = kind_of(effect.sheet) == JOB and effect.field in TALLIES.values()
    is_move = kind_of(effect.sheet) == GAUGE
    return effect.verb == "add" and (is_move or (is_tally and effect.high is None))


def _named(table: Table[Any], job: Sheet, field: str) -> Iterator[Sheet]:
    """A job that has been removed holds nothing up."""
    return filter(None, map(table.find, job.words(field)))


def _move_gauges(table: Table[Any], text: str) -> None:
    names = {gauge.id: gauge.name for gauge in table.sheets(GAUGE)} if text else {}
    said = []
    for move in moves_in(text):
        if id := gauge_called(move.gauge, names):
            gauge = table.sheet(id)
            effect = moving(id, gauge.fields, move.amount)
            gauge.add(effect.field, effect.value, low=effect.low, high=effect.high)
            said.append(f"{gauge.name} {move.amount:+}")
    if said:
        table.say(", ".join(said))
