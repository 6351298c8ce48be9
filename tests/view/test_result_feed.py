"""What cues and doors are told of a result."""

from rules.effects import Effect
from simulation.stations import roll
from station.view.result_feed import ResultFeed
from tests.bench import controller_in


def test_a_skill_test_is_not_taken_for_the_games_only_job(tmp_path):
    clerk = controller_in(tmp_path).clerk
    jobs = [id for id in clerk.sheets if id.startswith("job/")]
    clerk.edit([Effect("remove", id) for id in jobs[1:]], "Test")
    feed = ResultFeed(clerk)
    roll(clerk, "counts 0", "beads.check", lead="zoe", skill="body")
    assert [(each.job, each.first_success) for each in feed.latest()] == [(None, True)]
