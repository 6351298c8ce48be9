"""What the status lights and the buzzer say. No I/O: the caller brings views and the time.

A pattern has a letter for each beat: `r` the ready light, `a` the alert light, `b` both, `.` dark.
The buzzer, or a lone light, is on for any letter. No two patterns share a rhythm, so nothing
depends on telling colours apart.
"""

from station.view.model import View

BEAT = 0.06
LONGEST_WAIT = 1.0

CUES = {
    "press": "r",
    "question": "rr..rr",
    "refusal": "a.a.a.a.a",
    "success": "r.r.rrrrrrrr",
    "failure": "aaaaaaaaaaaaaa",
    "alarm": "aaaaa..aaaaa..aaaaa..aaaaa",
    "neutral": "rrrrr",
    "pause": "bbbbbbbbbbbb....bbbbbbbbbbbb",
    "fault": "aaaaaaaa..a.a",
    "test": "rrrrrrrr....aaaaaaaa....bbbbbbbb",
}
"""Played once, when something happens."""

STATES = {
    "ready": "r",
    "question": "r" * 21 + "." * 4,
    "fault": "aa..aa" + "." * 27,
    "pause": "b" * 17 + "." * 17,
}
"""Repeated on the lights between cues."""


class Signals:
    """It signals only changes from its first view, so a result from before a restart is silent."""

    def __init__(self, view: View, now: float, *, lights: bool) -> None:
        self._view, self._lights = view, lights
        self._faults_told: set[str] = set()
        self._cue, self._began = "", now

    def see(self, view: View, now: float) -> None:
        cue = self._news(self._view, view)
        if cue:
            self.play(cue, now)
        self._view = view

    def play(self, cue: str, now: float) -> None:
        pattern = CUES[cue]
        if self._lights:  # A light may be on already, so a cue starts by changing it.
            flick = "b" if self.at(now)[0] == "." else "."
            pattern = flick if cue == "press" else f"{flick}.{pattern}......"
        self._cue, self._began = pattern, now

    def at(self, now: float) -> tuple[str, float]:
        """The letter for this moment, and for how many seconds it holds."""
        beats = (now - self._began) / BEAT
        beat = int(beats)
        if beat < len(self._cue):
            ahead = self._cue[beat:]
        else:
            state = STATES[_state(self._view)] if self._lights else "."
            if len(state) == 1:
                return state, LONGEST_WAIT
            ahead = state[(beat - len(self._cue)) % len(state) :]
        same = len(ahead) - len(ahead.lstrip(ahead[0]))
        return ahead[0], min((beat + same - beats) * BEAT, LONGEST_WAIT)

    def _news(self, before: View, view: View) -> str | None:
        """The one thing most worth saying, since several may happen between two views."""
        pressed = view.presses != before.presses
        result, question = view.roll.result, view.roll.question
        if view.paused and not before.paused:
            return "pause"
        if result and result.id != (before.roll.result and before.roll.result.id):
            return result.tone
        if view.notice and (pressed or view.notice != before.notice):
            return "refusal"
        if question and question.id != (before.roll.question and before.roll.question.id):
            return "question"
        if _jobs_done(view) - _jobs_done(before):
            return "question"
        # Once for each part: a loose lead must not make the box beep all evening.
        if untold := {fault.part for fault in view.faults} - self._faults_told:
            self._faults_told |= untold
            return "fault"
        return "press" if pressed else None


def _state(view: View) -> str:
    """A question outranks a fault, since play goes on without the broken part."""
    if view.paused:
        return "pause"
    if view.roll.question:
        return "question"
    return "fault" if view.faults else "ready"


def _jobs_done(view: View) -> set[str]:
    return {owed.id for owed in view.owed if owed.seconds and not owed.left}
