"""Why a job or a card will never be offered: it names a skill or a station that nobody has.

Neither is an error, since the roster may be imported later and a station may not be on yet.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from rules.effects import CHARACTER, OWED, Sheets, kind_of, name_of, slug
from rules.errors import quoted
from rules.spelling import field_label, spellings_in
from station.play.locations import stations_of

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
    people = [fields for id, fields in sheets.items() if kind_of(id) == CHARACTER]
    numbers = {name for fields in people for name, value in fields.items() if type(value) is int}
    spelt = spellings_in(sheets)
    skills = _by_slug(field_label(name, spelt) for name in numbers)
    places = _by_slug(stations or _usual_spellings(sheets))
    for id, fields in sheets.items():
        if kind_of(id) in (CHARACTER, OWED):
            continue
        name, skill = name_of(id, sheets), str(fields.get(SKILL, ""))
        if people and slug(skill) and slug(skill) not in skills:
            reason = f"Nobody has the skill {quoted(skill)}."
            yield Unoffered(id, name, reason, _nearest(skill, skills))
        for place in stations_of(fields):
            if slug(place) not in places:
                reason = f"No known station is called {quoted(place)}."
                yield Unoffered(id, name, reason, _nearest(place, places))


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
