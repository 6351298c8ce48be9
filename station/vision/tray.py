"""Watching the tray, so that one throw gives one reading. Frames and times in, verdicts out.

The tray is read only when it has come to rest with no hand over it, from the mean of those frames.
What lies there is fresh only if the tray was seen clear after the question was asked, and only what
is fresh can be sure. So a bump, a restart or a new question never counts old dice, and a throw
equal to the last one counts. A verdict names its question, and can answer no other. While no roll
is open, fresh dice that were thrown, and not put down, can make a `Throw`.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from rules.asks import Ask, BeadsAsk, ChanceAsk, DiceAsk
from rules.phrases import _
from rules.pieces import Group
from station.vision.changes import (
    Thumbnail,
    averaged,
    changed_at,
    covered,
    moved,
    overlooked,
    thumbnail,
)
from station.vision.pictures import Frame
from station.vision.reading import WHOLE_PICTURE, Box, Piece
from station.vision.sighting import Sighting, kept_count, readable, shows_kept_face
from station.vision.throws import Arrival

STILL_SECONDS = 0.19
"""Three frames at 15 a second, with room for their jitter."""
AVERAGED_FRAMES = 3
DOUBT_SECONDS = 0.6
HINT_SECONDS = 1.5
SHORT_SECONDS = {"dice": 2.5, "beads": 6.0}
"""How long too few pieces may lie before it is a doubt. Beads come one at a time."""
COVERED_SECONDS = 2.5
"""Whatever covers the tray and keeps still for this long may be a change of light instead."""
THROW_SECONDS = 0.8
"""With nothing asked, nobody knows how many dice are coming. A throw is over after this long."""
JOINING_SECONDS = 4.0
"""A die that lands within this long of the one before belongs to the same throw."""

ANY_DICE = DiceAsk("", (Group("any", 0),))
"""What is looked for while nothing is asked."""

See = Callable[[Frame, Ask, int | None], Sighting]
"""Reads a frame for a question, given how many kept dice lie in the tray."""


class OpenQuestion(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def ask(self) -> Ask: ...


@dataclass(frozen=True, eq=False)
class Verdict:
    """What to do about a question: take a sighting, or else give the players a hint."""

    question: str
    frame: Frame
    sighting: Sighting | None = None
    hint: str = ""
    claims: float | None = None
    """If the pieces are those of a `Throw`, when that began."""

    @property
    def gist(self) -> object:
        return (self.sighting.text, self.sighting.doubt) if self.sighting else self.hint


@dataclass(frozen=True, eq=False)
class Throw:
    """Dice that were thrown while nothing was asked."""

    began: float
    """When its first die came to rest. A throw that more dice have joined keeps this time."""
    landed: float
    frame: Frame
    pieces: tuple[Piece, ...]
    doubt: str | None


@dataclass(frozen=True, eq=False)
class StillTray:
    """The tray at rest."""

    frame: Frame
    thumb: Thumbnail
    sighting: Sighting
    since: float

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.sighting.pieces

    def leads_to(self, later: "StillTray") -> bool:
        """Whether pieces coming and going are all that happened in between."""
        boxes = [piece.box for piece in (*self.pieces, *later.pieces)]
        return not covered(self.thumb, later.thumb, boxes)


class TrayWatcher:
    """With `early`, a throw counts for a roll that is begun within that many seconds after it.

    Between rolls it looks for more of what was last asked for or, with `expect_dice`, for dice.
    With `just_throw` it always looks for dice, and only those that were thrown are fresh.
    """

    def __init__(
        self,
        see: See,
        area: Box = WHOLE_PICTURE,
        early: float = 0,
        *,
        expect_dice: bool = False,
        just_throw: bool = False,
    ) -> None:
        self._see, self._area, self._early = see, area, early
        self._expect_dice, self._just_throw = expect_dice or just_throw, just_throw
        self.throw: Throw | None = None
        """The latest that is over. It is a new object for each throw, and when more dice join."""
        self._thrown: Throw | None = None
        """The one that lies in the tray, which may not be over."""
        self._arrival = Arrival()
        self._now = 0.0
        self._asked: OpenQuestion | None = None
        self._ask: ChanceAsk = ANY_DICE
        self._idle = False
        self._anchor: Thumbnail | None = None
        """The first frame since the last movement."""
        self._still_frames: deque[Frame] = deque(maxlen=AVERAGED_FRAMES)
        """The frames since that one, in which a die may still have been rocking."""
        self._still_since = 0.0
        self._at_rest = False
        self._scene: StillTray | None = None
        self._cover: StillTray | None = None
        self._displaced: deque[tuple[StillTray, bool]] = deque(maxlen=4)
        """Trays that a lasting cover replaced, and whether each was fresh. It may yet lift."""
        self._ground: Thumbnail | None = None
        """The tray when it was last seen clear."""
        self._spent: StillTray | None = None
        self._fresh = False
        self._lying: int | None = None
        self._verdict: Verdict | None = None
        self._patience = 0.0
        self._ripe = False

    @property
    def state(self) -> str:
        if not self._at_rest or self._scene is None:
            return "moving"
        return "covered" if self._cover else "still" if self._scene.pieces else "empty"

    @property
    def pieces_at_rest(self) -> tuple[Piece, ...]:
        return self._scene.pieces if self._scene and self.state == "still" else ()

    def thrown_early(self, now: float) -> int:
        """How many pieces lie in the tray that would count for a roll begun now."""
        scene = self._scene if self._idle and self._fresh else None
        return len(scene.pieces) if scene and now - scene.since < self._early else 0

    def watch(
        self, frame: Frame, now: float, asked: OpenQuestion | None, *, idle: bool = False
    ) -> Verdict | None:
        """The verdict as it stands: the same object, until the tray or the question changes.

        `asked` is the throw or draw that is wanted. `idle` says that no roll of any kind is open.
        """
        thumb = thumbnail(frame, self._area)
        if self._anchor is None or moved(self._anchor, thumb):
            self._anchor, self._still_since, self._at_rest = thumb, now, False
            self._still_frames.clear()
        elif not self._at_rest:
            self._still_frames.append(frame)
        self._now = now
        if self._just_throw:
            self._arrival.add(now, thumb, at_rest=self._at_rest and not self._cover)
        if asked != self._asked:
            self._turn_to(asked, frame, thumb, now)
        self._idle = idle
        if asked is None and not idle and self._scene and self._scene.pieces:
            self._fresh, self._thrown = False, None
        still_for = now - self._still_since
        if still_for >= STILL_SECONDS and not self._at_rest:
            self._at_rest = True
            self._come_to_rest(averaged(self._still_frames), thumb, now)
            self._still_frames.clear()
        if self._cover and still_for >= COVERED_SECONDS:
            self._accept_cover(self._cover)
        if self._at_rest and not self._cover and still_for >= self._patience:
            self._ripe = True
        if idle and self._thrown and self.state == "still" and still_for >= THROW_SECONDS:
            self.throw = self._thrown
        return self._verdict if self._ripe else None

    def _turn_to(
        self, asked: OpenQuestion | None, frame: Frame, thumb: Thumbnail, now: float
    ) -> None:
        """Whatever is in the tray already, or on its way there, was not thrown for `asked`."""
        was_asking, was_kind = self._asked is not None, self._ask.kind
        may_be_early = self._early > 0 and self._fresh and self._idle
        self._asked, self._verdict, self._lying, self._fresh = asked, None, None, False
        self._ask = self._looked_for(asked)
        self._still_since, self._at_rest, self._cover = now, False, None
        for _frame in range(len(self._displaced)):
            scene, _ = self._displaced.popleft()
            self._displaced.append((scene, not scene.pieces))
        if self._scene is None:
            return
        if asked:
            sighting = self._see(self._scene.frame, self._ask, None)
            self._scene = replace(self._scene, sighting=sighting)
        if may_be_early and self._ask.kind == was_kind:
            self._fresh = not self._scene.pieces or now - self._scene.since <= self._early
        if self._thrown and self._fresh:
            self._fresh = _is_all_of(self._scene.sighting)
        if self._fresh:
            return
        self._thrown = None
        self._judge(self._scene)
        if self._fresh and moved(self._scene.thumb, thumb):
            landed = [p for p in self._see(frame, self._ask, None).pieces if not p.doubt]
            self._fresh = not was_asking and len(landed) <= len(self._scene.pieces)

    def _looked_for(self, asked: OpenQuestion | None) -> ChanceAsk:
        if asked:
            assert readable(asked.ask)
            return asked.ask
        if isinstance(self._ask, DiceAsk):
            return replace(ANY_DICE, sides=self._ask.sides)
        return ANY_DICE if self._expect_dice else replace(self._ask, pieces=0)

    def _come_to_rest(self, frame: Frame, thumb: Thumbnail, now: float) -> None:
        before, self._cover = self._scene, None
        if before and not moved(before.thumb, thumb):
            return self._judge(before)
        since = before.since if before and before.pieces else now
        scene = StillTray(frame, thumb, self._see(frame, self._ask, self._lying), since)
        if before is None or before.leads_to(scene):
            return self._judge(scene)
        for earlier, was_fresh in reversed(self._displaced):
            if earlier.leads_to(scene):
                self._displaced.clear()
                self._fresh = self._fresh and was_fresh
                return self._judge(scene)
        self._cover = scene
        return None

    def _accept_cover(self, cover: StillTray) -> None:
        assert self._scene
        self._displaced.append((self._scene, self._fresh))
        self._cover = None
        self._judge(_warned(cover, _("a hand or a change of light")))

    def _judge(self, scene: StillTray) -> None:
        before, self._scene = self._scene, scene
        may_lie = (self._lying or 0) if self._fresh else kept_count(self._ask)
        if len(scene.pieces) <= may_lie and all(
            shows_kept_face(p, self._ask) for p in scene.pieces
        ):
            self._found_clear(scene)
        elif not self._fresh:
            self._found_stale(scene)
        elif self._just_throw and self._idle:
            self._found_unasked(before, scene)
        else:
            sighting = self._checked(scene).sighting
            wait = SHORT_SECONDS[self._ask.kind] if sighting.missing else DOUBT_SECONDS
            self._propose(scene, wait if sighting.doubt else 0, sighting)

    def _found_clear(self, scene: StillTray) -> None:
        ground = self._ground
        if ground and ground is not scene.thumb and not moved(ground, scene.thumb):
            self._spent = None  # This is the bare tray, so the old pieces are gone and not hidden.
        self._ground, self._fresh, self._verdict = scene.thumb, True, None
        self._lying, self._thrown = len(scene.pieces), None

    def _found_unasked(self, before: StillTray | None, scene: StillTray) -> None:
        assert before and self._ground
        if scene is before or (self._thrown and _same_faces(before, scene)):
            return None
        landed = [p.box for p in scene.pieces if not any(same_place(p, o) for o in before.pieces)]
        lying = [piece.box for piece in before.pieces]
        in_time = not self._thrown or self._now - self._thrown.landed < JOINING_SECONDS
        more = len(scene.pieces) > len(before.pieces)
        if not (more and in_time and self._arrival.was_thrown(before.thumb, landed, lying)):
            self._fresh = False
            return self._found_stale(scene)
        of_pieces = next((piece.doubt for piece in scene.pieces if piece.doubt), None)
        doubt = self._checked(scene).sighting.warning or of_pieces
        if not doubt and overlooked(self._ground, scene.thumb, [*landed, *lying]):
            doubt = _("there may be another die")
        self._thrown = Throw(scene.since, self._now, scene.frame, scene.pieces, doubt)
        return None

    def _found_stale(self, scene: StillTray) -> None:
        spent, self._lying, self._thrown = self._spent, None, None
        if spent and self._asked and _replaced(spent, scene) and not scene.sighting.query:
            doubted = _warned(scene, _("the tray was not cleared first"))
            return self._propose(scene, DOUBT_SECONDS, doubted.sighting)
        self._spent = scene
        return self._propose(scene, HINT_SECONDS, hint=_clearing_hint(self._ask))

    def _checked(self, scene: StillTray) -> StillTray:
        """The scene, with a warning if its pieces can have been there all along, unseen."""
        old = self._ground and sum(
            not changed_at(self._ground, scene.thumb, piece.box) for piece in scene.pieces
        )
        uncovered = self._spent and not moved(self._spent.thumb, scene.thumb)
        if uncovered or (old or 0) > (self._lying or 0):
            return _warned(scene, _("these may be from before"))
        return scene

    def _propose(
        self, scene: StillTray, patience: float, sighting: Sighting | None = None, hint: str = ""
    ) -> None:
        if self._asked is None:
            return
        claims = self._thrown.began if self._thrown else None
        verdict = Verdict(self._asked.id, scene.frame, sighting, hint, claims)
        # A bump that changes nothing must not interrupt someone who is correcting the reading.
        if not (self._verdict and self._ripe and self._verdict.gist == verdict.gist):
            self._verdict, self._patience, self._ripe = verdict, patience, False


def _clearing_hint(ask: ChanceAsk) -> str:
    if isinstance(ask, BeadsAsk):
        return _("Take the old beads out of the tray, then draw.")
    if ask.kept:
        return _("Take all but the {face}s out of the tray, then throw.", face=ask.kept_face)
    return _("Take the old dice out of the tray, then throw.")


def _warned(scene: StillTray, warning: str) -> StillTray:
    return replace(scene, sighting=replace(scene.sighting, warning=warning))


def _is_all_of(sighting: Sighting) -> bool:
    """Whether it has just as many pieces as its question asks for."""
    return not sighting.missing and bool(replace(sighting, pieces=sighting.pieces[1:]).missing)


def _same_faces(old: StillTray, new: StillTray) -> bool:
    label = new.sighting.label
    return sorted(map(label, old.pieces)) == sorted(map(label, new.pieces))


def _replaced(old: StillTray, new: StillTray) -> bool:
    """Whether it looks like another throw, which no bump or added piece would explain."""
    if _same_faces(old, new):
        return False
    stayed = sum(any(same_place(piece, other) for other in old.pieces) for piece in new.pieces)
    return stayed <= kept_count(new.sighting.ask) and len(new.pieces) > stayed


def same_place(one: Piece, other: Piece) -> bool:
    """Whether two readings saw one piece, lying untouched."""
    near = math.dist(one.box, other.box) < 0.4 * (one.box[2] - one.box[0])
    return near and (one.face, one.colour) == (other.face, other.colour)
