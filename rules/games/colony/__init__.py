"""Wargame morale for hive forces: a unit's quality die must exceed leadership + threat."""

from rules.games.colony import battle, close_assault, muster, quick
from rules.games.colony.model import game

__all__ = ["battle", "close_assault", "game", "muster", "quick"]
