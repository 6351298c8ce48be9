"""Checking a formula while it is typed. It reads nothing of the station, so anyone may ask."""

from dataclasses import dataclass

from fastapi import APIRouter

from rules.errors import BadInput
from rules.formula.parsing import parse

router = APIRouter(prefix="/api")


@dataclass(frozen=True)
class FormulaJson:
    mistake: str | None


@router.get("/formula")
def check_formula(text: str) -> FormulaJson:
    try:
        parse(text)
    except BadInput as mistake:
        return FormulaJson(str(mistake))
    return FormulaJson(None)
