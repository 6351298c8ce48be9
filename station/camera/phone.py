"""A phone as the station's camera: its key, and the checks that its frames are fresh.

A frame may be held up for any time by a phone that sleeps, or by bad Wi-Fi, and the two clocks
cannot be compared. So each reply carries a ticket, which the phone sends back with the next frame
that it takes. A frame counts only while its ticket is new. Since there is one ticket, it also keeps
a second phone's frames from being mixed with the first's.
"""

import secrets
import threading
import time
from typing import TYPE_CHECKING

from station.errors import Conflict
from station.play.invitation import Invitation
from station.runtime.controller import Controller
from station.view.model import Asked, View

if TYPE_CHECKING:  # It loads OpenCV, which a station without pictures is spared.
    from station.camera.service import CameraService

PART = "phone"
TICKET_SECONDS = 2.0
"""No less than the gap after which the tray is watched afresh, so a lost frame is such a gap."""
STOPPED = "No pictures are coming. Wake the phone, and open its camera page."
IN_USE = "Another phone or webcam is watching the tray. Stop that one first."


class Phone:
    def __init__(self) -> None:
        self.invitation = Invitation[str]()
        """Its code lets the holder send pictures."""
        self._lock = threading.Lock()
        self._ticket, self._ticket_at = "", -TICKET_SECONDS
        self._last_jpeg = b""
        self._last_question: Asked | None = None
        self._watched_at = -TICKET_SECONDS
        self._relied_on = False

    @property
    def sending(self) -> bool:
        return self._relied_on and time.monotonic() - self._watched_at < TICKET_SECONDS

    @property
    def _holds_ticket(self) -> bool:
        return time.monotonic() - self._ticket_at < TICKET_SECONDS

    def invite(self) -> None:
        self.invitation.open(self.invitation.code or secrets.token_urlsafe(16))

    def withdraw(self) -> None:
        self.invitation.withdraw()
        self._relied_on = False

    def give_way(self) -> None:
        """Pictures are coming some other way, so it is no fault if the phone sends no frames."""
        self._relied_on = self.sending

    def give_way_to_webcam(self) -> None:
        if self._holds_ticket:
            raise Conflict(IN_USE)
        self.give_way()

    def report(self, controller: Controller) -> None:
        stopped = self._relied_on and not (self.sending or self._lock.locked())
        controller.fault(PART, STOPPED if stopped else None)

    def take(self, jpeg: bytes, ticket: str, camera: "CameraService", view: View) -> str:
        """Have the tray watched in this frame if it is fresh, and return the next ticket."""
        from station.vision.pictures import decode

        with self._lock:
            in_time, question = self._holds_ticket, view.roll.question
            if (in_time and ticket != self._ticket) or (camera.live and not in_time):
                raise Conflict(IN_USE)
            frozen = jpeg == self._last_jpeg  # A working sensor is noisy, and never repeats itself.
            may_predate_question = question != self._last_question
            if in_time and not (frozen or may_predate_question):
                camera.watch(decode(jpeg), time.monotonic(), view)
                self._watched_at, self._relied_on = time.monotonic(), bool(self.invitation.code)
            self._last_jpeg, self._last_question = jpeg, question
            self._ticket, self._ticket_at = secrets.token_hex(8), time.monotonic()
            return self._ticket
