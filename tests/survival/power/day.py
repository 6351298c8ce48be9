"""A station's life from a blank card, with every kind of thing that it stores.

After each act it prints its whole `state`, which is what a user could then have been shown.
"""

import hashlib
import io
import json
import os
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.pi import root_helper
from simulation.stations import controller_in, roll
from station.app.config import Config
from station.app.game_files import GameFiles
from station.app.scratch_games import FileChange
from station.app.settings.config_file import ConfigFile
from station.app.settings.history import SettingsHistory
from station.camera.album import Album
from station.discord.outbox import Outbox
from station.play import restoring
from station.play.pin import referees_pin
from station.store import fold, outbox, salvage
from station.store.backup import backup_chunks
from station.vision.profile import BeadLesson, ProfileChange
from tests.survival.dabbling import dabble

SAVED_FILES = ("data/[!.]*/[!.]*", "data/*settings*", "station.yaml")
GAME = b"system: dice\nrolls: {hit: {formula: d20+%d}}\n"


def start(card):
    """As `Station` does, but with no threads. A card that needs salvaging has failed."""
    assert salvage.salvage_if_damaged(card / "data") is None
    return controller_in(card / "data").clerk


def state(card, clerk):
    """Each value must change all at once, or not at all."""
    journal = clerk.journal
    turns = {hidden: turn.question_id for hidden, turn in clerk.turns.items()}
    play = [[each.id for each in journal.records()], turns, clerk.sheets, clerk.public_sheets]
    files = [path for pattern in SAVED_FILES for path in card.glob(pattern) if path.is_file()]
    return {
        "play": _digest(json.dumps(play, sort_keys=True).encode()),
        "pin": journal.note("pin"),
        "paused": clerk.paused,
        "outbox": _posts(card / "data"),
        **{str(path.relative_to(card)): _digest(path.read_bytes()) for path in files},
    }


def live(card, luck, rounds):
    data = card / "data"

    def show():
        os.write(1, json.dumps(state(card, clerk)).encode())

    for _ in range(rounds):
        clerk = start(card)
        with closing(clerk.journal):
            show()
            referees_pin(clerk.journal)
            show()
            for act in luck.sample(ACTS, len(ACTS)):
                for _ in act(data, clerk, luck):
                    show()


def _play(data, clerk, luck):
    for _ in range(25):
        dabble(luck, clerk, hidden=luck.random() < 0.2)
        yield
    for turn in list(clerk.turns.values()):
        clerk.abandon(turn.question_id, "", referee=True)
        yield


def _post(data, clerk, luck):
    """The calls that the Discord device makes around a post, and around its undo."""
    with closing(Outbox(data, clerk.journal, clerk.journal.writer)) as posts:
        yield
        clerk.begin("beads.test", {"skill": 1}, referee=True)
        yield
        clerk.answer(clerk.turns[False].question_id, "navy", "test", referee=True)
        yield
        result = clerk.closings[False].record.id
        posts.follow()
        yield
        for message in ("", "1234"):
            posts.mark(result, message, due=False)
            yield
        clerk.undo(result)
        yield
        posts.follow()
        yield


def _teach(data, clerk, luck):
    for _ in range(2):
        ProfileChange(added=(_lesson(luck),)).store(data / "profile")
        yield


def _photograph(data, clerk, luck):
    assert Album(data / "photos", 10**6).keep(luck.randbytes(3000), "abc-0")
    yield


def _change_a_game(data, clerk, luck):
    files = GameFiles(data, Config())
    for content in (GAME % luck.randrange(99), GAME % 99, None):
        files.write(FileChange("own.yaml", content))
        yield


def _change_settings(data, clerk, luck):
    """As a laptop saves them, and then as a Pi does."""
    for number in range(2):
        text = f"name: box {luck.random()} {number}"
        SettingsHistory(data).add(text, {}, [])
        yield
        ConfigFile(data).write(text)
        yield
        root_helper.save(data.parent, "station.yaml", text)
        yield


def _restore(data, clerk, luck):
    with TemporaryDirectory() as folder:
        other = Path(folder)
        theirs = controller_in(other).clerk
        for _ in range(5):
            roll(theirs)
        ProfileChange(added=(_lesson(luck),)).store(other / "profile")
        GameFiles(other, Config()).write(FileChange(f"g{luck.randrange(9999)}.yaml", GAME % 1))
        backup = io.BytesIO(b"".join(backup_chunks(other)))
        theirs.journal.close()
    restoring.restore(backup, data, _Running(clerk), code=False)
    yield


def _stop_unsaved(data, clerk, luck):
    """A safety stop as it is held when the card is too full for a record."""
    for held in ("called", ""):
        clerk.stop.hold(held)
        yield


ACTS = (
    *(_play, _post, _teach, _photograph),
    *(_change_a_game, _change_settings, _restore, _stop_unsaved),
)


class _Running:
    def __init__(self, clerk):
        self.clerk = clerk
        self.add_notes = restoring.StoppedStation(clerk.journal).add_notes

    def add_records(self, records):
        self.clerk.accept(records)
        return len(records)


def _lesson(luck):
    return BeadLesson(colours=(tuple(luck.randbytes(3)),) * 99, names=("red",) * 99)


def _posts(data):
    if not (data / outbox.FILE_NAME).exists():
        return []
    with closing(sqlite3.connect(data / outbox.FILE_NAME)) as db:
        has_tables = db.execute("PRAGMA user_version").fetchone()[0]
        return list(map(list, db.execute("SELECT * FROM posts"))) if has_tables else []


def _digest(content):
    return hashlib.sha256(content).hexdigest()[:12]


if __name__ == "__main__":
    fold.SNAPSHOT_EVERY = 3
    live(Path(sys.argv[1]), random.Random(sys.argv[2]), int(sys.argv[3]))
