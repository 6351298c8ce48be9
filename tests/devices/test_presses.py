"""Fingers on bouncing contacts, on a clock that skips."""

from hypothesis import given
from hypothesis import strategies as st

from station.devices.presses import CROWD, Presses


def felt(*moments, presses=None, at_start=""):
    """The presses that come of these (keys down, milliseconds), sampled every millisecond."""
    presses = presses or Presses(0.02, hold_to_pause="*")
    samples = [set(at_start), *(set(keys) for keys, ms in moments for _ in range(ms))]
    return [key for ms, closed in enumerate(samples) for key in presses.sample(closed, ms / 1000)]


def bouncing(key, spells):
    return [(key if n % 2 else "", ms) for n, ms in enumerate(spells)]


spells = st.lists(st.integers(1, 9), max_size=8)


@given(st.lists(st.tuples(st.sampled_from("1234567890*#"), spells, spells), max_size=4))
def test_each_press_counts_once_however_it_bounces(strokes):
    moments = []
    for key, closing, opening in strokes:
        moments += [*bouncing(key, closing), (key, 40), *bouncing(key, opening), ("", 40)]
    assert felt(*moments) == [key for key, _, _ in strokes]


def test_a_spike_is_no_press():
    assert felt(("5", 15), ("", 100)) == []


def test_quick_typing_may_overlap():
    assert felt(("1", 60), ("12", 30), ("2", 30), ("23", 30), ("3", 40)) == ["1", "2", "3"]


def test_a_glove_on_two_keys_presses_neither():
    assert felt(("1", 8), ("12", 100), ("2", 60), ("", 40), ("2", 40)) == [CROWD, "2"]


def test_a_mash_is_refused_once_until_every_key_is_up():
    mash = [("1245", 50), ("245", 50), ("2459", 50), ("9", 50), ("9#", 50), ("", 50)]
    assert felt(*mash, ("#", 50)) == [CROWD, "#"]


def test_the_pause_button_counts_in_any_crowd():
    assert "pause" in felt((["ok", "up"], 50), (["ok", "up", "pause", "no"], 50))


def test_holding_star_for_three_seconds_is_the_safety_stop():
    assert felt(("*", 2900), ("", 50), ("*", 2900), ("", 50)) == ["*", "*"]
    assert felt(("*", 7000), ("", 50)) == ["pause"]
    assert felt(("*0#", 4000)) == [CROWD], "something is lying on the keypad"


def test_star_keeps_its_place_in_quick_typing_and_slows_no_other_key():
    assert felt(("1", 60), ("1*", 30), ("*", 30), ("*2", 22)) == ["1", "*", "2"]


def test_a_stuck_key_is_named_and_the_others_work_on():
    presses = Presses(0.02)
    assert felt(("5", 10_100), ("51", 40), ("512", 40), presses=presses) == ["5", "1", "2"]
    assert presses.stuck == {"5"}


def test_a_key_that_is_down_at_start_up_is_stuck_until_it_comes_up():
    presses = Presses(0.02, hold_to_pause="*")
    assert felt(("*", 4000), ("", 40), ("*", 40), ("", 40), presses=presses, at_start="*") == ["*"]
    assert not presses.stuck
