"""The sorts of dice and bead that the built-in questions use, and that a reader can be taught."""

from typing import Literal, get_args

Role = Literal["base", "stress"]
ROLES: tuple[Role, ...] = get_args(Role)
"""The groups of a `Pool`. A reader tells them apart by the colour of the dice."""
HIT_FACE, PANIC_FACE = 6, 1
SYMBOL_FACES = (HIT_FACE, PANIC_FACE)
"""The faces that special dice mark with a symbol instead of pips."""
BEAD_COLOURS = ("red", "navy")
"""The colours of a `Draw`, and of any bag whose game names no others."""
