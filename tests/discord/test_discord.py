"""Results reach Discord once, in order, and never hold up play."""

import logging
from dataclasses import replace

import pytest

from rules.errors import BadInput
from simulation.process import Running
from station.app.config import load_config
from station.discord import device
from station.discord.outbox import Outbox
from station.discord.wording import message
from station.view.model import Result, RollView
from tests.bench import controller_in, station_in, until
from tests.devices.rig import fault_of
from tests.discord.mock_discord import BLOCKED, TOKEN, MockDiscord
from tests.play.refereeing import correct
from tests.sharing.room import clerking, roll


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setattr(device, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(device, "RETRY_SECONDS", (0.02, 0.05))
    with MockDiscord() as mock:
        yield mock


@pytest.fixture
def discord(offline):
    offline.come_online()
    return offline


@pytest.fixture
def medbay(tmp_path, discord):
    with station_in(tmp_path, discord={"webhook": f"{discord.url}?thread_id=77"}) as station:
        until(lambda: discord.calls)
        yield station


def headlines(discord):
    return [text.split("**")[1] for text in discord.channel]


def test_public_results_are_posted_and_the_referees_changes_edit_them(medbay, discord):
    clerking(medbay, roll, hidden=True)
    failed = clerking(medbay, roll, "red")
    until(lambda: discord.channel)
    assert discord.channel[0].startswith(f"❌ **Failure** · {failed.body.title} · medbay\nred")
    clerking(medbay, correct, failed.id, 0, "navy", "A private reason")
    until(lambda: headlines(discord) == ["Success"])
    assert discord.channel[0].endswith("*Corrected by the referee.*")
    clerking(medbay, lambda clerk: clerk.undo(clerk.closings[False].record.id, "A private reason"))
    until(lambda: headlines(discord) == ["Undone"])
    assert [method for method, *_ in discord.calls] == ["GET", "POST", "PATCH", "PATCH"]
    for _, _, query, body in discord.calls[1:]:
        assert query["thread_id"] == ["77"]
        assert body["allowed_mentions"] == {"parse": []}
        assert "private" not in body["content"]


def test_the_outbox_survives_restarts_and_posts_nothing_twice(tmp_path, offline):
    with station_in(tmp_path) as station:
        clerking(station, roll)  # From before there was a webhook.
    with station_in(tmp_path, discord=offline.url) as station:
        assert "Cannot reach" in until(lambda: fault_of(station, "discord"))
        first, taken_back, _ = [clerking(station, roll, text) for text in ("red", "red", "navy")]
        clerking(station, lambda clerk: clerk.undo(taken_back.id))
    offline.come_online()
    with station_in(tmp_path, discord=offline.url):
        until(lambda: len(offline.channel) == 2)
    assert headlines(offline) == ["Failure", "Success"]
    with station_in(tmp_path, discord=offline.url) as station:
        clerking(station, correct, first.id, 0, "navy", "Misread")
        until(lambda: headlines(offline) == ["Success", "Success"])


def test_a_plug_pulled_while_discord_is_slow_delays_nothing_and_repeats_nothing(tmp_path, discord):
    (tmp_path / "station.yaml").write_text(f"discord: {discord.url}")
    discord.mishaps = ["stall"]
    with Running(tmp_path / "data", "--config", tmp_path / "station.yaml") as box:
        until(lambda: discord.calls)
        for text in "red", "navy":
            box.begin("beads.test", skill=1)
            assert box.answer(text)["outcome"]
            until(lambda: discord.channel)
    with station_in(tmp_path / "data", discord=discord.url):
        until(lambda: len(discord.channel) > 1)
    assert headlines(discord) == ["Failure", "Success"]


@pytest.mark.parametrize(
    ("mishap", "pause"),
    [
        (
            (429, {"message": "You are being rate limited.", "retry_after": 0.2, "global": False}),
            0.2,
        ),
        ((429, None, {"Retry-After": "0.2"}), 0.2),
        ((502, None), 0.02),
        ((521, b"<html>Web server is down</html>"), 0.02),
        ((403, b"error code: 1010"), 0.02),
        (BLOCKED, 0.02),
    ],
)
def test_a_message_that_was_not_taken_is_sent_again_after_the_wait(medbay, discord, mishap, pause):
    discord.mishaps = [mishap]
    clerking(medbay, roll, "red")
    clerking(medbay, roll)
    until(lambda: len(discord.channel) == 2)
    assert headlines(discord) == ["Failure", "Success"]
    assert discord.calls[2][1] - discord.calls[1][1] >= pause


def test_a_proxy_that_blocks_from_the_start_is_outlasted(tmp_path, discord):
    discord.blocking = True
    with station_in(tmp_path, discord=discord.url) as station:
        assert "when it is back" in until(lambda: fault_of(station, "discord"))
        clerking(station, roll)
        until(lambda: [method for method, *_ in discord.calls].count("POST") > 1)
        discord.blocking = False
        until(lambda: discord.channel and not fault_of(station, "discord"))
    assert headlines(discord) == ["Success"]


def test_a_message_that_discord_forbids_does_not_hold_up_the_next(medbay, discord):
    discord.mishaps = [(403, {"message": "Blocked by automatic moderation", "code": 200000})]
    clerking(medbay, roll, "red")
    assert "refused a result" in until(lambda: fault_of(medbay, "discord"))
    clerking(medbay, roll)
    until(lambda: headlines(discord) == ["Success"])


def test_a_spent_rate_limit_is_waited_out(medbay, discord):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.2"}
    discord.mishaps = [(200, {"id": "1"}, spent)]
    clerking(medbay, roll)
    clerking(medbay, roll)
    until(lambda: discord.channel)
    assert discord.calls[2][1] - discord.calls[1][1] >= 0.2


def test_a_message_whose_answer_was_lost_is_not_sent_again(medbay, discord):
    discord.mishaps = ["hang up"]
    clerking(medbay, roll, "red")
    assert "not sent twice" in until(lambda: fault_of(medbay, "discord"))
    clerking(medbay, roll)
    until(lambda: not fault_of(medbay, "discord"))
    assert headlines(discord) == ["Failure", "Success"]


def test_a_message_that_a_moderator_deleted_stops_nothing(medbay, discord):
    result = clerking(medbay, roll, "red")
    until(lambda: discord.channel)
    discord.messages.clear()
    clerking(medbay, lambda clerk: clerk.undo(result.id))
    clerking(medbay, roll)
    until(lambda: headlines(discord) == ["Success"])


@pytest.mark.parametrize("part", ["/1234/", f"/{TOKEN}"], ids=["deleted", "wrong token"])
def test_a_revoked_webhook_is_called_once_and_never_logged(tmp_path, discord, caplog, part):
    caplog.set_level(logging.DEBUG)
    with station_in(tmp_path, discord=discord.url.replace(part, f"/9{part[1:]}")) as station:
        assert "does not know" in until(lambda: fault_of(station, "discord"))
        clerking(station, roll)
    assert len(discord.calls) == 1
    with station_in(tmp_path, discord=discord.url):
        until(lambda: discord.channel)
    assert "does not know" in caplog.text and TOKEN not in caplog.text


def test_another_stations_results_are_not_posted_but_its_corrections_are(tmp_path):
    here, clone = controller_in(tmp_path / "here").clerk, controller_in(tmp_path / "clone").clerk
    outbox = Outbox(tmp_path, here.journal, here.journal.writer)
    mine = roll(here, "red")
    outbox.follow()
    outbox.mark(outbox.next().roll, "55", due=False)
    clone.accept([mine])
    roll(clone)
    correct(clone, mine.id, 0, "navy", "Misread")
    here.accept(clone.journal.records())
    outbox.follow()
    post = outbox.next()
    assert (post.message, post.text.split("**")[1]) == ("55", "Success")
    outbox.mark(post.roll, "55", due=False)
    assert outbox.next() is None


def test_names_stay_text_and_a_long_story_fits():
    roll = RollView("Test", result=Result("id", "Success", "success", {}))
    said = replace(roll, lines=("# @everyone **[x](https://a.b)** <@1>\n> hi", "- Zoë: 3 + 1"))
    assert message("a_b", said, corrected=False).splitlines() == [
        r"✅ **Success** · Test · a\_b",
        r"\# \@everyone \*\*\[x\](https\://a.b)\*\* \<\@1\> \> hi",
        r"\- Zoë: 3 + 1",
    ]
    long = message("medbay", replace(roll, lines=("🐙" * 3000,)), corrected=True)
    assert 3990 < len(long.encode("utf-16-le")) <= 4000


@pytest.mark.parametrize(
    "section",
    [
        f"discord.com/{TOKEN}",
        f"{{webhook: 'http://x/{TOKEN}'}}",
        f"{{url: {TOKEN}}}",
        f"[{TOKEN}]",
        "",
    ],
)
def test_a_wrong_address_is_refused_without_being_repeated(tmp_path, section):
    (tmp_path / "station.yaml").write_text(f"discord: {section}")
    with pytest.raises(BadInput, match="webhook") as refusal:
        load_config(tmp_path / "station.yaml")
    assert TOKEN[:6] not in str(refusal.value)
