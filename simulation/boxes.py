"""Stations as real processes, each on its own wire to a broker."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Any, Self

import httpx

from simulation.network import Mosquitto, Wire
from simulation.process import Running
from station.store.queries import JournalReader
from station.store.records import AnyRecord


class Box:
    def __init__(self, folder: Path, name: str, broker: Mosquitto, *, wired: bool = True) -> None:
        self.name, self.data = name, folder / name
        self.wire = Wire(broker) if wired else None
        self._config = folder / f"{name}.yaml"
        port = self.wire.port if self.wire else broker.port
        self._config.write_text(
            f"name: {name}\nmqtt: {{host: 127.0.0.1, port: {port}, event: spring}}"
        )
        self.running: Running | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        if self.wire:
            self.wire.close()

    def start(self) -> None:
        self.running = self.running or Running(self.data, "--config", self._config)

    def kill(self) -> None:
        running, self.running = self.running, None
        if running:
            running.pull_the_plug()

    def wipe(self) -> None:
        self.kill()
        shutil.rmtree(self.data)

    @property
    def web(self) -> httpx.Client:
        if not (running := self.running):
            raise httpx.ConnectError(f"{self.name} is switched off.")
        return running.web

    def get(self, path: str, **query: Any) -> Any:
        return self.web.get(path, params=query).raise_for_status().json()

    def post(self, path: str, **body: object) -> Any:
        return self.web.post(path, json=body).raise_for_status().json()

    def records(self) -> list[AnyRecord]:
        with closing(JournalReader(self.data)) as journal:
            return list(journal.records())
