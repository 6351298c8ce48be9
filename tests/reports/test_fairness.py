"""The fairness report, against dice and bags whose truth is known."""

import json
import random
from functools import cache

import pytest

from simulation.stations import roll
from station.reports.fairness import NOTE, FairnessReport, chi_squared_tail
from station.reports.fairness_keeper import start_counting
from station.store.queries import LikePlays
from station.store.records import Answer
from tests.bench import controller_in, until
from tests.play.refereeing import correct, take_back


class Made:
    """Stands in for a journal where hundreds of reports are needed."""

    def __init__(self, answers):
        self._answers = answers

    def current_run(self):
        return "first"

    def last_position(self):
        return 1

    def undone(self):
        return set()

    def arrived_answers(self, after, until, run):
        return [LikePlays("table", self._answers, 1)]


@cache
def answer(shape, text, *bag):
    return Answer(text=text, shape=shape, secret=False, source="keys", bag=bag)


def dice(luck, count, six=1.0):
    faces = luck.choices("123456", [(6 - six) / 5] * 5 + [six], k=count)
    return [answer("dice:1:6::0:0", face) for face in faces]


def draws(luck, count, red=2):
    texts = (" ".join(luck.sample(["red"] * red + ["navy"] * 8, 3)) for _ in range(count))
    return [answer("beads:3:0::0:0", text, 2, 8) for text in texts]


def share(verdict, make, reports=200):
    luck = random.Random(7)
    found = [FairnessReport().report(Made(make(luck)))[0].verdict for _ in range(reports)]
    return found.count(verdict) / reports


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"),
    [(6.635, 1, 0.01), (5.991, 2, 0.05), (11.070, 5, 0.05), (21.666, 9, 0.01), (0, 5, 1)],
)
def test_the_tail_agrees_with_the_published_table(statistic, freedom, p):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(p, rel=1e-3)


def test_an_evenings_rolls_are_too_few_to_tell():
    (finding,) = FairnessReport().report(Made(dice(random.Random(1), 120)))
    assert (finding.verdict, finding.needed) == ("too few rolls to tell", 370)


def test_fair_sets_are_seldom_accused():
    assert share("looks fair", lambda luck: dice(luck, 370)) >= 0.97
    assert share("looks fair", lambda luck: draws(luck, 80)) >= 0.97


def test_by_the_time_that_it_says_fair_a_flaw_would_mostly_have_shown():
    assert share("looks unfair", lambda luck: dice(luck, 370, six=1.5)) >= 0.75
    assert share("looks unfair", lambda luck: draws(luck, 80, red=1)) >= 0.75


@pytest.mark.parametrize(
    ("shape", "text"),
    [
        ("beads:2:0:", "red navy"),
        ("dice:1:999999999:", "5"),
        ("dice:2|1:6:", ""),
        ("dice::6:", "1"),
    ],
)
def test_a_strangers_answer_that_fits_no_question_is_left_out(shape, text):
    assert FairnessReport().report(Made([answer(f"{shape}:0:0", text)])) == []


def test_each_real_throw_counts_once_and_tallies_are_never_taken_for_faces(tmp_path):
    controller, ledger = controller_in(tmp_path), FairnessReport()
    clerk = controller.clerk

    def bars():
        return {
            f.what: {label: n for label, n, _ in f.bars if n} for f in ledger.report(clerk.journal)
        }

    for text in ("counts 2 0 0", "6 2 | 3"):
        clerk.begin("stress.roll", {"base": 2, "stress": 1, "pushes": 0}, referee=True)
        controller.answer(text, "keys")
    assert bars()["Base dice"] == {"2": 1, "6": 1}
    correct(clerk, clerk.closings[False].record.id, 0, "5 2 | 3", "Misread")
    clerk.begin("beads.test", {"skill": 3}, referee=True)
    controller.answer("counts 1", "keys")
    assert bars() == {
        "Base dice": {"2": 1, "5": 1},
        "Base dice, keyed in as counts": {"6": 2},
        "Stress dice": {"3": 1},
        "Stress dice, keyed in as counts": {"1 to 5": 1},
        "The bag": {"red": 1, "navy": 2},
    }


def test_plays_that_were_answered_alike_are_read_as_one_and_each_counts(tmp_path):
    clerk, report = controller_in(tmp_path).clerk, FairnessReport()
    ids = [roll(clerk, "navy red navy", skill=3).id for _ in range(4)]
    journal = clerk.journal
    (answered,) = journal.arrived_answers(0, journal.last_position(), journal.current_run())
    assert answered.plays == 4

    def beads():
        return report.report(journal)[0].pieces

    assert beads() == 12
    clerk.undo(ids[0])
    assert beads() == beads() == FairnessReport().report(journal)[0].pieces == 9
    take_back(clerk, ids[0])
    assert beads() == 12


def test_a_report_goes_on_from_its_note_as_if_it_had_counted_afresh(tmp_path):
    clerk, note = controller_in(tmp_path).clerk, None
    ids = [roll(clerk, text, skill=2).id for text in ("navy red", "red red", "navy navy")]
    acts = [
        lambda: clerk.undo(ids[0]),
        lambda: roll(clerk, "3 5", "dice.roll", formula="2d6"),
        lambda: correct(clerk, ids[1], 0, "navy navy", "Misread"),
        lambda: take_back(clerk, ids[0]),
    ]
    for act in acts:
        act()
        report = FairnessReport(note)
        assert report.report(clerk.journal) == FairnessReport().report(clerk.journal) != []
        note = json.loads(json.dumps(report.as_note()))
    assert FairnessReport(note).position == clerk.journal.last_position()
    assert FairnessReport(note | {"version": 0}).position == 0


def test_a_report_that_failed_half_way_counts_nothing_twice():
    class Failing(Made):
        def arrived_answers(self, *span):
            yield from super().arrived_answers(*span)
            raise OSError

    report, thrown = FairnessReport(), dice(random.Random(1), 10)
    with pytest.raises(OSError):
        report.report(Failing(thrown))
    assert report.report(Made(thrown))[0].pieces == 10


def test_a_station_counts_its_throws_without_being_asked(station, referee, monkeypatch):
    monkeypatch.setattr("station.reports.fairness_keeper.SAVE_EVERY", 2)
    start_counting(station.loop)

    def in_loop(work):
        return station.loop.post(lambda controller: work(controller.clerk)).result()

    in_loop(lambda clerk: [roll(clerk, "navy red navy", skill=3) for _ in range(2)])
    note = until(lambda: in_loop(lambda clerk: clerk.journal.note(NOTE)))
    assert [sample[1:3] for sample in note["samples"]] == [["The bag", {"red": 2, "navy": 4}]]
    assert referee.get("/api/afterwards/fairness").json()["sets"][0]["pieces"] == 6
