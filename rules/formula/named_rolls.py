"""A roll as a game's YAML file writes it: a formula, and perhaps a target and rows of results."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.chart import among, check_rows, nearest_row, span
from rules.effects import field_key
from rules.errors import BadInput, quoted
from rules.formula.naturals import Natural, natural_named
from rules.formula.parsing import names_in, parse
from rules.formula.terms import Formula
from rules.table import Tone
from rules.wording import LINE, shortened
from rules.working import Working
from rules.yamlfile import Settings

LARGEST_NUMBER = 999
MOST_ROWS = 200
RESERVED = ("who", "name", "badge", "note")
SAMPLE_NUMBERS = (2, 1, 0, 3, 6, 10, 20, 100)
"""What is put for each @name, to find the mistakes that a formula has whatever they stand for."""


class RollRow(Settings):
    label: str = Field(min_length=1, max_length=2000)
    tone: Tone = "neutral"
    note: str = Field(default="", max_length=2000)
    add: dict[str, Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]] = {}  # noqa: RUF012
    """What is added to fields of the roller's sheet."""

    @property
    def headline(self) -> str:
        return shortened(self.label, LINE)

    @model_validator(mode="before")
    @classmethod
    def _from_bare_text(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"label": data}


class NamedRoll(Settings):
    formula: str
    title: str = ""
    target: str | None = None
    """A formula with no dice, such as `15` or `10 + @armour`."""
    rows: dict[str, RollRow] = Field(default={}, max_length=MOST_ROWS)
    """By totals, or by natural results. A natural result comes before any total."""

    @cached_property
    def names(self) -> list[str]:
        return names_in(f"{self.formula} {self.target or ''}")

    @property
    def sheet_names(self) -> list[str]:
        """All that it reads from a sheet or adds to one."""
        return [*self.names, *(name for row in self.rows.values() for name in row.add)]

    @cached_property
    def naturals(self) -> dict[str, Natural]:
        return {key: natural for key in self.rows if (natural := natural_named(key))}

    def target_for(self, numbers: Mapping[str, int]) -> int | None:
        if self.target is None:
            return None
        if (target := parse(self.target, numbers)).terms:
            raise BadInput("A target takes no dice. Subtract them in the formula instead.")
        return target.total(())

    def natural_row(self, working: Working) -> RollRow | None:
        return next((self.rows[key] for key, n in self.naturals.items() if n.is_in(working)), None)

    def row(self, total: int) -> RollRow | None:
        return self.rows[nearest_row(self._by_total, total)] if self._by_total else None

    @cached_property
    def _by_total(self) -> list[str]:
        return [key for key in self.rows if key not in self.naturals]

    @model_validator(mode="before")
    @classmethod
    def _from_bare_formula(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"formula": data}

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        for name in self.sheet_names:
            if field_key(name) in ("", *RESERVED):
                raise ValueError(f"{quoted(name)} cannot be the name of a number. Choose another")
        samples = self._with_sample_numbers()
        for key, natural in self.naturals.items():
            if not any(map(natural.can_come_of, samples)):
                raise ValueError(f"{self.formula} never gives {quoted(key)}")
        if self._by_total:
            self._check_rows(samples[0])
        return self

    def _with_sample_numbers(self) -> list[Formula]:
        sound, mistakes = [], []
        for number in SAMPLE_NUMBERS:
            numbers = dict.fromkeys(self.names, number)
            try:
                self.target_for(numbers)
                sound.append(parse(self.formula, numbers))
            except BadInput as mistake:
                mistakes.append(str(mistake))
        if not sound:
            raise ValueError(mistakes[0])
        return sound

    def _check_rows(self, formula: Formula) -> None:
        """With an @name the totals are unknown, so only gaps between the rows can be found."""
        try:
            spans = {key: span(key) for key in self._by_total}
        except ValueError as mistake:
            raise ValueError(f"{mistake}, or else natural 20, doubles or two 6s") from None
        reach = range(min(s.start for s in spans.values()), max(s.stop for s in spans.values()))
        if names_in(self.formula):
            return check_rows(spans, reach, "")
        totals = formula.tree.totals
        for key, each in spans.items():
            if not among(totals, each):
                raise ValueError(f"{self.formula} never gives the row {quoted(key)}")
        if self.naturals:  # They may stand in for the rows at either end, as in 'natural 20'.
            totals = among(totals, reach)
        return check_rows(spans, totals, self.formula)
