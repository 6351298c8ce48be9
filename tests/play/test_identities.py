"""A name is not an identity: renaming, removing and replacing people, with jobs in hand."""

import pytest

from rules.effects import CHARACTER, Effect
from rules.errors import BadInput
from station.errors import NeedsReferee
from station.play import badges
from station.play.identities import new_id
from station.play.players import LINK_NUMBER, Pass, Player
from station.play.removing import removal
from station.play.runs import begin_run
from tests.bench import controller_in

ZOE, OTTO, IDA = "character/zoe-marquez", "character/otto-lind", "character/ida-reyes"
JOB, KIT = "job/weld", "card/torch"
ABLE = {"body": 3, "mettle": 3, "welding": 2}


@pytest.fixture
def clerk(tmp_path):
    clerk = controller_in(tmp_path).clerk
    job = {"name": "Weld", "skill": "Welding", "minutes": 5}
    made = {JOB: job, KIT: {"name": "Torch", "modifier": -1}, ZOE: ABLE, OTTO: ABLE, IDA: ABLE}
    clerk.edit([Effect("create", id, value=fields) for id, fields in made.items()], "Set out")
    return clerk


def add(clerk, name):
    id = new_id(CHARACTER, name, clerk.sheets, clerk.identities.used())
    clerk.edit([Effect("create", id, value={"name": name, **ABLE})], "Added")
    return id


def remove(clerk, id):
    made = removal([id], clerk.sheets, clerk.library)
    clerk.edit(made.effects, "Removed")
    return made.losses


def undo(clerk):
    clerk.undo(clerk.journal.newest_first(1)[0].id)


def opens(clerk, link):
    try:
        return Player(clerk, link).character
    except NeedsReferee:
        return None


def weld(clerk, lead, **given):
    clerk.begin("beads.work", {"lead": lead, "job": JOB, **given}, referee=True)


def lead_called(clerk, word):
    given = {"lead": word, "skill": "body"}
    return clerk.library.procedure("beads.check").parse(given, clerk.sheets)["lead"]


@pytest.mark.parametrize(
    "leave", [lambda c: remove(c, "character/ash"), undo, lambda c: begin_run(c, added=False)]
)
def test_a_newcomer_gets_neither_the_id_nor_the_link_of_one_who_left(clerk, leave):
    link = Pass.of(clerk, first := add(clerk, "Ash"))
    leave(clerk)
    second = add(clerk, "Ash")
    assert (first, second, opens(clerk, link)) == ("character/ash", "character/ash~2", None)
    key = Pass.of(clerk, second).key(b"secret")
    assert opens(clerk, Pass.from_key(key, b"secret")) == lead_called(clerk, "ash") == second
    with pytest.raises(BadInput, match="Unknown character"):
        lead_called(clerk, first)


def test_a_link_and_an_id_follow_a_rename_and_the_name_goes_to_whoever_has_it(clerk):
    link = Pass.of(clerk, OTTO)
    clerk.edit([Effect("set", OTTO, "name", "Otto Berg")], "Renamed")
    assert lead_called(clerk, "otto-lind") == OTTO
    newcomer = add(clerk, "Otto Lind")
    assert opens(clerk, link) == lead_called(clerk, OTTO) == lead_called(clerk, "Otto Berg") == OTTO
    assert lead_called(clerk, "Otto Lind") == newcomer != OTTO


def test_a_removed_id_that_comes_back_has_a_new_link_unless_by_undo(clerk):
    withdrawn = Pass.of(clerk, OTTO)
    clerk.edit([Effect("add", OTTO, LINK_NUMBER, 1)], "Withdrew")
    link = Pass.of(clerk, OTTO)
    remove(clerk, OTTO)
    undo(clerk)
    assert (opens(clerk, withdrawn), opens(clerk, link)) == (None, OTTO)
    remove(clerk, OTTO)
    clerk.edit([Effect("create", OTTO, value={"name": "Otto Lind"})], "From a cut-off station")
    assert (opens(clerk, withdrawn), opens(clerk, link)) == (None, None)
    remove(clerk, OTTO)
    begin_run(clerk)
    assert OTTO in clerk.sheets and not opens(clerk, withdrawn) and not opens(clerk, link)


@pytest.mark.parametrize(("gone", "name"), [(IDA, "Ida Reyes"), (KIT, "Torch")])
def test_a_job_goes_on_without_its_assistant_or_card(clerk, gone, name):
    weld(clerk, OTTO, assistant=IDA, cards=[KIT])
    assert f"“Weld: Otto Lind” goes on without {name}." in remove(clerk, gone)
    clerk.take(clerk.owed()[0].id, referee=True)
    assert gone not in str(clerk.public_turn.play.given)


@pytest.mark.parametrize("by_the_console", [True, False])
def test_a_job_ends_with_its_lead_and_frees_its_seat_until_that_is_undone(clerk, by_the_console):
    weld(clerk, OTTO, assistant=IDA)
    before = clerk.owed()
    if by_the_console:
        assert "“Weld: Otto Lind” is called off." in remove(clerk, OTTO)
    else:
        clerk.edit([Effect("remove", OTTO)], "As the first release does it")
    removed = clerk.journal.newest_first(1)[0].id
    assert clerk.owed() == []
    weld(clerk, IDA)
    undo(clerk)
    clerk.undo(removed)
    assert clerk.owed() == before


def test_blank_seats_take_one_lead_with_help_and_a_card_counts_once(clerk):
    with pytest.raises(BadInput, match="Torch is one card"):
        weld(clerk, OTTO, assistant=IDA, cards=[KIT], assistant_cards=[KIT])
    weld(clerk, OTTO, assistant=IDA)
    with pytest.raises(BadInput, match="Weld is in use"):
        weld(clerk, ZOE)


@pytest.mark.parametrize(
    ("held_in", "field", "new"), [("chip", "badge", "5555"), ("badge", "chip", "04FFEEDD")]
)
def test_a_replaced_badge_stops_its_old_chip(clerk, held_in, field, new):
    badges.give(clerk, OTTO, held_in, "04:A1:B2:C3")
    badges.give(clerk, OTTO, field, new)
    assert [badges.wearer(code, clerk.sheets) for code in ("04a1b2c3", new)] == [None, OTTO]
