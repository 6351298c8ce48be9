"""The public view as the API sends it. Outside scripts read these fields, so none may go."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel

from rules.asks import flat_question
from rules.gauges import Gauge
from rules.table import Picture, Tone
from rules.working import Working
from station.language.translation import ENGLISH, Language
from station.play.owed import Owed
from station.view.booth import Button, Totals
from station.view.model import Chance, Fault, Page, RollView, Spread, Thrown, View


class AskJson(BaseModel, extra="allow"):
    """A question. Its other fields are those of `flat_question`."""

    kind: str
    prompt: str
    example: str


class QuestionJson(AskJson):
    id: str


class ResultJson(BaseModel):
    id: str
    headline: str
    tone: Tone


class StageJson(BaseModel):
    showing: str
    title: str
    totals: Totals
    scene: str
    story: str
    throw: AskJson | None
    buttons: tuple[Button, ...]
    one_button: bool
    resets_in: int | None


class RollJson(BaseModel):
    """An open or just closed procedure."""

    title: str
    question: QuestionJson | None
    result: ResultJson | None
    outcome: Mapping[str, Any] | None
    lines: tuple[str, ...]
    thrown: Thrown | None
    picture: Picture | None
    answered: int
    working: Working | None

    @classmethod
    def of_roll(cls, roll: RollView, language: Language = ENGLISH, /, **others: object) -> Self:
        asked, result = roll.question, roll.result
        reshaped = {
            "question": asked and {**flat_question(asked.ask), "id": asked.id},
            "result": result and vars(result),
        }
        shown = language.translated(vars(roll) | reshaped | others)
        return cls.model_validate(shown | {"outcome": result and result.facts})


class ViewJson(RollJson):
    """All that the room may know: the roll's fields, and beside them the rest of the view."""

    station: str
    page: Page
    chances: tuple[Chance, ...]
    owed: tuple[Owed, ...]
    more_owed: int
    notice: str
    faults: tuple[Fault, ...]
    presses: int
    paused: bool
    gauges: tuple[Gauge, ...]
    off: bool
    booth: StageJson | None
    spread: Spread | None
    language: str
    """Empty for plain English. It changes whenever the words do."""

    @classmethod
    def of(cls, view: View) -> Self:
        fields = {name: value for name, value in vars(view).items() if name != "roll"}
        if stage := view.booth:
            fields["booth"] = vars(stage) | {"throw": stage.throw and flat_question(stage.throw)}
        return cls.of_roll(view.roll, view.language, **fields | {"language": view.language.version})
