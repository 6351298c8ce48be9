"""Queries that a key press may wait for do not read the whole journal."""

import sqlite3
from contextlib import closing

from simulation.stations import roll
from station.store.journal import Journal
from tests.bench import controller_in
from tests.play.refereeing import correct


def test_an_older_journal_gains_the_index_that_finds_corrections(tmp_path):
    clerk = controller_in(tmp_path).clerk
    result = roll(clerk)
    correct(clerk, result.id, 0, "red", "Misread")
    clerk.journal.close()
    with closing(sqlite3.connect(clerk.journal.path)) as db:
        db.execute("DROP INDEX records_corrections")

    with closing(Journal(tmp_path, "medbay")) as journal:
        asked = []
        journal._db.set_trace_callback(asked.append)
        assert [each.replaces for each in journal.corrections_of(result)] == [result.id]
        ((*_, plan),) = journal._db.execute(f"EXPLAIN QUERY PLAN {asked[0]}")
    assert "records_corrections" in plan
