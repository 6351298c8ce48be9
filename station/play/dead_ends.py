"""Where a story cannot go on: circles, jobs that nothing opens, and names that lead nowhere.

It judges the story as it was written, and not how far a run has come.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from rules.effects import Fields, Sheets, kind_of, name_of
from rules.errors import BadInput, quoted
from rules.gauges import gauge_called, gauges_in, moves_in
from rules.story import ENDINGS, JOB
from rules.wording import shortened

OPENS, CLOSES = ([f"{ending}_{verb}" for ending in ENDINGS] for verb in ("opens", "closes"))
MOST_IN_CIRCLES = 50
"""Past this many, a job in a circle is only said to need one that nobody can do."""

Jobs = Mapping[str, Fields]


def dead_ends(sheets: Sheets, unmanned: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each job's id, with what is wrong. `unmanned` are those that nobody has the skill for."""
    jobs = {id: fields for id, fields in sheets.items() if kind_of(id) == JOB}
    gauges = {gauge.id: gauge.name for gauge in gauges_in(sheets)}
    openers: dict[str, set[str]] = {id: set() for id in jobs}
    for id in jobs:
        for opened in _named(jobs, id, *OPENS):
            openers[opened].add(id)
    circles, doable = _circles(jobs), _doable(jobs, openers, unmanned)
    for id, fields in jobs.items():
        needs = _named(jobs, id, "needs")
        if id in circles:
            first, *rest = (name_of(each, jobs) for each in circles[id])
            way = shortened(", which needs ".join(rest), 300)
            yield id, f"A circle: {first} needs {way}."
        elif stuck := [name_of(each, jobs) for each in needs if each not in doable]:
            yield id, f"It needs {' and '.join(stuck)}, which nobody can do."
        elif fields.get("starts_closed") and openers[id].isdisjoint(doable):
            able = " that anyone can do" if openers[id] else ""
            yield id, f"It starts closed, and no job{able} opens it."
        for need in needs if not openers[id] else ():
            if id in _named(jobs, need, "success_closes"):
                yield id, f"It needs {name_of(need, jobs)}, whose success closes it for good."
        yield from ((id, slip) for slip in _slips(fields, jobs, gauges))


def _slips(fields: Fields, jobs: Jobs, gauges: Mapping[str, str]) -> Iterator[str]:
    if fields.get("once") and fields.get("back_after"):
        yield "It can be done only once, so it never comes back."
    if any(id not in jobs for field in ("needs", *OPENS, *CLOSES) for id in _list(fields, field)):
        yield "It names a job that has been removed, which is passed over."
    for ending in ENDINGS:
        with suppress(BadInput):  # Only a game of the organiser's own can store such text.
            for move in moves_in(str(fields.get(f"{ending}_gauges", ""))):
                if not gauge_called(move.gauge, gauges):
                    yield f"There is no gauge {quoted(move.gauge)}."


def _doable(jobs: Jobs, openers: Mapping[str, set[str]], unmanned: Collection[str]) -> set[str]:
    """The jobs that some order of play, with the right luck, would bring to a success."""
    followers: dict[str, list[str]] = {id: _named(jobs, id, *OPENS) for id in jobs}
    for id in jobs:
        for need in _named(jobs, id, "needs"):
            followers[need].append(id)
    doable: set[str] = set()
    untried = list(jobs)
    while untried:
        id = untried.pop()
        is_open = not jobs[id].get("starts_closed") or not openers[id].isdisjoint(doable)
        is_ready = is_open and id not in unmanned and doable.issuperset(_named(jobs, id, "needs"))
        if is_ready and id not in doable:
            doable.add(id)
            untried += followers[id]
    return doable


def _circles(jobs: Jobs) -> dict[str, list[str]]:
    """For each job in a circle, the way round from it and back to it."""
    needs = {id: named for id in jobs if (named := _named(jobs, id, "needs"))}
    circles: dict[str, list[str]] = {}
    while len(circles) < MOST_IN_CIRCLES:
        try:
            TopologicalSorter(needs).prepare()
            break
        except CycleError as error:
            ring = error.args[1][:0:-1]
            for place, id in enumerate(ring[:MOST_IN_CIRCLES]):
                circles[id] = [*ring[place:], *ring[: place + 1]]
                del needs[id]
    return circles


def _named(jobs: Jobs, id: str, *fields: str) -> list[str]:
    return [each for field in fields for each in _list(jobs[id], field) if each in jobs]


def _list(fields: Fields, field: str) -> list[str]:
    value = fields.get(field)
    return list(map(str, value)) if isinstance(value, list) else []
