"""What one person can do here: their own job or owed roll, or else a new one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rules import story
from rules.arguments import Who
from rules.effects import CHARACTER, kind_of, name_of
from rules.errors import BadInput
from rules.game import Parameter
from rules.phrases import _, labelled
from rules.play import Procedure
from station.keypad.home import go_to, owed_by, owed_item
from station.keypad.pages import Item, Menu
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation.checked_form import CheckedForm
from station.play.locations import is_here
from station.play.owed import owed_rolls
from station.play.players import actor_of

if TYPE_CHECKING:
    from station.keypad.panel import Panel

Playable = tuple[Procedure, Mapping[str, Any], str]
"""A procedure, the arguments that are set already, and its label."""


def greet(
    panel: "Panel", menu: Sequence[Shortcut], who: str, on_badge: Callable[[str], None]
) -> None:
    clerk = panel.clerk
    if kind_of(who) != CHARACTER:
        card = name_of(who, clerk.public_sheets)
        raise BadInput(_("That is {card}. Tap your own badge first.", card=card))
    panel.go_home()
    owing = owed_by(panel, who)
    if len(owing) == 1:
        return go_to(panel, owing[0])
    playable = list(_playable(panel, menu, who))

    def items() -> list[Item]:
        rolls = [owed_item(panel, owed) for owed in owed_by(panel, who)]
        jobs = [item for each in playable for item in _job_items(panel, each)]
        others = [
            Item(label, CheckedForm(panel, procedure, given).open)
            for procedure, given, label in playable
            if not _job_argument(procedure, given)
        ]
        return [*rolls, *jobs, *others]

    name, text = name_of(who, clerk.public_sheets), _notes(panel, who, playable)
    return panel.open(Menu(name, panel.cached(items), text=text, on_badge=on_badge))


def _playable(panel: "Panel", menu: Sequence[Shortcut], who: str) -> Iterator[Playable]:
    """The station's procedures that this character could be the one to roll."""
    library, sheets = panel.clerk.library, panel.clerk.public_sheets
    for line in menu or [Shortcut(play=game) for game in library.names]:
        single = "." in line.play
        for procedure in (
            [library.procedure(line.play)] if single else library.procedures(line.play)
        ):
            declared, actor = procedure.declared, actor_of(procedure)
            if actor and declared.is_open_to_all and who in procedure.offered(actor, {}, sheets):
                label = line.label if single and line.label else declared.title
                yield procedure, {**line.given, actor.name: who}, label


def _job_argument(procedure: Procedure, given: Mapping[str, Any]) -> Parameter | None:
    """The argument still to be picked, if it is a thing and not a person. Each gets a line."""
    wanted = [p for p in procedure.declared.parameters if p.required and p.name not in given]
    argument = wanted[0].argument if wanted else None
    is_thing = isinstance(argument, Who) and argument.kind != CHARACTER and not argument.many
    return wanted[0] if is_thing else None


def _job_items(panel: "Panel", playable: Playable) -> list[Item]:
    procedure, given, _ = playable
    if (job := _job_argument(procedure, given)) is None:
        return []
    return [
        Item(name, CheckedForm(panel, procedure, {**given, job.name: id}, job=name).open)
        for id, name in CheckedForm(panel, procedure, given).offered(job).items()
    ]


def _notes(panel: "Panel", who: str, playable: Sequence[Playable]) -> list[str]:
    """Why the job that someone came for is not on their list."""
    sheets, station = panel.clerk.public_sheets, panel.clerk.journal.station
    for job in owed_rolls(sheets, panel.clerk.library, lambda id: 0):
        if job.seconds and not job.hidden and who in job.people and job.station != station:
            return [_("Busy at {station}. Finish or abandon that job first.", station=job.station)]
    wanted = (_job_argument(*each[:2]) for each in playable)
    kinds = {p.argument.kind for p in wanted if p and isinstance(p.argument, Who)}
    here = [id for id in sheets if kind_of(id) in kinds and is_here(id, sheets, station)]
    for flag, label in panel.clerk.library.disabling_flags.items():
        if disabled := [name_of(id, sheets) for id in here if sheets[id].get(flag)]:
            return [labelled(label, ", ".join(disabled))]
    if here and not any(_job_items(panel, each) for each in playable):
        return [_held_up(panel, here) or _("You have no skill for the jobs here.")]
    return []


def _held_up(panel: "Panel", here: Sequence[str]) -> str | None:
    """What the story holds back here. A closed job is not named, since it may be a surprise."""
    library = panel.clerk.library
    table = library.table(library.names[0], panel.clerk.public_sheets)
    jobs = [table.sheet(id) for id in here if kind_of(id) == story.JOB]
    unclosed = [job for job in jobs if not story.is_closed(job)]
    for job in unclosed:
        if why := story.why_not(table, job):
            return _("Nothing for you now. {why}.", why=why)
    return _("No job is open here now.") if jobs and not unclosed else None
