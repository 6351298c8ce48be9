"""Plot points belong to a person, not to a name."""

from rules.effects import Effect
from tests.bench import controller_in
from tests.play.refereeing import play

STATS = {"strength": 1, "agility": 1, "wits": 1, "empathy": 1}


def is_offered_one(clerk, who):
    play(clerk, "stress.skill", {"who": who, "skill": "wits"}, "2", "no")
    if turn := clerk.public_turn:
        clerk.abandon(turn.question_id, referee=True)
    return turn is not None


def test_they_follow_a_rename_and_never_pass_to_a_namesake(tmp_path):
    clerk = controller_in(tmp_path).clerk
    clerk.edit([Effect("create", "character/ash", value={"name": "Ash", **STATS})], "Added")
    play(clerk, "stress.act-break", {"followed": ["character/ash"]})
    clerk.edit([Effect("set", "character/ash", "name", "Ashley")], "Renamed")
    clerk.edit([Effect("create", "character/ash~2", value={"name": "Ash", **STATS})], "Added")
    assert is_offered_one(clerk, "character/ash")
    assert not is_offered_one(clerk, "character/ash~2")
