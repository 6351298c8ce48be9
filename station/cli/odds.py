"""`dicestation odds`: exact chances, for one set of arguments or swept over one of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from rules.errors import BadInput
from station.cli.options import (
    AsJson,
    GamesOption,
    GivenArguments,
    ProcedureName,
    pairs,
    print_json,
)

if TYPE_CHECKING:
    from rules.effects import Sheets
    from rules.odds import Odds
    from rules.play import Play, Procedure

BAR = 20
LONGEST_FRACTION = 21
Row = Sequence[str]


def odds(
    procedure: ProcedureName,
    settings: GivenArguments = None,
    assume: Annotated[
        list[str] | None,
        typer.Option(metavar="CHOICE=POLICY", help="How a choice is made, as in push=on-failure."),
    ] = None,
    patience: Annotated[
        float | None,
        typer.Option(min=0, max=600, metavar="SECONDS", help="Work longer before giving up."),
    ] = None,
    games: GamesOption = None,
    as_json: AsJson = False,
) -> None:
    """Work out exact odds. NAME=0..9 sweeps a number, and NAME=.. every value or option."""
    import rules.odds
    from rules.library import GameLibrary, SampleSheets

    library = GameLibrary(games)
    sheets, chosen = SampleSheets(library), library.procedure(procedure)
    given = {name.replace("-", "_"): value for name, value in pairs(settings).items()}
    policies = {name: policy.strip().lower() for name, policy in pairs(assume).items()}
    swept, values = _sweep(chosen, given, sheets)
    plays = [chosen.begin(given | ({swept: value} if swept else {}), sheets) for value in values]
    seconds = rules.odds.PATIENCE if patience is None else patience
    try:  # The last row is usually the largest, so a refusal comes soonest from that end.
        found = [rules.odds.odds(play, sheets, policies, seconds) for play in plays[::-1]][::-1]
    except rules.odds.TooLarge as problem:
        raise BadInput(f"{problem} --patience SECONDS works on it for longer.") from problem

    if as_json and swept:
        rows = zip(plays, found, strict=True)
        print_json(
            {"sweep": swept, "rows": [{"value": p.given[swept]} | _json(e) for p, e in rows]}
        )
    elif as_json:
        print_json(_json(found[0]))
    else:
        assumed = dict.fromkeys(chosen.declared.choices, "never") | policies
        typer.secho(" ".join([chosen.name, *(settings or ())]), bold=True)
        if assumed:
            print("Assuming " + ", ".join(f"{name}={policy}" for name, policy in assumed.items()))
        print()
        _print(_sweep_rows(swept, values, plays, found) if swept else _rows(plays[0], found[0]))


def _sweep(
    procedure: "Procedure", given: Mapping[str, str], sheets: "Sheets"
) -> tuple[str, list[str]]:
    """The argument given as a range, if one is, and the values that it takes."""
    from rules.answers import whole
    from rules.arguments import Flag, Picked, Whole

    swept = [p for p in procedure.declared.parameters if ".." in given.get(p.name, "")]
    if not swept:
        return "", [""]
    if len(swept) > 1:
        raise BadInput(f"Sweep one argument at a time, not {swept[0].name} and {swept[1].name}.")
    name, argument = swept[0].name, swept[0].argument
    first, _, last = (part.strip() for part in given[name].partition(".."))
    if isinstance(argument, Whole):
        low = whole(first or str(argument.low), argument.low, argument.high, name)
        high = whole(last or str(argument.high), argument.low, argument.high, name)
        step = 1 if low <= high else -1
        return name, [str(value) for value in range(low, high + step, step)]
    if first or last or not isinstance(argument, Flag | Picked):
        raise BadInput(f"{name} is not a number. To sweep all of its options, write {name}=..")
    if isinstance(argument, Flag):
        return name, ["no", "yes"]
    others = {other: value for other, value in given.items() if other != name}
    earlier = procedure.parse(others, sheets, before=name)
    if not (offered := procedure.offered(swept[0], earlier, sheets)):
        raise BadInput(f"{name} has no options to sweep.")
    return name, [option.rpartition("/")[2] for option in offered]


def _json(ends: Sequence["Odds"]) -> dict[str, object]:
    return {"outcomes": [{"p": _fraction(end.p), "outcome": end.facts} for end in ends]}


def _rows(play: "Play", ends: Sequence["Odds"]) -> list[Row]:
    from rules.odds import measured

    def rows(chances: Mapping[str, Fraction]) -> list[Row]:
        return [(label, _percent(p), _bar(p), _if_short(p)) for label, p in chances.items()]

    summary = rows({f"Chance {label}": p for label, p in measured(play, ends).items()})
    return [*summary, *([()] if summary else []), *rows(_by_headline(ends))]


def _sweep_rows(
    name: str, values: Sequence[str], plays: Sequence["Play"], found: Sequence[Sequence["Odds"]]
) -> list[Row]:
    from rules.odds import measured

    chances = [measured(p, e) or _by_headline(e) for p, e in zip(plays, found, strict=True)]
    first, *others = dict.fromkeys(label for row in chances for label in row)
    rows: list[Row] = [(name, first, "", *others, "")]
    for value, row in zip(values, chances, strict=True):
        p = row.get(first, Fraction(0))
        more = (_percent(row.get(label, Fraction(0))) for label in others)
        rows.append((value, _percent(p), _bar(p), *more, "" if others else _if_short(p)))
    return rows


def _by_headline(ends: Sequence["Odds"]) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for end in ends:
        chances[end.headline] += end.p
    totals = {end.headline: end.facts.get("total") for end in ends}
    if all(headline.partition(":")[0] == str(total) for headline, total in totals.items()):
        return dict(sorted(chances.items(), key=lambda item: totals[item[0]] or 0))
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def _print(rows: Sequence[Row]) -> None:
    """The first and last columns are words and fractions; those between line up on the right."""
    widths = [max(map(len, column)) for column in zip(*filter(None, rows), strict=True)]
    for row in rows:
        cells = [cell.rjust(width) for cell, width in zip(row[1:-1], widths[1:], strict=False)]
        print("  ".join([row[0].ljust(widths[0]), *cells, row[-1]]).rstrip() if row else "")


def _percent(p: Fraction) -> str:
    """Never rounded to a certainty that is not one."""
    shown = f"{float(p):.1%}"
    if 0 < p < 1:
        return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)
    return shown


def _bar(p: Fraction) -> str:
    full, eighths = divmod(round(p * BAR * 8), 8)
    return ("█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(BAR)


def _fraction(p: Fraction) -> str:
    return f"{p.numerator}/{p.denominator}"


def _if_short(p: Fraction) -> str:
    return str(p) if len(str(p)) <= LONGEST_FRACTION else ""
