"""The rules engine: pure functions from answers to outcomes, with no devices and no storage.

The names below are all that a game's Python file needs, and they are kept from release to release.
"""

from rules.arguments import Flag, FormulaText, Named, Text, Who, Whole
from rules.asks import BeadsAsk, ChoiceAsk, DiceAsk, NumberAsk, Option
from rules.bag import Draw, DrawColours
from rules.chart import Chart
from rules.decisions import Choice, Number, YesNo
from rules.dice import Count, Dice, Hits, Pool
from rules.errors import BadInput
from rules.faces import Faces
from rules.game import Game, Rules
from rules.pieces import Group
from rules.questions import Chances, Question
from rules.scripting import odds_of, outcome_of
from rules.sheet import Sheet
from rules.sheet_parts import Meter, RolledBy
from rules.table import Outcome, Table, step
from rules.yamlfile import Settings

__all__ = [
    "BadInput",
    "BeadsAsk",
    "Chances",
    "Chart",
    "Choice",
    "ChoiceAsk",
    "Count",
    "Dice",
    "DiceAsk",
    "Draw",
    "DrawColours",
    "Faces",
    "Flag",
    "FormulaText",
    "Game",
    "Group",
    "Hits",
    "Meter",
    "Named",
    "Number",
    "NumberAsk",
    "Option",
    "Outcome",
    "Pool",
    "Question",
    "RolledBy",
    "Rules",
    "Settings",
    "Sheet",
    "Table",
    "Text",
    "Who",
    "Whole",
    "YesNo",
    "odds_of",
    "outcome_of",
    "step",
]
