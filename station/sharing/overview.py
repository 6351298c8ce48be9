"""Every station at a glance, for the referee: what the event page shows."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from rules.effects import kind_of
from station.play.clerk import Clerk
from station.play.owed import Owed, owed_rolls
from station.sharing import known_stations
from station.sharing.messages import Report
from station.sharing.peers import Peer
from station.sharing.sync_status import SyncStatus
from station.store.checking import CLASH
from station.store.records import AnyRecord, Ended, Voided

RECENT = 2000
"""How many of the latest records are looked through for changes, and for stations not heard."""
CHANGES_SHOWN = 3

Activity = Literal["silent", "paused", "rolling", "working", "ready"]


@dataclass(frozen=True)
class Seen:
    report: Report
    here: bool = False
    present: bool = False
    heard: float | None = None
    """How many seconds ago, unless it has not been heard since this station started."""
    has: int = 0
    """It holds this station's journal up to this position."""


@dataclass(frozen=True)
class JobStatus:
    id: str
    label: str
    seconds: int
    paused: bool
    people: list[str]
    left: int | None


@dataclass(frozen=True)
class StationStatus:
    name: str
    here: bool
    state: Activity
    heard: int | None
    rolling: str
    people: tuple[str, ...]
    faults: tuple[tuple[str, str], ...]
    rules: str
    odd_rules: bool
    """Whether its games differ from those of most stations."""
    unshared: int
    jobs: list[JobStatus]


@dataclass(frozen=True)
class RefereesAct:
    what: str
    station: str
    waiting: list[str]
    """The stations that are not yet known to have it."""


@dataclass(frozen=True)
class ClashSide:
    record: str
    station: str
    what: str


@dataclass(frozen=True)
class OpenClash:
    id: str
    what: str
    sides: list[ClashSide]


@dataclass(frozen=True)
class Overview:
    paused: bool
    stations: list[StationStatus]
    changes: list[RefereesAct]
    clashes: list[OpenClash]
    retired: list[str]


def overview(clerk: Clerk, own: Report, sync_status: SyncStatus, now: float) -> Overview:
    last = clerk.journal.last_position()
    jobs = [owed for owed in owed_rolls(clerk.sheets, clerk.library, lambda _: 0) if owed.seconds]
    stations = [Seen(own, here=True, present=True, heard=0, has=last)]
    for peer, present in sync_status.peers:
        paused = peer.status.report.paused and _spoke_since_the_stop(peer, clerk)
        report = peer.status.report.model_copy(update={"paused": paused})
        stations.append(Seen(report, False, present, now - peer.heard_at, peer.has))
    recent = clerk.journal.stations_with_results(last - RECENT, clerk.journal.current_run())
    heard, retired = {seen.report.name for seen in stations}, known_stations.retired(clerk.journal)
    known = {*known_stations.counters(clerk.journal), *recent, *(job.station for job in jobs)}
    stations += [Seen(Report(name=name)) for name in known - heard]
    stations = [seen for seen in stations if seen.present or seen.report.name not in retired]
    stations.sort(key=lambda seen: (not seen.here, seen.report.name.casefold()))
    versions = Counter(seen.report.rules for seen in stations if seen.report.rules)
    usual = versions.most_common(1)[0][0]
    return Overview(
        paused=clerk.paused,
        stations=[_station(seen, jobs, clerk, usual) for seen in stations],
        changes=_changes(clerk, stations, last),
        clashes=_clashes(clerk),
        retired=sorted(retired - {seen.report.name for seen in stations}),
    )


def _spoke_since_the_stop(peer: Peer, clerk: Clerk) -> bool:
    """A report from before this stop may be of an earlier one, which has ended since."""
    if (began := clerk.stop.began) is None:
        return True
    cannot_store = peer.status.report.unsaved_stop or clerk.stop.unsaved
    return peer.heard_at >= began.at and (peer.has >= began.position or bool(cannot_store))


def _station(seen: Seen, jobs: list[Owed], clerk: Clerk, usual_rules: str) -> StationStatus:
    report = seen.report
    own_jobs = [_job(job, seen, clerk) for job in jobs if job.station == report.name]
    busy: Activity = "rolling" if report.rolling else "working" if own_jobs else "ready"
    return StationStatus(
        name=report.name,
        rolling=report.rolling,
        people=report.people,
        faults=report.faults,
        rules=report.rules,
        unshared=report.unshared,
        here=seen.here,
        state="silent" if not seen.present else "paused" if report.paused else busy,
        heard=None if seen.heard is None else round(seen.heard),
        odd_rules=report.rules not in ("", usual_rules),
        jobs=own_jobs,
    )


def _job(job: Owed, seen: Seen, clerk: Clerk) -> JobStatus:
    left = seen.report.left.get(job.id)
    if left and seen.present and not (job.paused or seen.report.paused):
        left = max(0, left - int(seen.heard or 0))
    people = [clerk.sheets.get(id, {}).get("name", id) for id in job.people]
    return JobStatus(job.id, job.label, job.seconds, job.paused, people, left)


def _changes(clerk: Clerk, stations: list[Seen], last: int) -> list[RefereesAct]:
    """The referee's latest acts, each with the stations that are not yet known to have it."""
    return [
        RefereesAct(
            what=_in_words(record),
            station=record.station,
            waiting=[seen.report.name for seen in stations if seen.has < position],
        )
        for position, record in clerk.journal.referees_acts(last - RECENT, CHANGES_SHOWN)
    ]


def _clashes(clerk: Clerk) -> list[OpenClash]:
    """Those that the referee has neither let stand nor settled by undoing one side."""
    flags = {id: fields for id, fields in clerk.sheets.items() if kind_of(id) == CLASH}
    history = clerk.journal.history()
    return [
        OpenClash(id=id, what=fields["name"], sides=_sides(clerk, fields["records"]))
        for id, fields in flags.items()
        if all(id not in history.undos and history.standing_version(id) for id in fields["records"])
    ]


def _sides(clerk: Clerk, ids: list[str]) -> list[ClashSide]:
    found = filter(None, map(clerk.journal.find, ids))
    return [ClashSide(record=r.id, station=r.station, what=_in_words(r)) for r in found]


def _in_words(record: AnyRecord) -> str:
    match record.body:
        case Ended(title=title, headline=headline):
            return f"{title}: {headline}"
        case Voided(reason=reason):
            return f"Undone: {reason or 'no reason given'}"
        case body:
            return body.reason
