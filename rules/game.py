"""How a game is declared: Python holds its verbs, and a YAML file holds its nouns."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeVar, get_args, get_type_hints

from pydantic import Field

from rules.arguments import Argument
from rules.phrases import marked
from rules.sheet_parts import RolledBy
from rules.table import Outcome, procedure_name
from rules.yamlfile import Settings

SheetsByKind = dict[str, dict[str, dict[str, Any] | None]]
FieldsByKind = Mapping[str, Mapping[str, Argument]]
Axis = Annotated[dict[str, list[int | str | None]], Field(min_length=1, max_length=1)]
"""One argument, and the values that it takes. None leaves it out."""
Measure = Callable[[Mapping[str, Any]], object]


class OddsTable(Settings):
    """A table for the printed sheet: the first chance of `play`, as two of its arguments vary."""

    play: str
    rows: Axis
    columns: Axis
    given: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults
    notes: tuple[str, ...] = ()
    """How to make the roll with no station."""


class Rules(Settings):
    """The keys of every game's YAML file. A game subclasses this to add its own."""

    title: str = ""
    system: str = ""
    """The game whose procedures this file reuses with its own data."""
    sheets: SheetsByKind = {}  # noqa: RUF012 - pydantic copies defaults
    """Sheets that are there from the start, such as jobs: fields by name, by kind."""
    samples: SheetsByKind = {}  # noqa: RUF012
    """The same for the sample crew, which is there only when a station asks for it."""
    odds_sheet: tuple[OddsTable, ...] = ()

    SETTINGS: ClassVar[tuple[str, ...]] = ()
    """The keys that the settings page offers, for an organiser who edits no files."""

    def named_skills(self) -> Iterable[str]:
        """Skills that the file names outside any sheet, to be shown as it spells them."""
        return ()

    def bead_colours(self) -> tuple[str, ...]:
        """The colours in the game's bag, if it has one, for the camera and the chute to learn."""
        return ()


R = TypeVar("R", bound=Rules)
Rule = TypeVar("Rule", bound=Callable[..., Outcome])


@dataclass(frozen=True)
class Parameter:
    name: str
    argument: Argument
    required: bool
    default: Any


@dataclass(frozen=True)
class Declared:
    """A procedure as its game's Python file declares it."""

    rule: Callable[..., Outcome]
    title: str
    parameters: tuple[Parameter, ...]
    measures: Mapping[str, Measure]
    choices: tuple[str, ...] = ()
    referee: bool = False
    listed: bool = True
    measures_need: str = ""
    """The argument without which `measures` mean nothing."""
    on_sheet: bool = False
    """Whether every character's sheet has a button for it."""

    @property
    def is_open_to_all(self) -> bool:
        return self.listed and not self.referee


class Game(Generic[R]):
    """One per Python file or package, named `game`. It takes its name from the file."""

    def __init__(
        self,
        title: str,
        model: type[R] | None = None,
        *,
        jobs: str = "",
        specialties: RolledBy | None = None,
    ) -> None:
        """`jobs` is the kind of sheet, if any, whose name goes with a result to cues and doors.

        `specialties` says how the numbers on a character's sheet that no game declares are rolled.
        """
        module = sys._getframe(1).f_globals["__name__"]
        self.name: str = module.removeprefix("rules.games.").partition(".")[0]
        self.title = marked(title)
        self.job_kind = jobs
        self.specialties = specialties
        self.model: type[Rules] = model or Rules
        self.declared: dict[str, Declared] = {}
        self.fields: Callable[[R], FieldsByKind] = lambda rules: {}
        self.from_data: Callable[[R], Mapping[str, Declared]] = lambda rules: {}

    def procedure(
        self,
        title: str,
        *,
        chances: Mapping[str, Measure] | None = None,
        chances_need: str = "",
        choices: Iterable[str] = (),
        referee: bool = False,
        listed: bool = True,
    ) -> Callable[[Rule], Rule]:
        """Make a rule playable, under its function's name.

        `chances` are shown before each question, as in "62% to succeed": each is a test of the
        outcome's facts. They are left out unless the argument that `chances_need` is given.
        `choices` names the decisions that odds may be told to assume. A `referee` procedure needs
        the PIN. One that is not `listed` is reached only by being owed.
        """

        def declare(rule: Rule) -> Rule:
            measures: dict[str, Measure] = {
                marked(label): measure for label, measure in (chances or {}).items()
            }
            shown = rule, marked(title), _parameters(rule), measures
            declared = Declared(*shown, tuple(choices), referee, listed, chances_need)
            self.declared[procedure_name(rule)] = declared
            return rule

        return declare

    def procedures_from_data(self, declare: Callable[[R], Mapping[str, Declared]]) -> None:
        """Declare procedures that the game's YAML file names. They are all that a reuser has."""
        self.from_data = declare

    def sheet_fields(self, fields: Callable[[R], FieldsByKind]) -> Callable[[R], FieldsByKind]:
        """Declare the fields that this game keeps on each kind of sheet, to check edits against."""
        self.fields = fields
        return fields


def _parameters(rule: Callable[..., Outcome]) -> tuple[Parameter, ...]:
    hints = get_type_hints(rule, include_extras=True)
    parameters = []
    for name, parameter in list(inspect.signature(rule).parameters.items())[1:]:
        marks = [mark for mark in get_args(hints.get(name)) if isinstance(mark, Argument)]
        if not marks:
            raise TypeError(
                f"{rule.__name__}'s argument '{name}' needs a kind, "
                f'as in {name}: Annotated[int, Whole("Label", 0, 10)]'
            )
        required = parameter.default is parameter.empty
        default = None if required else parameter.default
        parameters.append(Parameter(name, marks[-1], required, default))
    return tuple(parameters)
