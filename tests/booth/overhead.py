"""A camera over a controller that has no threads: drawn frames, watched on the clock that skips."""

from concurrent.futures import Future
from types import SimpleNamespace

from simulation.trays import picture, pieces
from station.camera import service
from station.camera.settings import CameraSettings
from station.vision.sighting import Sighting

FRAME = 0.25


class Overhead:
    """Pieces are read as they were drawn, unless `networks` is set. All else is the real thing."""

    def __init__(self, controller, monkeypatch, **settings):
        self.networks = False
        self._controller, self._clock, self._drawn = controller, controller.clerk.clock, {}
        self._real_reader = service.answer_from
        monkeypatch.setattr(service, "time", SimpleNamespace(monotonic=self._clock))
        monkeypatch.setattr(service, "answer_from", self._read)
        self.camera = service.camera_service(self._post)
        self.camera.configure(CameraSettings(**settings))
        self.show("")

    def show(self, layout, seconds=1.0, shift=0):
        frame = picture(layout, shift)
        self._drawn[hash(frame.tobytes())] = pieces(layout, shift)
        for _ in range(round(seconds / FRAME)):
            self._clock.skip(FRAME)
            self.camera.watch(frame, self._clock(), self._controller.view())
            self._controller.tick()
        return self._controller.view()

    def throw(self, layout, seconds=1.5):
        """Clear the tray, and throw these."""
        self.show("")
        self.show(layout, FRAME, shift=-20)
        return self.show(layout, seconds)

    def _read(self, frame, ask, profile, lying, memory):
        if self.networks:
            return self._real_reader(frame, ask, profile, lying, memory)
        drawn = self._drawn[hash(frame.tobytes())]
        seen = (p for p in drawn if (p.face is None) == (ask.kind == "beads"))
        return Sighting(ask, tuple(seen), lying=lying)

    def _post(self, work):
        done = Future()
        done.set_result(work(self._controller))
        return done
