"""Sharing as a device: one thread between the broker and the controller.

It reads the journal through a connection of its own, and checks what arrives before the loop sees
it. So the loop's part is short: the clerk commits one batch of sound records, or folds one stride.
"""

import json
import re
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import TypeVar

from rules.errors import BadInput
from station.errors import NotStored
from station.play.outputs import OutputCalls
from station.runtime.controller import Controller
from station.runtime.link import Link
from station.sharing import known_stations
from station.sharing.broker import Broker, Connected, Fired, Left, Packet
from station.sharing.clashes import Clashes
from station.sharing.cues import gauges_cue, result_cues, state_cue
from station.sharing.exchange import Exchange
from station.sharing.inbox import Inbox
from station.sharing.membership import join, other_event
from station.sharing.messages import LARGEST_PACKET, Ignored, Message, Report, packed, unpacked
from station.sharing.peers import in_topic
from station.sharing.reporting import Unshared, report_of
from station.sharing.settings import MqttSettings
from station.sharing.sync_status import SyncStatus
from station.sharing.unsaved_stops import follow_stops
from station.store.history import FOLD_VERSION
from station.store.queries import JournalReader
from station.store.records import WRITER, AnyRecord
from station.view.result_feed import ResultFeed

TICK = 0.25

T = TypeVar("T")


def run(link: Link, settings: MqttSettings) -> None:
    services = link.services
    journal = link.post(lambda controller: controller.clerk.journal).result()
    with closing(JournalReader(journal.path.parent)) as reader:
        if other := other_event(reader, settings.event):
            raise BadInput(f"This station still holds the event '{other}'. See its Event page.")
        session = Session(link, settings, reader, journal.station, journal.writer)
        journal.listeners.append(session.inbox.wake)
        try:
            session.broker.open()
            while link.running():
                session.step()
            session.exchange.say_new_records()
        finally:
            journal.listeners.remove(session.inbox.wake)
            session.broker.close()
            services.put(replace(services.get(SyncStatus), connected=False))


class Session:
    def __init__(
        self, link: Link, settings: MqttSettings, reader: JournalReader, name: str, writer: str
    ) -> None:
        self._link, self._name, self._writer = link, name, writer
        self._reader = reader
        self._event = settings.event
        self.inbox = Inbox()
        self.broker = Broker(settings, name, writer, self.inbox.put)
        self.exchange = Exchange(writer, reader, self._send, self._store, time.monotonic)
        self._clashes = Clashes(reader, name)
        self._unshared = self._in_loop(lambda controller: Unshared(controller.clerk.journal))
        self._feed = self._in_loop(lambda controller: ResultFeed(controller.clerk))
        self._cued_up_to = 0
        self._retained: dict[str, str] = {}
        self._folded = self._joined = self._too_large = False
        self._tick_at, self._names_read_to = 0.0, 0

    def step(self) -> None:
        wait = 0 if self._may_refold() else max(0, self._tick_at - time.monotonic())
        match self.inbox.get(wait):
            case Connected():
                self.exchange.connected()
                self._tick_at, self._retained = 0.0, dict.fromkeys(self._retained, "")
            case Fired(output):
                self._link.services.get(OutputCalls).fire(output)
            case Left(name):
                self.exchange.peers.left(name)
            case Packet() as packet:
                self._hear(packet)
        self.exchange.say_new_records()
        self._cue_results()
        if self._may_refold():
            self._folded = self._in_loop(lambda controller: controller.clerk.refold())
        if time.monotonic() >= self._tick_at:
            self._tick_at = time.monotonic() + TICK
            self._tick()

    def _may_refold(self) -> bool:
        """Not while batches are still coming, since each could send the fold back again."""
        return not self._folded and not self.exchange.in_mid_pull

    def _hear(self, packet: Packet) -> None:
        try:
            if packet.retained or not re.fullmatch(WRITER, packet.sender):
                raise Ignored("foreign")
            message = unpacked(packet.payload, self._event)
        except Ignored as ignored:
            self.exchange.ignored[ignored.why] += 1
            return
        # The controller shows a full card as a fault, and lost records are asked for again.
        if not self._joined:
            with suppress(NotStored):
                self._in_loop(lambda controller: join(controller.clerk.journal, self._event))
                self._joined = True
        with suppress(NotStored):
            self.exchange.hear(packet.sender, message)

    def _store(self, records: Sequence[AnyRecord]) -> None:
        self._folded = False
        self._in_loop(lambda controller: self._clashes.accept(controller.clerk, records))

    def _send(self, to: str, message: Message) -> None:
        packet = packed(message, self._event)
        if len(packet) > LARGEST_PACKET:
            self._too_large = True
        else:
            self.broker.send(to, packet)

    def _cue_results(self) -> None:
        written = self.exchange.ranges.last_of(self._writer)
        if written > self._cued_up_to:
            self._cued_up_to = written
            for news in self._in_loop(lambda _: self._feed.latest()):
                for subject, cue in result_cues(news):
                    self.broker.cue(subject, json.dumps(cue))

    def _cue_states(self) -> None:
        view = self._link.view
        states = {"state": state_cue(view)}
        if view.gauges or "gauges" in self._retained:
            states["gauges"] = gauges_cue(view)
        for subject, state in states.items():
            if (message := json.dumps(state)) != self._retained.get(subject):
                self._retained[subject] = message
                self.broker.cue(subject, message, retain=True)

    def _tick(self) -> None:
        exchange, peers = self.exchange, self.exchange.peers
        shared = max((peer.has for peer in peers.known()), default=0)
        after, self._names_read_to = self._names_read_to, self._reader.last_position()
        names = self._reader.stations_with_records(after)

        def look(controller: Controller) -> Report:
            clerk, present = controller.clerk, peers.present()
            known_stations.learn(clerk.journal, [peer.status.report for peer in present], names)
            follow_stops(clerk, present, exchange.ranges.had)
            return report_of(controller, self._unshared.count(shared))

        exchange.tick(report := self._in_loop(look))
        self._cue_states()
        if trouble := self.broker.trouble or self._trouble():
            self._link.fault(trouble)
        elif self.broker.connected:
            self._link.working()
        status = SyncStatus(
            report.unshared,
            [(replace(peer), peers.is_present(peer)) for peer in peers.known()],
            exchange.ignored + self.inbox.counts(),
            self.broker.connected,
            exchange.in_mid_pull or not self._folded,
        )
        self._link.services.put(status)

    def _trouble(self) -> str | None:
        if self._too_large:
            return "A record here is too large to share."
        others = [peer.status.report for peer in self.exchange.peers.present()]
        if in_topic(self._name) in (in_topic(other.name) for other in others):
            return "Another station has the same name. Give each its own."
        older = sorted(other.name for other in others if other.fold < FOLD_VERSION)
        if older and self._reader.history().needs_this_release:
            return f"Upgrade {', '.join(older)}: its sheets differ, as it applies corrections last."
        return None

    def _in_loop(self, work: Callable[[Controller], T]) -> T:
        return self._link.post(work).result()
