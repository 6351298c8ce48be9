"""What the lights and the buzzer make of a game, on a clock that skips."""

from dataclasses import replace

import pytest

from station.devices.signals import BEAT, CUES, STATES, Signals
from station.play.owed import Owed
from station.view.model import Fault, Result, RollView, View
from tests.bench import controller_in, press

QUIET = View("medbay")


def beats(signals, count, start=0.0):
    return "".join(signals.at(start + (beat + 0.5) * BEAT)[0] for beat in range(count))


class Listener:
    def __init__(self, view):
        self._signals, self._now = Signals(view, 0, lights=False), 0

    def hears(self, view):
        self._now += 60
        self._signals.see(view, self._now)
        sound = beats(self._signals, 60, self._now).rstrip(".")
        return {pattern: cue for cue, pattern in CUES.items()}[sound] if sound else None


def test_a_bead_test_by_ear(tmp_path):
    controller = controller_in(tmp_path)
    ear = Listener(controller.view())
    for bead, tone in (("navy", "success"), ("red", "failure")):
        controller.clerk.begin("beads.test", {"skill": 1, "assistant": 1}, referee=True)
        assert ear.hears(controller.view()) == "question"
        assert ear.hears(controller.view()) is None
        assert [ear.hears(press(controller, key)) for key in "##1*"] == [
            *["refusal"] * 2,
            *["press"] * 2,
        ]
        controller.answer("red", "serial")
        assert ear.hears(controller.view()) == "question"
        controller.answer(bead, "serial")
        assert ear.hears(controller.view()) == tone
        assert ear.hears(press(controller, "#")) == "press"
    assert ear.hears(press(controller, ["pause"])) == "pause"


@pytest.mark.parametrize("tone", ["success", "failure", "alarm", "neutral"])
def test_a_result_is_told_once_and_not_again_after_a_restart(tone):
    view = replace(QUIET, roll=RollView(result=Result("a-1", "Outcome", tone, {})))
    assert Listener(QUIET).hears(view) == tone
    assert Listener(view).hears(view) is None


def test_a_loose_lead_beeps_only_the_first_time():
    broken, ear = replace(QUIET, faults=(Fault("camera", "Gone."),)), Listener(QUIET)
    assert [ear.hears(view) for view in (broken, QUIET, broken)] == ["fault", None, None]


def test_a_finished_job_calls_its_people_back():
    def job(left):
        return replace(QUIET, owed=(Owed("owed/1", "Repair", (), 60, left, False, False, ""),))

    ear = Listener(job(2))
    assert [ear.hears(job(left)) for left in (1, 0, 0)] == [None, "question", None]


@pytest.mark.parametrize("patterns", [CUES, STATES])
def test_rhythm_alone_tells_every_pattern_apart(patterns):
    rhythms = {tuple(letter != "." for letter in pattern) for pattern in patterns.values()}
    assert len(rhythms) == len(patterns)


@pytest.mark.parametrize(
    ("view", "state"),
    [
        (QUIET, "ready"),
        (replace(QUIET, paused=True), "pause"),
        (replace(QUIET, faults=(Fault("eink", "Gone."),)), "fault"),
    ],
)
def test_the_lights_repeat_the_state_and_a_press_changes_them_at_any_moment(view, state):
    pattern = STATES[state]
    assert beats(Signals(view, 0, lights=True), 2 * len(pattern)) == 2 * pattern
    for beat, letter in enumerate(pattern):
        signals, now = Signals(view, 0, lights=True), (beat + 0.5) * BEAT
        signals.play("press", now)
        assert (signals.at(now)[0] == ".") != (letter == ".")


def test_the_caller_may_sleep_until_the_next_change():
    signals = Signals(QUIET, 0, lights=False)
    signals.play("question", 0)
    assert signals.at(0.01) == ("r", pytest.approx(2 * BEAT - 0.01))
    assert signals.at(5) == (".", 1)
