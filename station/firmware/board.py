"""The board's one loop. It greets until a station says what is fitted, and then runs those parts.

Every message but an event is sent again and again, so losing one does no harm.
"""

from time import ticks_diff, ticks_ms

import machine

from firmware.badges import Badges
from firmware.chute import Chute
from firmware.frames import PROTOCOL, checksum
from firmware.keys import Keys
from firmware.part import Part
from firmware.ring import NO_STATION, Ring
from firmware.wire import Inbox, Outbox, send

HELLO_MS = 250
ALONE_AFTER_MS = 3000
WATCHDOG_MS = 8000


class Board:
    def __init__(self) -> None:
        self._inbox, self._outbox = Inbox(), Outbox()
        self._fitted = ""
        """The checksum of the list of parts, by which the station knows that it was heard."""
        self._parts: list[Part] = []
        self._ring = Ring()
        self._watchdog: machine.WDT | None = None
        self._heard_at = ticks_ms()

    def run(self) -> None:
        while True:
            troubles = [f"{part.name}:{part.trouble}" for part in self._parts if part.trouble]
            send("hello", PROTOCOL, self._outbox.boot, self._fitted, *troubles)
            greeted_at = ticks_ms()
            alone = ticks_diff(greeted_at, self._heard_at) > ALONE_AFTER_MS
            if alone and self._ring.look[0] != "off":  # A clean shutdown leaves it dark.
                self._ring.look = NO_STATION
            while ticks_diff(ticks_ms(), greeted_at) < HELLO_MS:
                self._turn()

    def _turn(self) -> None:
        if self._watchdog:
            self._watchdog.feed()
        words = self._inbox.receive(wait_ms=1)
        if words:
            self._obey(words[0], words[1:])
        for part in self._parts:
            part.take_turn()
        self._outbox.send_due()

    def _obey(self, order: str, words: list[str]) -> None:
        if order == "ack":
            self._outbox.acknowledged(words[0], int(words[1]))
        elif order == "show":
            self._heard_at = ticks_ms()
            self._outbox.moment = words[0]
            self._ring.look = words[1], int(words[2], 16), int(words[3])
        elif order == "fit" and self._fitted != checksum(",".join(words)):
            if self._fitted:  # Only a reset puts every pin back as it was.
                machine.reset()
            self._fit([word.split(":") for word in words])
            self._fitted = checksum(",".join(words))
            # It cannot be stopped, so it waits for a station: a board on the bench can be flashed.
            self._watchdog = machine.WDT(timeout=WATCHDOG_MS)

    def _fit(self, wanted: list[list[str]]) -> None:
        add = self._outbox.add
        parts = {part[0]: part[1:] for part in wanted}
        buttons = [(part[1], int(part[2])) for part in wanted if part[0] == "button"]
        if buttons or "keypad" in parts:
            self._parts.append(Part("keys", Keys("keypad" in parts, buttons, self._press).run))
        if "ring" in parts:
            self._ring.count, self._ring.brightness = map(int, parts["ring"])
            self._parts.append(Part("ring", self._ring.run))
        if "chute" in parts:
            self._parts.append(Part("chute", Chute(lambda light: add("bead", *light)).run))
        if "badges" in parts:
            self._parts.append(Part("badges", Badges(self._badge).run))

    def _press(self, key: str) -> None:
        self._ring.blip()
        self._outbox.add("key", key)

    def _badge(self, number: str) -> None:
        self._ring.blip()
        self._outbox.add("badge", number)
