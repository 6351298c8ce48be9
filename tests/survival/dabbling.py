"""Play with no purpose: any procedure of any game, with any arguments and any throw that fits."""

from rules.arguments import Flag, FormulaText, Picked, Whole
from rules.effects import apply
from rules.errors import BadInput, BrokenRules

FORMULAS = ("d20+5", "2d20kh1", "4d6dl1", "2d6+d8-1", "3d4!", "4dF", "d%", "5d10>=7", "2d6r1+d12")


def any_beginning(luck, library, sheets, games=()):
    """A procedure's name and arguments. The rules may still turn them down."""
    listed = [
        p
        for p in library.procedures(luck.choice(games or sorted(library.names)))
        if p.declared.listed
    ]
    procedure, given = luck.choice(listed), {}
    for parameter in procedure.declared.parameters:
        argument = parameter.argument
        if not parameter.required and luck.random() < 0.7:
            continue
        if isinstance(argument, Whole):
            low = max(argument.low, min(argument.high, 0))
            given[parameter.name] = luck.randint(low, min(argument.high, low + 5))
        elif isinstance(argument, Flag):
            given[parameter.name] = luck.random() < 0.5
        elif isinstance(argument, FormulaText):
            given[parameter.name] = luck.choice(FORMULAS)
        elif not isinstance(argument, Picked):
            given[parameter.name] = f"Name {luck.randrange(5)}"
        elif names := list(procedure.offered(parameter, given, sheets)):
            some = luck.sample(names, min(len(names), luck.randint(1, 2)))
            given[parameter.name] = some if argument.many else some[0]
        elif parameter.required:
            break
    return procedure.name, given


def any_answer(luck, ask):
    if ask.kind == "choice":
        return luck.choice(ask.options).name
    if ask.kind == "number":
        return str(luck.randint(ask.low, ask.high))
    if ask.kind == "beads":
        return " ".join(luck.sample(ask.colours, ask.pieces, counts=ask.bag))
    throw = ([luck.choice(ask.die_of(g).faces) for _ in range(g.count)] for g in ask.groups)
    return " | ".join(" ".join(map(str, faces)) for faces in throw)


def dabble(luck, clerk, games=(), *, hidden=False):
    """One step of play at the table. A refusal is a step that changes nothing."""
    try:
        if turn := clerk.turns.get(hidden):
            text = any_answer(luck, turn.progress.question)
            clerk.answer(turn.question_id, text, "keys", referee=True)
        elif (owed := [o for o in clerk.owed() if o.hidden == hidden]) and luck.random() < 0.5:
            clerk.take(luck.choice(owed).id, referee=True)
        else:
            clerk.begin(
                *any_beginning(luck, clerk.library, clerk.sheets, games),
                referee=True,
                hidden=hidden,
            )
    except BrokenRules:
        raise
    except BadInput:
        pass


def folded_afresh(clerk):
    """The sheets in one plain pass, with none of the fold's snapshots, checkpoints or strides."""
    journal, sheets = clerk.journal, dict(clerk.starting_sheets)
    history = journal.history_if()
    records = {r.id: r for r in journal.records() if r.run == journal.current_run()}
    for record in sorted(records.values(), key=lambda record: record.kind != "run"):
        if history.first_versions.get(record.id, record.id) == record.id:
            standing = records.get(history.standing_version(record.id))
            for effect in standing.effects if standing else ():
                apply(sheets, effect)
    return sheets
