"""The screen for e-ink and OLED displays: a view in, a black-on-white image out.

One layout serves every size. What must be read takes its room first (the outcome, the question,
the keys), and the roll so far fills what is left: its first line, then the latest.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image, ImageChops

from rules.asks import ChoiceAsk
from rules.phrases import _, joined
from rules.working import Working
from station.play.owed import Owed
from station.screens import controls, dice, shapes
from station.screens.pen import INK, PAPER, Area, Pen, Type
from station.screens.scale import TINY, scale_for
from station.view.model import Result, Thrown, View


def draw(view: View, size: tuple[int, int]) -> Image.Image:
    return _drawn(view, size).pen.image


def draw_in_light(view: View, size: tuple[int, int]) -> Image.Image:
    """White on black, but for a QR code: not every phone reads the negative of one."""
    screen = _drawn(view, size)
    flipped = Image.new("1", size, 1)
    if screen.code_area:
        flipped.paste(0, screen.code_area)
    return ImageChops.logical_xor(screen.pen.image, flipped)


def _drawn(view: View, size: tuple[int, int]) -> "_Screen":
    screen = _Screen(view.language.translated(view), size)
    screen.draw()
    return screen


class _Screen:
    def __init__(self, view: View, size: tuple[int, int]) -> None:
        self.view, self.page, self.roll = view, view.page, view.roll
        self.say = view.language.say
        self.pen, self.scale = Pen(size), scale_for(size)
        self.area = Area(0, 0, *size)
        """What is still blank."""
        self.code_area: tuple[int, int, int, int] | None = None

    def draw(self) -> None:
        if self.view.off:
            return self._off()
        if self.scale is not TINY or self.page.kind == "menu" or self._status():
            self._header()
        self._footer()
        self.area = self.area.inset(self.scale.margin, self.scale.gap)
        if self.page.kind == "result" and self.roll.result:
            return self._result(self.roll.result)
        if self.page.kind == "question":
            return self._question()
        return self._menu()

    def _off(self) -> None:
        """E-ink keeps its picture with no power, so it must not be left saying 'ready'."""
        scale = self.scale
        area = self.area.inset(scale.margin)
        area = area.centred(area.width, scale.headline.leading + scale.body.leading * 2)
        self.pen.paragraph(area, [self.say(_("Off"))], scale.headline, "centre")
        advice = self.say(_("Power on to play"))
        self.pen.paragraph(area, [self.view.station, advice], scale.body, "centre")

    def _status(self) -> str:
        faults = ", ".join(fault.part for fault in self.view.faults)
        if self.view.paused:
            return self.say(_("PAUSED"))
        return self.say(_("Fault: {parts}", parts=faults)) if faults else ""

    def _header(self) -> None:
        pen, scale = self.pen, self.scale
        bar = self.area.cut_top(scale.bar)
        pen.draw.rectangle(bar.box, INK)
        bar = bar.inset(scale.margin)
        title = self.page.title if self.page.kind == "menu" else self.roll.title
        if status := self._status():
            width = min(scale.small.width(status) + scale.margin + 2, bar.width // 2)
            label = bar.cut_right(width).inset(0, scale.bar // 7)
            pen.frame(label, scale.gap, 0, PAPER)
            pen.text(label, status, scale.small, "centre")
        elif not self._has_hint() and self.page.hint.startswith("0 "):  # The key for more rows.
            pen.text(bar.cut_right(scale.small.width("0→") + 2), "0→", scale.small, "right", PAPER)
        elif scale.title.width(title) + scale.small.width(self.view.station) + 12 < bar.width:
            pen.text(bar, self.view.station, scale.small, "right", PAPER)
        pen.text(bar, title, scale.title.shrunk(title, bar.width, scale.small.size), colour=PAPER)

    def _has_hint(self) -> bool:
        return self.scale is not TINY or not (self.view.notice or len(self.page.rows) > 3)

    def _footer(self) -> None:
        pen, scale, view = self.pen, self.scale, self.view
        if self._has_hint():
            bar = self.area.cut_bottom(scale.bar)
            pen.draw.line((0, bar.top, bar.right, bar.top), INK)
            bar.cut_top(1)
            controls.hint(pen, bar.inset(scale.margin), self.page.hint, scale)
        if view.notice:
            self._banner(view.notice, 3 if scale.roomy else 2)
        elif view.faults and scale.roomy and self.page.kind == "menu" and not self.page.qr:
            self._banner(f"{view.faults[0].part}: {view.faults[0].message}", 2)

    def _banner(self, message: str, most_lines: int) -> None:
        pen, scale, type = self.pen, self.scale, self.scale.small
        sign = 0 if scale is TINY else type.size * 2
        lines = type.wrapped(message, self.area.width - 2 * scale.margin - sign, most_lines)
        box = self.area.cut_bottom(len(lines) * type.leading + 2 * scale.gap)
        pen.draw.rectangle(box.box, INK)
        box = box.inset(scale.margin, scale.gap)
        if sign:
            shapes.mark(pen, box.cut_left(sign).inset(sign // 8), "alarm", PAPER)
        pen.paragraph(box, lines, type, colour=PAPER)

    def _menu(self) -> None:
        page, scale, area = self.page, self.scale, self.area
        if page.qr:
            wide = area.width > area.height
            side = min(area.height, area.width // 2) if wide else area.width
            place = area.cut_right(side) if wide else area.cut_top(side)
            self.code_area = place.left, place.top, place.right, place.bottom
            shapes.qr_code(self.pen, place, page.qr)
        if page.countdown:
            self._countdown(page.countdown)
            return controls.rows(self.pen, area, page.rows, scale)
        if page.call:
            return self._call()
        self._tray()
        self._text(-(-len(page.rows) // 2) * scale.body.leading + self._slots_height())
        if page.slots:
            strip = area.cut_bottom(self._slots_height()) if page.rows else area
            controls.slots(self.pen, strip, page.slots, scale)
        return controls.rows(self.pen, area, page.rows, scale)

    def _call(self) -> None:
        page, scale, area = self.page, self.scale, self.area
        type = scale.prompt if page.slots and not scale.roomy else scale.headline
        # A notice may leave room for the box or the call only. The box wins once it holds a digit.
        is_cramped = page.slots and area.height < self._slots_height() + type.leading
        if page.slots and (not is_cramped or any(slot.value for slot in page.slots)):
            strip = area.cut_bottom(self._slots_height() + 2 * scale.gap)
            controls.slots(self.pen, strip, page.slots, scale)
            if is_cramped:
                return
        text = () if is_cramped else page.text
        lines = min(len(text), 4) * scale.body.leading + scale.gap
        area = area.centred(area.width, min(area.height, type.leading + lines))
        type = type.shrunk(page.call, area.width, scale.small.size)
        self.pen.text(area.cut_top(type.leading), page.call, type, "centre")
        self._lines(area, text)

    def _countdown(self, owed: Owed) -> None:
        """Whole minutes only: e-ink cannot keep up with seconds, and the LEDs show them."""
        pen, scale, area = self.pen, self.scale, self.area
        minutes = -(-owed.left // 60)
        time = joined(", ", _("{count} min", count=minutes), _("paused") if owed.paused else "")
        left = self.say(time if minutes else _("Time served"))
        type = scale.headline.shrunk(left, area.width, scale.small.size)
        pen.text(area.cut_top(scale.headline.leading), left, type, "centre")
        if scale is not TINY:
            bar = area.cut_top(scale.gap * 2 + 2)
            pen.frame(bar, scale.gap)
            if served := bar.width * max(0, owed.seconds - minutes * 60) // owed.seconds:
                pen.frame(bar.cut_left(served), scale.gap, fill=INK)
            area.cut_top(scale.gap * 2)
        tiers = len(self.page.rows) if scale.roomy else 1  # Side by side leaves room for the sums.
        rows = area.cut_bottom(min(area.height, tiers * (scale.body.leading + 5)))
        self._lines(area, self.page.text)
        area.top, area.bottom = rows.top, rows.bottom

    def _question(self) -> None:
        pen, page, scale, area = self.pen, self.page, self.scale, self.area
        if page.spots:
            self._prompt(area, from_top=True)
            return self._menu()
        chances = {chance.option: chance.text for chance in self.view.chances}
        if scale is TINY:
            if page.rows:  # Beside an option there is room to name only the second chance.
                chances = {o: re.sub(r"% [^,]+,", "%,", text) for o, text in chances.items()}
            chances = {option: text.replace("% to ", "% ") for option, text in chances.items()}
        if page.slots:
            strip = area.cut_bottom(self._slots_height() + scale.gap)
            controls.slots(pen, strip, page.slots, scale)
        if page.rows:
            ask = self.roll.question.ask if self.roll.question else None
            options = ask.options if isinstance(ask, ChoiceAsk) else ()
            odds = {option.label: chances.get(option.name, "") for option in options}
            rows = [replace(row, detail=row.detail or odds.get(row.label, "")) for row in page.rows]
            room = area.height - scale.prompt.leading - scale.gap - self._track_height()
            height = max(min(room, len(rows) * scale.row), -(-len(rows) // 2) * scale.body.size)
            controls.rows(pen, area.cut_bottom(height), rows, scale)
        # The line for the odds is kept free, so that nothing moves when they arrive.
        notes = [chances.get("", ""), *page.text] if page.slots else list(page.text)
        for note in reversed(notes):
            if area.height >= scale.prompt.leading + scale.body.leading:
                type = scale.body.shrunk(note, area.width, scale.small.size)
                pen.text(area.cut_bottom(scale.body.leading + scale.gap), note, type, "centre")
        self._prompt(area, from_top=False)
        return self._roll_so_far(area, self.roll.thrown if page.rows else None)

    def _prompt(self, area: Area, *, from_top: bool) -> None:
        scale, title = self.scale, self.page.title
        type = scale.prompt.shrunk(title, area.width, max(9, scale.prompt.size * 2 // 3))
        lines = type.wrapped(title, area.width, 2 if area.height >= 2 * type.leading else 1)
        height = min(area.height, len(lines) * type.leading + scale.gap)
        strip = area.cut_top(height) if from_top else area.cut_bottom(height)
        if height >= type.size:
            for line in lines:
                self.pen.text(strip.cut_top(height // len(lines)), line, type, "centre")

    def _result(self, result: Result) -> None:
        pen, scale, area = self.pen, self.scale, self.area
        grim = result.tone in ("failure", "alarm")
        colour = PAPER if grim else INK
        panel = area.cut_top(scale.headline.size * (9 if scale.roomy else 6) // 5)
        pen.frame(panel, scale.gap * 2, 1 + scale.gap // 3, INK if grim else PAPER)
        area.cut_top(scale.gap + 1)
        panel = panel.inset(scale.margin + 2, 2)
        sign = min(scale.headline.size + scale.gap, panel.height - 2, panel.width // 5)
        room = panel.width - sign - scale.margin - 2
        type = scale.headline.shrunk(result.headline, room, max(9, panel.height * 2 // 5))
        lines = type.wrapped(result.headline, room, 2 if panel.height >= 2 * type.size else 1)
        width = min(room, max(map(type.width, lines), default=0))
        panel = panel.centred(panel.width - room + width, panel.height)
        shapes.mark(pen, panel.cut_left(sign), result.tone, colour)
        text = panel.cut_right(width).centred(width, type.size * len(lines))
        for line in lines:
            pen.text(text.cut_top(type.size), line, type, colour=colour)
        self._roll_so_far(area, self.roll.thrown)

    def _roll_so_far(self, area: Area, thrown: Thrown | None) -> None:
        scale = self.scale
        if self.roll.picture and area.height >= self._track_height() > 0:
            shapes.track(
                self.pen, area.cut_top(self._track_height()), self.roll.picture, scale.small
            )
            area.cut_top(scale.gap)
        if working := self.roll.working:
            return self._formula(area, working)
        wanted = min(len(self.roll.lines), 3) * scale.small.leading
        if thrown and scale.piece and area.height >= scale.piece + scale.gap + wanted:
            shapes.pieces(self.pen, area.cut_bottom(scale.piece + scale.gap).inset(0, 1), thrown)
        return self._lines(area, self.roll.lines)

    def _formula(self, area: Area, working: Working) -> None:
        """Its dice in their shapes or, where they do not fit, the sum as the rule said it."""
        scale, said = self.scale, self.roll.lines_without_sum
        target = "" if working.target is None else _("needing {target}", target=working.target)
        caption = self.say(joined(", ", working.formula, target))
        if scale is TINY and working.total is not None:  # There is no header to say who rolled.
            caption = f"{self.roll.title}, {caption}"
        text = min(len(said) + 1, 3) * scale.small.leading
        side = min(scale.die, area.height, max(dice.SMALLEST + 3, area.height - text - scale.gap))
        if not dice.fits(working, area.width, side):
            return self._lines(area, (caption, *said) if working.total is None else self.roll.lines)
        dice.row(
            self.pen,
            area.cut_bottom(min(area.height, side + scale.gap)).inset(0, scale.gap // 2),
            working,
        )
        return self._lines(area, (*said, caption))

    def _lines(self, area: Area, said: Sequence[str]) -> None:
        """The first line and as many of the latest as fit, in the larger type if they all do."""
        for type in (self.scale.body, self.scale.small):
            lines, all_fit = self._fitting_lines(area, type, said)
            if all_fit:
                break
        block = area.centred(area.width, len(lines) * type.leading)
        self.pen.paragraph(block, lines, type, "centre")

    def _fitting_lines(self, area: Area, type: Type, said: Sequence[str]) -> tuple[list[str], bool]:
        room = area.height // type.leading
        if not said or room < 1:
            return [], not said
        first = type.wrapped(said[0], area.width, min(3, room))
        latest: list[str] = []
        for line in reversed(said[1:]):
            wrapped = type.wrapped(line, area.width, 3)
            if len(first) + len(latest) + len(wrapped) > room:
                return [*first, *latest], False
            latest[:0] = wrapped
        return [*first, *latest], type.width(first[-1] if first else "") <= area.width

    def _text(self, keep_free: int) -> None:
        area = self.area
        for type in (self.scale.body, self.scale.small):
            room = max(0, area.height - keep_free) // type.leading
            wrapped = [type.wrapped(line, area.width) for line in self.page.text]
            if sum(map(len, wrapped)) <= room:
                break
        while self.page.spots and wrapped[1:] and sum(map(len, wrapped)) > room:
            wrapped.pop()  # Half of the advice would mislead, and the hint names the keys.
        lines = [part for line in wrapped for part in line]
        self.pen.paragraph(area, lines[:room], type)
        area.cut_top(self.scale.gap if lines else 0)

    def _tray(self) -> None:
        area = self.area
        if self.page.spots and area.height > 16:
            wide = area.width > area.height
            half = area.cut_left(area.width // 2) if wide else area.cut_top(area.height // 2)
            shapes.tray(self.pen, half, self.page.spots)
            area.cut_left(self.scale.margin + 1) if wide else area.cut_top(self.scale.gap)

    def _slots_height(self) -> int:
        return controls.slots_height(self.scale) if self.page.slots else 0

    def _track_height(self) -> int:
        shown = self.roll.picture and self.scale is not TINY
        return self.scale.small.leading * 2 + self.scale.small.size // 3 + 2 if shown else 0
