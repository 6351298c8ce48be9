"""The clerk's promises: on disk before shown, the same after a restart, and nothing deleted."""

import sqlite3

import pytest

from rules.effects import Effect
from rules.errors import BadInput
from rules.library import Shelf
from station.errors import Conflict, NeedsReferee, NotStored
from station.store.journal import Journal
from station.store.queries import JournalReader
from station.store.records import Voided
from tests.bench import Clock, desk_in

ZOE, OTTO = "character/zoe-marquez", "character/otto-lind"


@pytest.fixture
def desk(tmp_path):
    return desk_in(tmp_path)


def restarted(desk, **options):
    desk.clerk.journal.close()
    return desk_in(desk.clerk.journal.path.parent, **options)


def asked(desk):
    return desk.view().story.question.id


def play(desk, procedure, *answers, **given):
    desk.clerk.begin(procedure, given, referee=True)
    return answer(desk, *answers)


def answer(desk, *answers):
    for text in answers:
        desk.clerk.answer(asked(desk), text, "web")
    return desk.clerk.public_closing and desk.clerk.public_closing.record


def test_a_restart_comes_back_at_the_same_question(desk):
    play(desk, "beads.test", "navy navy navy", "red navy", skill=2, assistant=3)
    before = desk.view()
    desk = restarted(desk)
    assert desk.view() == before
    assert answer(desk, "navy navy").body.outcome == {"success": True}


def test_a_restart_shows_the_last_outcome_until_the_next_begins(desk):
    play(desk, "beads.test", "red", skill=1)
    desk = restarted(desk)
    assert desk.view().story.result.facts == {"success": False}
    play(desk, "beads.test", skill=1)
    assert desk.view().story.result is None


def test_an_answer_is_on_disk_before_it_is_shown(desk, tmp_path):
    play(desk, "stress.roll", "6 2", base=2)
    assert JournalReader(tmp_path).latest_steps(False)[-1].body.text == "6 2"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("navy", "Expected 3 beads"), ("red red red", "Count the bag"), ("navy nvy red", "'navy'")],
)
def test_a_bad_answer_says_what_was_expected_and_changes_nothing(desk, text, complaint):
    play(desk, "beads.test", skill=3)
    before = desk.view(), desk.clerk.journal.latest_steps(False)
    with pytest.raises(BadInput, match=complaint):
        answer(desk, text)
    assert (desk.view(), desk.clerk.journal.latest_steps(False)) == before


def test_a_repeated_answer_is_stale_even_after_it_was_taken_back(desk):
    play(desk, "beads.test", skill=1, assistant=1)
    first = asked(desk)
    answer(desk, "navy")
    desk.clerk.withdraw(asked(desk))
    desk = restarted(desk)
    assert desk.view().story.question.ask.prompt.startswith("Assistant")
    with pytest.raises(Conflict):
        desk.clerk.answer(first, "navy", "web")


def test_only_one_procedure_is_open_at_the_table(desk):
    play(desk, "beads.test", skill=1)
    with pytest.raises(Conflict):
        play(desk, "beads.test", skill=2)


def test_a_player_may_walk_away_before_a_throw_but_not_after(desk):
    play(desk, "stress.roll", base=1)
    desk.clerk.abandon(asked(desk), referee=False)
    play(desk, "stress.roll", "2", base=1)
    with pytest.raises(NeedsReferee):
        desk.clerk.abandon(asked(desk), referee=False)
    desk.clerk.abandon(asked(desk), "Wrong table", referee=True)
    assert desk.clerk.closings[False].record.body.answers[0].text == "2"


def test_a_full_disk_refuses_the_answer_and_play_recovers(desk):
    play(desk, "beads.test", skill=1)
    before = desk.view()
    desk.clerk.journal._db.execute("PRAGMA query_only = ON")
    with pytest.raises(NotStored):
        answer(desk, "red")
    assert desk.view() == before
    desk.clerk.journal._db.execute("PRAGMA query_only = OFF")
    assert answer(desk, "red").kind == "ended"


def test_undo_is_a_record_and_later_results_stand_flagged(desk):
    first = play(desk, "beads.harm", who="zoe", skill="body")
    second = play(desk, "beads.harm", who="zoe", skill="body")
    play(desk, "beads.harm", who="otto", skill="body")
    desk.clerk.undo(first.id, "Booked to the wrong person")
    assert desk.clerk.sheets[ZOE]["body"] == 4
    records = list(desk.clerk.journal.records())
    assert [record.kind for record in records] == ["ended", "ended", "ended", "voided"]
    assert records[-1].body == Voided(reason="Booked to the wrong person", flagged=[second.id])
    assert restarted(desk).clerk.sheets[ZOE]["body"] == 4


def test_undo_takes_out_the_rolls_that_it_caused(desk):
    scare = play(desk, "beads.scare", who="zoe,otto", horror=1)
    desk.clerk.take(desk.clerk.owed()[0].id, referee=False)
    answer(desk, "red navy navy navy")
    desk.clerk.take(desk.clerk.owed()[0].id, referee=False)
    assert desk.clerk.sheets[ZOE]["mettle"] == 5
    desk.clerk.undo(scare.id)
    assert desk.clerk.sheets[ZOE]["mettle"] == 4
    assert not desk.clerk.owed()
    assert not desk.clerk.turns


