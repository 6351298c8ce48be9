"""The referee's own result tables. This game is in the library only once there is a table."""

import re
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from rules import Dice, Game, Named, Outcome, Rules, Settings, Table, Whole
from rules.arguments import Given
from rules.chart import among, check_rows, nearest_row, span
from rules.dice import MOST_DICE
from rules.effects import slug
from rules.errors import BadInput, quoted
from rules.formula.parsing import parse
from rules.wording import shortened

MOST_TABLES = 500
MOST_ROWS = 1000
LONGEST_HEADLINE = 40
LONGEST_WORDING = 2000
DIGIT_DICE = {
    6: r"1?d66|10\*1?d6\+1?d6|1?d6\*10\+1?d6",
    10: r"1?d100|1?d%",
}
"""How people write two dice that are read as tens and units, by their sides."""


class TableDice(NamedTuple):
    """The plainest dice of a table, which are asked for in ways of their own."""

    count_of_dice: int
    sides: int
    """Foundry writes a table that always gives the same as `1d1`. Nothing is thrown for it."""
    added: int = 0
    as_digits: bool = False

    @staticmethod
    def written(text: str) -> "TableDice | None":
        """None for any other formula."""
        plain = re.sub(r"[\s()]", "", text.lower())
        match = re.fullmatch(r"(.*?)([+-][0-9]{1,3})?", plain)
        assert match
        dice, added = match[1], int(match[2] or 0)
        for sides, spellings in DIGIT_DICE.items():
            if re.fullmatch(spellings, dice):
                return TableDice(2, sides, added, as_digits=True)
        match = re.fullmatch(r"([0-9]{0,2})d([0-9]{1,2})", dice)
        count, sides = (int(match[1] or 1), int(match[2])) if match else (0, 0)
        return TableDice(count, sides, added) if 1 <= count <= MOST_DICE and sides else None

    @property
    def totals(self) -> set[int]:
        if not self.as_digits:
            thrown = set(range(self.count_of_dice, self.count_of_dice * self.sides + 1))
        else:
            faces = range(1, self.sides + 1)
            thrown = {self.of_digits(tens, units) for tens in faces for units in faces}
        return {total + self.added for total in thrown}

    def ask(self, table: Table[Any], title: str) -> int:
        """What the dice show, before anything is `added`."""
        count, sides = self.count_of_dice, self.sides
        if self.as_digits:  # One at a time, since neither a camera nor a total keeps them in order.
            tens = table.ask(Dice(1, sides, f"{title}: throw a d{sides} for tens"))
            units = table.ask(Dice(1, sides, f"{title}: throw a d{sides} for units"))
            return self.of_digits(tens, units)
        if sides == 1:
            return count
        return table.ask(Dice(count, sides, f"{title}: throw {count}d{sides}"))

    @staticmethod
    def of_digits(tens: int, units: int) -> int:
        """A ten-sided die's 10 is printed as 0, and two of them make 100."""
        return (tens % 10) * 10 + units % 10 or 100


class TableRow(Settings):
    label: str = Field(min_length=1)
    note: str = ""

    @field_validator("label", "note")
    @classmethod
    def _cut_if_long(cls, text: str) -> str:
        return shortened(text, LONGEST_WORDING)

    @model_validator(mode="before")
    @classmethod
    def _from_bare_text(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"label": "Nothing" if data is None else data}


class ResultTable(Settings):
    """Unlike a `Chart`, it may have rows that only a modifier reaches."""

    dice: str
    rows: dict[str, TableRow] = Field(min_length=1, max_length=MOST_ROWS)

    @property
    def totals(self) -> Sequence[int]:
        throw = TableDice.written(self.dice)
        return sorted(throw.totals) if throw else parse(self.dice).tree.totals

    @model_validator(mode="after")
    def _every_throw_has_one_row(self) -> Self:
        try:
            check_rows(self.rows, self.totals, self.dice)
        except BadInput as mistake:
            raise ValueError(f"{quoted(self.dice)} cannot be thrown. {mistake}") from mistake
        return self

    def rows_never_thrown(self) -> list[str]:
        """Those that only a modifier reaches."""
        totals = self.totals
        return [row for row in self.rows if not among(totals, span(row))]

    def row(self, total: int) -> TableRow:
        return self.rows[nearest_row(self.rows, total)]


class Tables(Rules):
    tables: dict[str, ResultTable] = Field(default={}, max_length=MOST_TABLES)

    @field_validator("tables")
    @classmethod
    def _named_apart(cls, tables: dict[str, ResultTable]) -> dict[str, ResultTable]:
        names: dict[str, str] = {}
        for name in tables:
            claim_name(name, names)
        return tables


def claim_name(name: str, taken: dict[str, str]) -> None:
    """Add a table's name to those that are `taken`, by how each is typed."""
    if not (typed := slug(name)):
        raise ValueError(f"The name {quoted(name)} needs a letter or a digit")
    if taken.get(typed) == name:
        raise ValueError(f"There is a table called {quoted(name)} already. Keep one")
    if taken.setdefault(typed, name) != name:
        raise ValueError(f"{quoted(name)} and {quoted(taken[typed])} are too alike")


game = Game("Result tables", Tables)


def _names(table: Table[Tables], given: Given) -> Mapping[str, str]:
    return {slug(name): name for name in table.rules.tables}


@game.procedure("Roll on a table")
def roll(
    table: Table[Tables],
    on: Annotated[str, Named("Table", _names)],
    modifier: Annotated[int, Whole("Modifier", -99, 99)] = 0,
) -> Outcome:
    name = _names(table, {})[on]
    results = table.rules.tables[name]
    throw, title = TableDice.written(results.dice), _short(name)
    thrown = throw.ask(table, title) if throw else table.roll(results.dice, title=title)
    added = modifier + (throw.added if throw else 0)
    row = results.row(thrown + added)
    if throw or added:  # A formula has shown its own sum.
        table.say(f"{title}: {thrown}{f' {added:+} = {thrown + added}' if added else ''}")
    headline = _short(row.label)
    for line in (row.label if headline != row.label else "", row.note):
        if line:
            table.say(line)
    return Outcome(headline, result=row.label, total=thrown + added)


def _short(text: str) -> str:
    words = shorten(text[:LONGEST_WORDING], LONGEST_HEADLINE, placeholder="…")
    return words if words != "…" else shortened(text, LONGEST_HEADLINE)
