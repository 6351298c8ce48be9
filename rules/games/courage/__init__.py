"""Courage checks: 2d6 plus every modifier, at or under Courage, or else a reaction."""

from rules.games.courage import checks, scenes
from rules.games.courage.model import game

__all__ = ["checks", "game", "scenes"]
