"""Every station of the event, remembered through restarts and new runs until it is retired.

The safety stop's all-clear counts these. Each name has a counter, which is odd while the station is
retired. Stations tell each other their counters and keep the highest, so that all come to agree,
and a blank spare learns of stations that it has never heard.
"""

from collections.abc import Collection, Iterable, Mapping

from rules.errors import BadInput, quoted
from station.sharing.messages import MOST_STATIONS, Report
from station.store.journal import Journal
from station.store.queries import JournalReader

NOTE = "stations"


def counters(journal: JournalReader) -> dict[str, int]:
    return dict(journal.note(NOTE) or {})


def retired(journal: JournalReader) -> set[str]:
    return {name for name, counter in counters(journal).items() if counter % 2}


def active(journal: JournalReader) -> set[str]:
    return counters(journal).keys() - retired(journal)


def learn(journal: Journal, present: Collection[Report], names: Iterable[str] = ()) -> None:
    """Take in these names and what the present stations know. One that is heard is not retired."""
    known = dict.fromkeys(names, 0) | counters(journal)
    for report in present:
        for name, counter in report.stations.items():
            known[name] = max(counter, known.get(name, 0))
    for report in present:
        counter = known.get(report.name, 0)
        known[report.name] = counter + counter % 2
    _keep(journal, known)


def set_retired(journal: Journal, name: str, wanted: bool) -> None:
    known = counters(journal)
    if name not in known and not wanted:
        raise BadInput(f"There is no retired station {quoted(name)}.")
    counter = known.get(name, 0)
    _keep(journal, known | {name: counter + (counter % 2 != wanted)})


def _keep(journal: Journal, known: Mapping[str, int]) -> None:
    active_first = sorted(known.items(), key=lambda each: (each[1] % 2, each[0]))
    if (kept := dict(active_first[:MOST_STATIONS])) != counters(journal):
        journal.remember(NOTE, kept)
