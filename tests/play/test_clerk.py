"""The clerk's promises: on disk before shown, the same after a restart, and nothing deleted."""

import sqlite3

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from rules.library import GameLibrary
from station.errors import Conflict, NeedsReferee, NotStored
from station.store.journal import Journal
from station.store.queries import JournalReader
from station.web.log import log_page
from tests.bench import Clock, controller_in

ZOE, OTTO = "character/zoe-marquez", "character/otto-lind"


@pytest.fixture
def controller(tmp_path):
    return controller_in(tmp_path)


def restarted(controller, **options):
    controller.clerk.journal.close()
    return controller_in(controller.clerk.journal.path.parent, **options)


def asked(controller):
    return controller.view().roll.question.id


def play(controller, procedure, *answers, **given):
    controller.clerk.begin(procedure, given, referee=True)
    return answer(controller, *answers)


def answer(controller, *answers):
    for text in answers:
        controller.clerk.answer(asked(controller), text, "web")
    return controller.clerk.public_closing and controller.clerk.public_closing.record


def test_a_restart_comes_back_at_the_same_question(controller):
    play(controller, "beads.test", "navy navy navy", "red navy", skill=2, assistant=3)
    before = controller.view()
    controller = restarted(controller)
    assert controller.view() == before
    assert answer(controller, "navy navy").body.outcome == {"success": True}


def test_a_restart_shows_the_last_outcome_until_the_next_begins(controller):
    play(controller, "beads.test", "red", skill=1)
    controller = restarted(controller)
    assert controller.view().roll.result.facts == {"success": False}
    play(controller, "beads.test", skill=1)
    assert controller.view().roll.result is None


def test_an_answer_is_on_disk_before_it_is_shown(controller, tmp_path):
    play(controller, "stress.roll", "6 2", base=2)
    assert JournalReader(tmp_path).latest_steps(False)[-1].body.text == "6 2"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("navy", "Expected 3 beads"), ("red red red", "Count the bag"), ("navy nvy red", "'navy'")],
)
def test_a_bad_answer_says_what_was_expected_and_changes_nothing(controller, text, complaint):
    play(controller, "beads.test", skill=3)
    before = controller.view(), controller.clerk.journal.latest_steps(False)
    with pytest.raises(BadInput, match=complaint):
        answer(controller, text)
    assert (controller.view(), controller.clerk.journal.latest_steps(False)) == before


def test_a_repeated_answer_is_stale_even_after_it_was_taken_back(controller):
    play(controller, "beads.test", skill=1, assistant=1)
    first = asked(controller)
    answer(controller, "navy")
    controller.clerk.withdraw(asked(controller))
    controller = restarted(controller)
    assert controller.view().roll.question.ask.prompt.startswith("Assistant")
    with pytest.raises(Conflict):
        controller.clerk.answer(first, "navy", "web")


def test_only_one_procedure_is_open_at_the_table(controller):
    play(controller, "beads.test", skill=1)
    with pytest.raises(Conflict):
        play(controller, "beads.test", skill=2)


def test_a_player_may_walk_away_before_a_throw_but_not_after(controller):
    play(controller, "stress.roll", base=1)
    controller.clerk.abandon(asked(controller), referee=False)
    play(controller, "stress.roll", "2", base=1)
    with pytest.raises(NeedsReferee):
        controller.clerk.abandon(asked(controller), referee=False)
    controller.clerk.abandon(asked(controller), "Wrong table", referee=True)
    assert controller.clerk.closings[False].record.body.answers[0].text == "2"


def test_a_full_disk_refuses_the_answer_and_play_recovers(controller):
    play(controller, "beads.test", skill=1)
    before = controller.view()
    controller.clerk.journal._db.execute("PRAGMA query_only = ON")
    with pytest.raises(NotStored):
        answer(controller, "red")
    assert controller.view() == before
    controller.clerk.journal._db.execute("PRAGMA query_only = OFF")
    assert answer(controller, "red").kind == "ended"


def test_undo_is_a_record_and_later_results_stand_flagged(controller):
    first = play(controller, "beads.harm", who="zoe", skill="body")
    second = play(controller, "beads.harm", who="zoe", skill="body")
    play(controller, "beads.harm", who="otto", skill="body")
    controller.clerk.undo(first.id, "Booked to the wrong person")
    assert controller.clerk.sheets[ZOE]["body"] == 4
    records = list(controller.clerk.journal.records())
    assert [record.kind for record in records] == ["ended", "ended", "ended", "voided"]
    assert records[-1].body.reason == "Booked to the wrong person"
    assert [each.id for each in log_page(controller.clerk, "") if each.flagged] == [second.id]
    assert restarted(controller).clerk.sheets[ZOE]["body"] == 4


def test_undo_takes_out_the_rolls_that_it_caused(controller):
    scare = play(controller, "beads.scare", who="zoe,otto", horror=1)
    controller.clerk.take(controller.clerk.owed()[0].id, referee=False)
    answer(controller, "red navy navy navy")
    controller.clerk.take(controller.clerk.owed()[0].id, referee=False)
    assert controller.clerk.sheets[ZOE]["mettle"] == 5
    controller.clerk.undo(scare.id)
    assert controller.clerk.sheets[ZOE]["mettle"] == 4
    assert not controller.clerk.owed()
    assert not controller.clerk.turns


