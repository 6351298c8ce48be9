"""Trying a procedure before anyone plays it, to find what would break at the table.

Each argument is varied in turn, and each run follows every throw and every option until its
time is up. A dry run finds faults; it cannot prove that there are none.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from time import thread_time
from typing import Any

from rules.arguments import Flag, FormulaText, Given, Picked, Text, Whole
from rules.effects import Sheets
from rules.errors import BadInput, BrokenRules, TooLarge
from rules.game import Parameter
from rules.play import Play, Procedure, blaming_the_rules
from rules.sheet import Ledger
from rules.walk import Search, Walk, every_answer, spread

PATIENCE = 0.02
MOST_VALUES = 24


@dataclass
class DryRun:
    finished: int = 0
    """How many sets of arguments reached an outcome."""
    refusal: str = ""
    """Why the rule turned one down, as it may when the sample sheets do not suit it."""
    faults: dict[str, Given] = field(default_factory=dict)
    """Each fault, with the first arguments that showed it."""


def dry_run(procedure: Procedure, sheets: Sheets) -> DryRun:
    findings = DryRun()
    for parameter in procedure.declared.parameters:
        is_text = isinstance(parameter.argument, Text)
        if is_text and parameter.required and not isinstance(parameter.argument, FormulaText):
            findings.faults[f"Keys cannot type '{parameter.name}', so it needs a default."] = {}
    try:
        for given in _variations(procedure, sheets):
            try:
                findings.finished += _follow(procedure.begin(given, sheets), sheets, findings)
            except BrokenRules as fault:
                findings.faults.setdefault(str(fault), given)
            except BadInput as refusal:
                findings.refusal = str(refusal)
    except BadInput as fault:  # A menu could not even be listed.
        findings.faults.setdefault(str(fault), {})
    return findings


def _follow(play: Play, sheets: Sheets, findings: DryRun) -> bool:
    search = Search(every_answer, thread_time() + PATIENCE)
    walk = Walk(search, Ledger(sheets, {}), (), play.procedure.rules_of)
    finished = False

    def one_path() -> None:
        nonlocal finished
        try:
            facts = play.caller(walk)().facts
        except (BrokenRules, TooLarge):
            raise
        except BadInput as refusal:
            findings.refusal = str(refusal)
            return
        for measure in play.measures.values():
            measure(facts)
        _check_storable(play, facts, walk.ledger)
        finished = True

    with suppress(TooLarge), blaming_the_rules():
        walk.explore(one_path)
    return finished


def _check_storable(play: Play, facts: Mapping[str, Any], ledger: Ledger) -> None:
    try:
        hash(tuple(facts.values()))
        json.dumps([facts, ledger.effects])
    except TypeError as error:
        problem = f"{play.procedure.name} gives a fact or a field that cannot be stored: {error}."
        raise BrokenRules(problem) from error


def _variations(procedure: Procedure, sheets: Sheets) -> Iterator[Given]:
    """The plainest arguments, then those with one changed at a time."""
    parameters = procedure.declared.parameters

    def completed(given: dict[str, Any], rest: tuple[Parameter, ...]) -> dict[str, Any]:
        for parameter in rest:
            if parameter.required and (values := _values(procedure, parameter, given, sheets)):
                given = given | {parameter.name: values[0]}
        return given

    yield completed({}, parameters)
    for place, parameter in enumerate(parameters):
        before = completed({}, parameters[:place])
        if any(p.required and p.name not in before for p in parameters[:place]):
            return
        for value in _values(procedure, parameter, before, sheets)[parameter.required :]:
            yield completed(before | {parameter.name: value}, parameters[place + 1 :])


def _values(procedure: Procedure, parameter: Parameter, before: Given, sheets: Sheets) -> list[Any]:
    argument = parameter.argument
    if isinstance(argument, Whole):
        return list(spread(argument.low, argument.high))
    if isinstance(argument, Flag):
        return [False, True]
    if isinstance(argument, Picked):
        earlier = procedure.declared.parameters[: procedure.declared.parameters.index(parameter)]
        if any(p.required and p.name not in before for p in earlier):
            return []
        names = list(procedure.offered(parameter, before, sheets))[:MOST_VALUES]
        return [[name] for name in names] if argument.many else names
    return ["2d6"] if isinstance(argument, FormulaText) else ["Trial"]
