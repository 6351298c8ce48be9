"""Why a job or a card will never be offered: it names a skill or a station that nobody has, or
lies in a dead end of the story.

None is an error, since the roster may be imported later and a station may not be on yet.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rules.effects import CHARACTER, OWED, WAIT, Sheets, kind_of, name_of, slug
from rules.errors import quoted
from rules.spelling import field_label, spellings_in
from rules.story import JOB
from station.play.dead_ends import dead_ends
from station.play.locations import stations_of
from station.play.players import LINK_NUMBER

SKILL = "skill"
"""The field that names the number on a character's sheet which a job or a card is for."""
NEAR = 0.7


@dataclass(frozen=True)
class Unoffered:
    id: str
    name: str
    reason: str
    nearest: str | None
    """The name that was probably meant."""

    @property
    def message(self) -> str:
        return self.reason + (f" Did you mean {quoted(self.nearest)}?" if self.nearest else "")

    def __str__(self) -> str:
        return f"{self.name}: {self.message}"


def unoffered(sheets: Sheets, stations: Collection[str] = ()) -> Iterator[Unoffered]:
    """Skills are judged once there are characters.

    With no `stations` to go by, the jobs are set against each other, for two spellings of one name.
    """
    people = any(kind_of(id) == CHARACTER for id in sheets)
    skills = _by_slug(skills_in(sheets))
    places = _by_slug(stations or _usual_spellings(sheets))
    unmanned = set()
    for id, fields in sheets.items():
        if kind_of(id) in (CHARACTER, OWED, WAIT):
            continue
        name, skill = name_of(id, sheets), str(fields.get(SKILL, ""))
        if kind_of(id) == JOB and not slug(skill):
            unmanned.add(id)
            yield Unoffered(id, name, "It names no skill.", None)
        elif people and slug(skill) and slug(skill) not in skills:
            unmanned.add(id)
            reason = f"Nobody has the skill {quoted(skill)}."
            yield Unoffered(id, name, reason, _nearest(skill, skills))
        for place in stations_of(fields):
            if slug(place) not in places:
                reason = f"No known station is called {quoted(place)}."
                yield Unoffered(id, name, reason, _nearest(place, places))
    for id, reason in dead_ends(sheets, unmanned):
        yield Unoffered(id, name_of(id, sheets), reason, None)


def skills_in(sheets: Sheets) -> set[str]:
    """The numbers that any character has, as they are spelt."""
    people = (fields for id, fields in sheets.items() if kind_of(id) == CHARACTER)
    numbers = {name for fields in people for name, value in fields.items() if type(value) is int}
    spelt = spellings_in(sheets)
    return {field_label(name, spelt) for name in numbers - {LINK_NUMBER}}


def _usual_spellings(sheets: Sheets) -> Iterable[str]:
    """Of stations' names that differ only in their spaces, the commonest."""
    named = Counter(place for fields in sheets.values() for place in stations_of(fields))
    rarest_first = reversed(named.most_common())
    return {slug(place).replace("-", ""): place for place, _ in rarest_first}.values()


def _by_slug(names: Iterable[str]) -> dict[str, str]:
    return {slug(name): name for name in sorted(names)}


def _nearest(name: str, known: dict[str, str]) -> str | None:
    near = get_close_matches(slug(name[:80]), known, n=1, cutoff=NEAR)
    return known[near[0]] if near else None
