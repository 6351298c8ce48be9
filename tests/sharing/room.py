"""Stations that share through the real exchange, over a made-up network that a test can spoil."""

import random
from collections import Counter
from contextlib import suppress

from rules.effects import Effect
from simulation.stations import roll
from station.errors import NotStored
from station.sharing import known_stations
from station.sharing.clashes import Clashes
from station.sharing.exchange import EVERYONE, Exchange
from station.sharing.messages import packed, unpacked
from station.sharing.reporting import report_of
from station.sharing.unsaved_stops import follow_stops
from tests.bench import Clock, controller_in
from tests.survival.dabbling import folded_afresh

CREW = {
    "zoe": {"name": "Zoë", "body": 3, "mettle": 4, "structures": 1, "diving": 1, "sonar": 1},
    "otto": {"name": "Otto", "body": 4, "mettle": 3, "structures": 1, "diving": 1, "sonar": 1},
}


def enrol(clerk):
    clerk.edit([Effect("create", f"character/{id}", value=f) for id, f in CREW.items()], "Roster")


def seat(clerk, who="zoe", job="Patch the hull"):
    return roll(clerk, procedure="beads.work", lead=who, job=job)


class Node:
    def __init__(self, room, folder, name):
        self.room, self.folder, self.name = room, folder, name
        self.controller = controller_in(folder, room.clock, name=name, samples=False)
        self.clerk, self.journal = self.controller.clerk, self.controller.clerk.journal
        self.journal._db.execute("PRAGMA synchronous = OFF")
        self.cut = False
        self._clashes = Clashes(self.journal, name)
        self.exchange = Exchange(
            self.journal.writer, self.journal, self._send, self._store, room.clock
        )
        self.exchange.connected()

    def _send(self, to, message):
        packet = packed(message, "spring")
        self.room.sent[message.kind] += len(packet)
        if not self.cut:
            self.room.air.append((self, to, packet))

    def _store(self, records):
        self._clashes.accept(self.clerk, records)

    def tick(self):
        present = self.exchange.peers.present()
        known_stations.learn(self.journal, [peer.status.report for peer in present])
        follow_stops(self.clerk, present, self.exchange.ranges.had)
        self.exchange.tick(report_of(self.controller, 0))
        self.clerk.refold()

    def fill_card(self, full=True):
        self.journal._db.execute(f"PRAGMA query_only = {full}")


class Room:
    def __init__(self, folder, seed=0):
        self.folder, self.clock, self.random = folder, Clock(), random.Random(seed)
        self.nodes, self.air, self.sent = [], [], Counter()
        self.loss = 0
        """The share of messages that are lost, and the share that come again, late."""

    def join(self, name, folder=None):
        self.nodes.append(node := Node(self, self.folder / (folder or name), name))
        return node

    def leave(self, node):
        self.nodes.remove(node)
        node.journal.close()

    def restart(self, node):
        self.leave(node)
        return self.join(node.name, node.folder.name)

    def wait(self, seconds):
        for _ in range(int(seconds * 2)):
            self.clock.skip(0.5)
            for node in self.nodes:
                node.tick()
            self._deliver()

    def agree(self):
        """Mend the network, wait, and check that everyone holds and shows the same."""
        self.loss = 0
        for node in self.nodes:
            node.cut = False
        self.wait(25)
        first, *others = self.nodes
        assert first.clerk.sheets == folded_afresh(first.clerk)
        for node in others:
            assert list(node.journal.records()) == list(first.journal.records())
            assert list(node.clerk.sheets.items()) == list(first.clerk.sheets.items())

    def _deliver(self):
        late = []
        while self.air:
            sender, to, packet = flying = self.air.pop(0)
            if self.random.random() < self.loss:
                late.append(flying)
            for node in self.nodes:
                hears = node is not sender and to in (EVERYONE, node.journal.writer)
                if hears and not node.cut and self.random.random() >= self.loss:
                    with suppress(NotStored):
                        node.exchange.hear(sender.journal.writer, unpacked(packet, "spring"))
        self.air = late


def clerking(station, work, *arguments, **keywords):
    """Call `work` with the clerk of a station that has threads."""
    return station.loop.post(
        lambda controller: work(controller.clerk, *arguments, **keywords)
    ).result()


def holds(station, record):
    return clerking(station, lambda clerk: clerk.journal.find(record.id))
