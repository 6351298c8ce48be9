"""The day's totals, read from the journal, so that they survive a pulled plug and follow an undo.

Only each play's first throw is plotted, and a walk-off's counts too. Later throws hang on what
the visitor chose, and people walk away from bad luck more than from good: neither has exact odds.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any

from rules.errors import BadInput
from rules.play import Play
from rules.questions import Question
from station.booth.scenes import Scenes
from station.booth.settings import first_throw
from station.play.clerk import Clerk
from station.store.records import Abandoned, Ended, Played, Record
from station.view.booth import Bar, Plot, Totals

NOTE = "booth/day/1"
WALKED_OFF = "The visitor walked off."
RECORDS_AT_ONCE = 500
"""A long journal is read a little at each tick, so that the buttons never wait for it."""


class Day:
    """A Pi does not know the date, so a day lasts until staff, or a new run, start another."""

    def __init__(self, clerk: Clerk, scenes: Scenes) -> None:
        self._clerk, self._scenes = clerk, scenes
        self._start: int = clerk.journal.note(NOTE) or 0
        self._summed: tuple[tuple[Play, ...], Totals] | None = None
        self._forget()

    def start_anew(self) -> None:
        start = self._clerk.journal.last_position()
        self._clerk.journal.commit(notes={NOTE: start})
        self._start = start
        self._forget()

    def totals(self) -> Totals:
        if self._library is not self._clerk.library:
            self._forget()
        self._catch_up()
        plays = tuple(staged.play for staged in self._scenes.all())
        if self._summed is None or self._summed[0] != plays:
            ends = self._ends
            totals = Totals(ends.total(), ends["finished"], ends["walked off"], self._plots())
            self._summed = plays, totals
        return self._summed[1]

    def _forget(self) -> None:
        journal = self._clerk.journal
        self._library, self._position = self._clerk.library, self._start
        self._run, self._undone = journal.current_run(), journal.undone()
        self._known_until = journal.last_position()
        self._ends: Counter[str] = Counter()
        self._seen: dict[str, Counter[int]] = defaultdict(Counter)
        self._throws: dict[str, Counter[str]] = defaultdict(Counter)
        """By scene, how often each of `_questions` was answered. Counts can change at midday."""
        self._questions: dict[str, Question[Any]] = {}
        self._summed = None

    def _catch_up(self) -> None:
        journal = self._clerk.journal
        if (last := journal.last_position()) == self._position:
            return
        if journal.has_undo_or_new_run_after(self._known_until):
            self._forget()
        until = min(last, self._position + RECORDS_AT_ONCE)
        for record in journal.arrived_plays(self._position, until, self._run):
            if record.station == journal.station and record.id not in self._undone:
                self._count(record)
        self._position, self._known_until, self._summed = until, last, None

    def _count(self, record: Record[Ended | Abandoned]) -> None:
        body = record.body
        scene = self._scenes.playing(body.procedure, body.given)
        if scene is None or body.hidden or body.is_dropped_correction:
            return
        if isinstance(body, Ended):
            self._ends["finished"] += 1
        else:
            self._ends["walked off" if body.reason == WALKED_OFF else "called off"] += 1
        try:
            asked = self._asked(body)
            question = self._questions[asked]
            readings = (question.read(question.normalise(each.text)) for each in body.answers)
            first = next((reading for reading in readings if reading is not None), None)
        except (BadInput, KeyError):  # The game's code has changed, so the odds then are unknown.
            return
        if first is not None and (score := question.score(first)) is not None:
            self._seen[scene.title][score] += 1
            self._throws[scene.title][asked] += 1

    def _asked(self, body: Played) -> str:
        asked = repr((body.rules, body.procedure, body.given))
        if asked not in self._questions:
            procedure = self._clerk.library_of(body.rules).procedure(body.procedure)
            self._questions[asked] = first_throw(Play(procedure, body.given, ""))
        return asked

    def _plots(self) -> tuple[Plot, ...]:
        plots = []
        for staged in self._scenes.all():
            title, now = staged.scene.title, first_throw(staged.play)
            seen, expected = self._seen[title], defaultdict[int, Fraction](Fraction)
            thrown = [(self._questions[key], times) for key, times in self._throws[title].items()]
            for question, times in [(now, 0), *thrown]:
                try:
                    chances = question.chances({})
                except BadInput:  # Too many faces to list, which have no score to plot either.
                    continue
                for reading, ways in chances.weights:
                    if (score := question.score(reading)) is not None:
                        expected[score] += Fraction(ways * times, chances.total)
            bars = (Bar(v, seen[v], round(float(expected[v]), 2)) for v in sorted(expected))
            if expected:
                plots.append(Plot(title, now.score_label(), seen.total(), tuple(bars)))
        return tuple(plots)
