"""A camera over a desk that has no threads: drawn frames, watched on the clock that skips."""

from concurrent.futures import Future
from types import SimpleNamespace

from station.camera import service as lookout
from station.camera.settings import CameraSettings
from station.vision.sighting import Sighting
from tests.camera.trays import picture, pieces

FRAME = 0.25


class Overhead:
    """Pieces are read as they were drawn, unless `networks` is set. All else is the real thing."""

    def __init__(self, desk, monkeypatch, **settings):
        self.networks = False
        self._desk, self._clock, self._drawn = desk, desk.clerk.clock, {}
        self._real_reader = lookout.answer_from
        monkeypatch.setattr(lookout, "time", SimpleNamespace(monotonic=self._clock))
        monkeypatch.setattr(lookout, "answer_from", self._read)
        self.lookout = lookout.lookout_behind(self._post)
        self.lookout.fit(CameraSettings(**settings))
        self.show("")

    def show(self, layout, seconds=1.0, shift=0):
        frame = picture(layout, shift)
        self._drawn[id(frame)] = frame, pieces(layout, shift)
        for _ in range(round(seconds / FRAME)):
            self._clock.skip(FRAME)
            self.lookout.watch(frame, self._clock(), self._desk.view())
            self._desk.tick()
        return self._desk.view()

    def throw(self, layout, seconds=1.5):
        """Clear the tray, and throw these."""
        self.show("")
        self.show(layout, FRAME, shift=-20)
        return self.show(layout, seconds)

    def _read(self, frame, ask, profile, lying):
        if self.networks:
            return self._real_reader(frame, ask, profile, lying)
        seen = (p for p in self._drawn[id(frame)][1] if (p.face is None) == (ask.kind == "beads"))
        return Sighting(ask, tuple(seen), lying=lying)

    def _post(self, work):
        done = Future()
        done.set_result(work(self._desk))
        return done
