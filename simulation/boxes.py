"""Stations as real processes, each on its own wire to a broker."""

import shutil
from contextlib import closing

from simulation.network import Wire
from simulation.process import Running
from station.store.queries import JournalReader


class Box:
    def __init__(self, folder, name, broker, *, wired=True):
        self.name, self.data = name, folder / name
        self.wire = Wire(broker) if wired else None
        self._config = folder / f"{name}.yaml"
        port = self.wire.port if self.wire else broker.port
        self._config.write_text(
            f"name: {name}\nmqtt: {{host: 127.0.0.1, port: {port}, event: spring}}"
        )
        self.running = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        if self.wire:
            self.wire.close()

    def start(self):
        self.running = self.running or Running(self.data, "--config", self._config)

    def kill(self):
        running, self.running = self.running, None
        if running:
            running.pull_the_plug()

    def wipe(self):
        self.kill()
        shutil.rmtree(self.data)

    def get(self, path, **query):
        return self.running.web.get(path, params=query).raise_for_status().json()

    def post(self, path, **body):
        return self.running.web.post(path, json=body).raise_for_status().json()

    def records(self):
        with closing(JournalReader(self.data)) as journal:
            return list(journal.records())