def test_undoing_an_owed_roll_puts_it_back_on_the_list(controller):
    play(controller, "beads.scare", who="otto", horror=1)
    controller.clerk.take(controller.clerk.owed()[0].id, referee=False)
    result = answer(controller, "red navy navy")
    controller.clerk.undo(result.id)
    assert [owed.label for owed in controller.clerk.owed()] == ["Otto Lind: Mettle test"]
    assert restarted(controller).view().roll.result.headline == "Undone"


def test_an_edit_does_not_change_a_procedure_that_has_begun(controller):
    play(controller, "beads.check", lead="zoe", skill="surgery")
    controller.clerk.edit([Effect("set", ZOE, "surgery", 5)], "A typo")
    controller = restarted(controller)
    assert answer(controller, "navy navy").body.outcome == {"success": True}


def test_an_open_procedure_keeps_the_numbers_that_it_began_under(tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    controller = controller_in(tmp_path, library=GameLibrary(games))
    play(controller, "beads.test", skill=2)
    (games / "beads.yaml").write_text("bag: {red: 1, navy: 9}")
    controller = restarted(controller, library=GameLibrary(games))
    assert answer(controller, "red red").kind == "ended"
    with pytest.raises(BadInput, match="A bag of 1 red"):
        play(controller, "beads.test", "red red", skill=2)


def test_changed_code_that_asks_something_else_voids_in_plain_sight(tmp_path):
    game = """from rules import *
game = Game("Mine")
@game.procedure("Twice")
def twice(table):
    return Outcome("Done", total=table.ask(Dice(1, SIDES)) + table.ask(Dice()))
"""
    (tmp_path / "mine.py").write_text(game.replace("SIDES", "6"))
    controller = controller_in(tmp_path, library=GameLibrary(tmp_path))
    play(controller, "mine.twice", "4")
    (tmp_path / "mine.py").write_text(game.replace("SIDES", "8"))
    controller = restarted(controller, library=GameLibrary(tmp_path))
    roll = controller.view().roll
    assert roll.result.headline == "Called off"
    assert "The rules have changed" in roll.lines[0]
    assert controller.clerk.closings[False].record.body.answers[0].text == "4"


def test_a_job_resumes_after_a_power_cut_whatever_the_clock_says(tmp_path):
    clock = Clock()
    controller = controller_in(tmp_path, clock)
    play(controller, "beads.treat", lead="zoe", job="surgery", patient="otto")
    for _ in range(12 * 60):
        clock.skip(1)
        controller.tick()
    clock = Clock()
    controller = restarted(controller, clock=clock)
    (job,) = controller.clerk.owed()
    assert 180 <= job.left <= 185
    with pytest.raises(Conflict, match="Not yet: 3:0"):
        controller.clerk.take(job.id, referee=False)
    clock.skip(185)
    controller.clerk.take(job.id, referee=False)
    answer(controller, "navy navy")
    assert controller.clerk.sheets[OTTO]["body"] == 2


def test_the_safety_stop_freezes_countdowns_and_play(tmp_path):
    clock = Clock()
    controller = controller_in(tmp_path, clock)
    play(controller, "beads.work", lead="otto", job="patch-the-hull")
    clock.skip(60)
    controller.press("pause")
    clock.skip(3600)
    with pytest.raises(Conflict, match="paused"):
        controller.clerk.begin("beads.test", {"skill": 1}, referee=False)
    controller.clerk.pause(False)
    clock.skip(40)
    assert controller.view().owed[0].left == 500


def test_a_hidden_roll_leaves_the_view_as_it_was(controller):
    play(controller, "beads.test", "navy", skill=1)
    before = controller.view()
    controller.clerk.begin("stress.roll", {"base": 1}, referee=True, hidden=True)
    question = controller.clerk.turns[True].question_id
    with pytest.raises(Conflict):
        controller.clerk.answer(question, "6", "keys")
    for text in ("6", "no"):
        controller.clerk.answer(controller.clerk.turns[True].question_id, text, "web", referee=True)
        assert controller.view() == before
    assert controller.clerk.closings[True].record.body.outcome["success"]


def test_a_second_station_on_one_folder_is_refused(controller, tmp_path):
    with pytest.raises(BadInput, match="Another station is running"):
        Journal(tmp_path, "twin")


def test_a_journal_from_a_newer_release_is_left_alone(controller, tmp_path):
    controller.clerk.journal.close()
    sqlite3.connect(tmp_path / "journal.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(BadInput, match="newer"):
        Journal(tmp_path, "medbay")


def test_a_saved_game_is_reloaded_and_a_bad_edit_leaves_the_old_one_running(tmp_path):
    from station.app.games_folder import GamesFolder

    clock, games = Clock(), tmp_path / "games"
    games.mkdir()
    folder = GamesFolder(games, samples=True)
    controller = controller_in(tmp_path, clock, library=folder.first_library())

    def save(text):
        (games / "beads.yaml").write_text(text)
        clock.skip(2)
        folder.watch(controller)
        while folder.loading:
            folder.watch(controller)
        return controller.clerk.library.game("beads").rules.bag["red"], controller.view().faults

    assert save("bag: {red: 3, navy: 7}") == (3, ())
    red, (fault,) = save("# More red\nbagg: {red: 4, navy: 6}")
    assert (red, fault.message) == (
        3,
        "beads.yaml, line 2: Unknown key 'bagg'. Did you mean 'bag'?",
    )
    assert save("bag: {red: 4, navy: 6}") == (4, ())
