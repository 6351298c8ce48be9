"""All that weighs on a check or lightens it: the terms of its sum.

A word on a sheet that the game's file no longer lists counts for nothing.
"""

from collections.abc import Collection, Iterable
from math import ceil
from typing import NamedTuple

from rules import Sheet, Table
from rules.effects import slug
from rules.games.courage.model import FRAYED, SCENE, Courage, Reaction
from rules.phrases import _, joined


class Term(NamedTuple):
    name: str
    label: str
    modifier: int

    def __str__(self) -> str:
        return joined(" ", self.label, f"{self.modifier:+}")


def condition_terms(
    rules: Courage, names: Iterable[str], tags: Collection[str] = (), ignored: Collection[str] = ()
) -> list[Term]:
    """The conditions that count: none that one is immune to, and the strongest of each group."""
    spared = {_group(rules, name) for name in ignored if name in rules.conditions}
    strongest: dict[str, Term] = {}
    for name in names:
        condition = rules.conditions.get(name)
        if not condition or condition.immune.intersection(tags):
            continue
        group = _group(rules, name)
        if group in spared and condition.modifier > 0:
            continue
        if group not in strongest or abs(condition.modifier) > abs(strongest[group].modifier):
            strongest[group] = Term(name, condition.label, condition.modifier)
    return list(strongest.values())


def tag_terms(rules: Courage, tags: Collection[str]) -> list[Term]:
    held = ((name, tag) for name, tag in rules.tags.items() if name in tags)
    return [Term(name, tag.label, tag.modifier) for name, tag in held if tag.modifier]


def first_scene(table: Table[Courage]) -> Sheet:
    scenes = table.sheets(SCENE)
    return scenes[0] if scenes else table.create(SCENE, "Main scene")


class Nerve:
    """One character's state of mind, read from their sheet and their scene's."""

    def __init__(self, table: Table[Courage], who: Sheet) -> None:
        self.table = table
        self.rules = table.rules
        self.who = who
        spellings = self.rules.tag_spellings
        self.tags = {spellings.get(slug(tag), slug(tag)) for tag in who.words("tags")}

    @property
    def scene(self) -> Sheet:
        named = "scene" in self.who and self.table.find(self.who.text("scene"))
        return named or first_scene(self.table)

    @property
    def reactions(self) -> list[Reaction]:
        marks = self.who.words("reactions")
        return [reaction for reaction in self.rules.reactions.values() if reaction.mark in marks]

    @property
    def out_of_action(self) -> Reaction | None:
        return next((reaction for reaction in self.reactions if reaction.out), None)

    def immune_to(self, trigger: str) -> bool:
        granted = trigger in self.who.words("ignored_hazards")
        return granted or bool(self.rules.triggers[trigger].immune & self.tags)

    def terms(self) -> list[Term]:
        terms = self._in_force()
        if lingering := self._lingering(terms):
            terms.append(Term(FRAYED, _("Frayed nerves"), lingering))
        terms = [term for term in terms if not self._annulled(term)]
        return terms + [Term(r.mark, r.label, r.next_check) for r in self.reactions if r.next_check]

    def mark(self, reaction: Reaction) -> None:
        self.who.set("reactions", dict.fromkeys([*self.who.words("reactions"), reaction.mark]))
        if reaction.frozen:
            self.who.set("tried_copying", None)

    def unmark(self, reactions: Iterable[Reaction]) -> None:
        gone = {reaction.mark for reaction in reactions}
        self.who.set("reactions", [m for m in self.who.words("reactions") if m not in gone] or None)

    def fray(self) -> None:
        self.who.set("frayed", True)
        self.who.set("old_comforts", self._comforts() or None)

    def still(self) -> None:
        if self.who.flag("frayed"):
            self.table.say(_("{who}'s nerves settle", who=self.who.name))
        for field in ("frayed", "endured_conditions", "old_comforts"):
            self.who.set(field, None)

    def take_stock(self) -> None:
        """Note what has changed. Run before each check too, so that edits to a sheet count."""
        who = self.who
        if cancelled := who.words("cancelled_comforts"):
            offered = self._offered_by_scene()
            who.set("cancelled_comforts", [name for name in cancelled if name in offered] or None)
        if not who.flag("frayed"):
            return
        comforts = self._comforts()
        if set(comforts) - set(who.words("old_comforts")):
            self.still()
            return
        who.set("old_comforts", comforts or None)
        endured = who.words("endured_conditions")
        endured += [
            term.name
            for term in self._in_force()
            if term.modifier > 0 and term.name in self.rules.conditions
        ]
        who.set("endured_conditions", dict.fromkeys(endured) or None)

    def lose_heart(self) -> None:
        """Any failure cancels the run of successes and, at some tables, every other bonus."""
        self.who.add("victories", -self.who.number("victories", 0))
        if self.rules.failure_cancels == "all":
            own = self.who.words("own_conditions")
            self.who.set("own_conditions", [n for n in own if not self._is_bonus(n)] or None)
            self.who.set("cancelled_comforts", self._offered_by_scene() or None)
        self.take_stock()

    @property
    def takes_comfort(self) -> bool:
        return not self.who.flag("desensitised") or self.who.flag("convinced")

    def _in_force(self) -> list[Term]:
        who, scene = self.who, self.scene
        cancelled = who.words("cancelled_comforts")
        shared = [name for name in scene.words("conditions") if name not in cancelled]
        terms = self._counted([*shared, *who.words("own_conditions")])
        terms += tag_terms(self.rules, self.tags)
        if victories := who.number("victories", 0):
            terms.append(Term("successes", _("Successes"), victories * self.rules.success_bonus))
        if (hurry := scene.number("time_pressure", 0)) and "time-pressure" not in cancelled:
            terms.append(Term("time-pressure", _("Time pressure"), hurry))
        return [term for term in terms if term.modifier > 0 or self.takes_comfort]

    def _lingering(self, in_force: Iterable[Term]) -> int:
        """Half the sum of the penalties that have ended, rounded up."""
        if not self.who.flag("frayed") or FRAYED in self.who.words("ignored_hazards"):
            return 0
        rules = self.rules
        lasting = {_group(rules, t.name) for t in in_force if t.name in rules.conditions}
        endured = self._counted(self.who.words("endured_conditions"))
        return ceil(sum(t.modifier for t in endured if _group(rules, t.name) not in lasting) / 2)

    def _annulled(self, term: Term) -> bool:
        if term.modifier <= 0 or not (self.scene.flag("safety") and self.takes_comfort):
            return False
        picked = self.scene.words("annulled_conditions")
        return not picked or term.name in picked

    def _counted(self, names: Iterable[str]) -> list[Term]:
        return condition_terms(self.rules, names, self.tags, self.who.words("ignored_hazards"))

    def _comforts(self) -> list[str]:
        return [term.name for term in self._in_force() if term.modifier < 0]

    def _offered_by_scene(self) -> list[str]:
        hurry = ["time-pressure"] if self.scene.number("time_pressure", 0) else []
        return [*filter(self._is_bonus, self.scene.words("conditions")), *hurry]

    def _is_bonus(self, name: str) -> bool:
        return name in self.rules.conditions and self.rules.conditions[name].modifier < 0


def _group(rules: Courage, condition: str) -> str:
    return rules.conditions[condition].group or condition