def test_undoing_an_owed_roll_puts_it_back_on_the_list(desk):
    play(desk, "beads.scare", who="otto", horror=1)
    desk.clerk.take(desk.clerk.owed()[0].id, referee=False)
    result = answer(desk, "red navy navy")
    desk.clerk.undo(result.id)
    assert [owed.label for owed in desk.clerk.owed()] == ["Otto Lind: Mettle test"]
    assert restarted(desk).view().story.result.headline == "Undone"


def test_an_edit_does_not_change_a_procedure_that_has_begun(desk):
    play(desk, "beads.check", lead="zoe", skill="surgery")
    desk.clerk.edit([Effect("set", ZOE, "surgery", 5)], "A typo")
    desk = restarted(desk)
    assert answer(desk, "navy navy").body.outcome == {"success": True}


def test_an_open_procedure_keeps_the_numbers_that_it_began_under(tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    desk = desk_in(tmp_path, shelf=Shelf(games))
    play(desk, "beads.test", skill=2)
    (games / "beads.yaml").write_text("bag: {red: 1, navy: 9}")
    desk = restarted(desk, shelf=Shelf(games))
    assert answer(desk, "red red").kind == "ended"
    with pytest.raises(BadInput, match="A bag of 1 red"):
        play(desk, "beads.test", "red red", skill=2)


def test_changed_code_that_asks_something_else_voids_in_plain_sight(tmp_path):
    game = """from rules import *
game = Game("Mine")
@game.procedure("Twice")
def twice(table):
    return Outcome("Done", total=table.ask(Dice(1, SIDES)) + table.ask(Dice()))
"""
    (tmp_path / "mine.py").write_text(game.replace("SIDES", "6"))
    desk = desk_in(tmp_path, shelf=Shelf(tmp_path))
    play(desk, "mine.twice", "4")
    (tmp_path / "mine.py").write_text(game.replace("SIDES", "8"))
    desk = restarted(desk, shelf=Shelf(tmp_path))
    story = desk.view().story
    assert story.result.headline == "Called off"
    assert "The rules have changed" in story.lines[0]
    assert desk.clerk.closings[False].record.body.answers[0].text == "4"


def test_a_job_resumes_after_a_power_cut_whatever_the_clock_says(tmp_path):
    clock = Clock()
    desk = desk_in(tmp_path, clock)
    play(desk, "beads.treat", lead="zoe", job="surgery", patient="otto")
    for _ in range(12 * 60):
        clock.skip(1)
        desk.tick()
    clock = Clock()
    desk = restarted(desk, clock=clock)
    (job,) = desk.clerk.owed()
    assert 180 <= job.left <= 185
    with pytest.raises(Conflict, match="Not yet: 3:0"):
        desk.clerk.take(job.id, referee=False)
    clock.skip(185)
    desk.clerk.take(job.id, referee=False)
    answer(desk, "navy navy")
    assert desk.clerk.sheets[OTTO]["body"] == 2


def test_the_safety_stop_freezes_countdowns_and_play(tmp_path):
    clock = Clock()
    desk = desk_in(tmp_path, clock)
    play(desk, "beads.work", lead="otto", job="patch-the-hull")
    clock.skip(60)
    desk.press("pause")
    clock.skip(3600)
    with pytest.raises(Conflict, match="paused"):
        desk.clerk.begin("beads.test", {"skill": 1}, referee=False)
    desk.clerk.pause(False)
    clock.skip(40)
    assert desk.view().owed[0].left == 500


def test_a_hidden_roll_leaves_the_view_as_it_was(desk):
    play(desk, "beads.test", "navy", skill=1)
    before = desk.view()
    desk.clerk.begin("stress.roll", {"base": 1}, referee=True, hidden=True)
    question = desk.clerk.turns[True].question_id
    with pytest.raises(Conflict):
        desk.clerk.answer(question, "6", "keys")
    for text in ("6", "no"):
        desk.clerk.answer(desk.clerk.turns[True].question_id, text, "web", referee=True)
        assert desk.view() == before
    assert desk.clerk.closings[True].record.body.outcome["success"]


def test_a_second_station_on_one_folder_is_refused(desk, tmp_path):
    with pytest.raises(BadInput, match="Another station is running"):
        Journal(tmp_path, "twin")


def test_a_journal_from_a_newer_release_is_left_alone(desk, tmp_path):
    desk.clerk.journal.close()
    sqlite3.connect(tmp_path / "journal.sqlite").execute("PRAGMA user_version = 99")
    with pytest.raises(BadInput, match="newer"):
        Journal(tmp_path, "medbay")


def test_a_saved_game_is_reloaded_and_a_bad_edit_leaves_the_old_one_running(tmp_path):
    from station.app.games_folder import GamesFolder

    clock, games = Clock(), tmp_path / "games"
    games.mkdir()
    folder = GamesFolder(games, samples=True)
    desk = desk_in(tmp_path, clock, shelf=folder.first_shelf())

    def save(text):
        (games / "beads.yaml").write_text(text)
        clock.skip(2)
        folder.watch(desk)
        while folder.loading:
            folder.watch(desk)
        return desk.clerk.shelf.edition("beads").rules.bag.red, desk.view().faults

    assert save("bag: {red: 3, navy: 7}") == (3, ())
    red, (fault,) = save("# More red\nbagg: {red: 4, navy: 6}")
    assert (red, fault.message) == (
        3,
        "beads.yaml, line 2: Unknown key 'bagg'. Did you mean 'bag'?",
    )
    assert save("bag: {red: 4, navy: 6}") == (4, ())
