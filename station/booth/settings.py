"""The `booth` section of the configuration. Its scenes are data, so the booth knows no game."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, field_validator

from rules.arguments import Who, Whole
from rules.effects import Sheets
from rules.errors import BadInput, quoted, unknown
from rules.library import SHIPPED_FOLDER, GameLibrary
from rules.phrases import marked
from rules.play import Play, argument_name, blaming_the_rules
from rules.questions import Question
from rules.sheet import Ledger
from rules.table import Run, Waiting
from rules.yamlfile import Settings, YamlFile
from station.keypad.shortcuts import library_unless_broken

SHIPPED_SCENES = SHIPPED_FOLDER / "booth-scenes.yaml"
MOST_SCENES = 6
NO_SHEETS: Sheets = {}

Line = Annotated[str, Field(max_length=120)]


class Endings(Settings):
    """A line for each tone of outcome."""

    success: Line = ""
    failure: Line = ""
    alarm: Line = ""
    neutral: Line = ""


class Scene(Settings):
    title: str = Field(min_length=1, max_length=40)
    story: Line = ""
    prompt: Line = ""
    """Stands in for the rule's own words at the first throw."""
    play: str
    given: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies defaults
    counts: tuple[str, ...] = ()
    """The arguments that staff may lower when a piece goes missing."""
    endings: Endings = Endings()

    @field_validator("counts", mode="before")
    @classmethod
    def _as_arguments_are_named(cls, counts: object) -> object:
        listed = counts if isinstance(counts, list | tuple) else str(counts or "").split(",")
        return [name for each in listed if (name := argument_name(str(each)))]

    def in_full(self, library: GameLibrary) -> Play:
        """The scene with no piece missing, or `BadInput` saying why it does not suit a booth."""
        procedure = library.procedure(self.play)
        arguments = {p.name: p.argument for p in procedure.declared.parameters}
        if procedure.declared.referee or any(isinstance(a, Who) for a in arguments.values()):
            raise BadInput(
                f"{procedure.name} takes a sheet or the referee. A scene takes bare numbers, "
                "so that no visitor inherits anything."
            )
        play = procedure.begin(self.given, NO_SHEETS)
        numbers = [name for name in play.given if isinstance(arguments[name], Whole)]
        for name in self.counts:
            if name not in numbers:
                raise unknown("number under 'given'", name, numbers)
        first_throw(play)
        return play


class BoothSettings(Settings):
    title: str = Field(default="Try your luck", max_length=40, validate_default=True)
    one_button: bool = False
    walk_off: int = Field(default=30, ge=10, le=600)
    """Seconds with no press and no throw, after which the visitor is taken to have gone."""
    scenes: tuple[Scene, ...] = Field(
        default_factory=lambda: _shipped_scenes(), min_length=1, max_length=MOST_SCENES
    )

    @field_validator("title")
    @classmethod
    def _translated_if_ours(cls, title: str) -> str:
        return marked(title) if title == cls.model_fields["title"].default else title

    def problems(self, games: Path | None) -> Iterator[tuple[int, BadInput]]:
        """By the scene's place. A game whose own file is broken shows as a fault instead."""
        for index, scene in enumerate(self.scenes):
            if any(scene.title == earlier.title for earlier in self.scenes[:index]):
                yield index, BadInput(f"Two scenes are called {quoted(scene.title)}.")
            try:
                if library := library_unless_broken(games, scene.play):
                    scene.in_full(library)
            except BadInput as problem:
                yield index, problem


def first_throw(play: Play) -> Question[Any]:
    run = Run(Ledger(NO_SHEETS, {}), (), play.procedure.rules_of, play.ticket)
    try:
        with blaming_the_rules():
            play.caller(run)()
    except Waiting as waiting:
        if waiting.question.describe().shape.is_chance:
            return waiting.question
    raise BadInput("A scene must start with a throw or a draw.")


def _shipped_scenes() -> tuple[Scene, ...]:
    scenes = map(Scene.model_validate, YamlFile.read(SHIPPED_SCENES).top_level()["scenes"])
    return tuple(map(_in_phrases, scenes))


def _in_phrases(scene: Scene) -> Scene:
    """Only our own scenes are translated. An organiser's are shown as they were written."""
    endings = scene.endings.model_copy(update={tone: marked(line) for tone, line in scene.endings})
    words = {name: marked(getattr(scene, name)) for name in ("title", "story", "prompt")}
    return scene.model_copy(update={**words, "endings": endings})
