"""What the networks can say about a crop of a die. Training and reading share these numbers."""

from station.vision.kinds import KINDS

STRIDE = 8
"""A finder network answers once for each square of this many pixels."""

# The `faces` network gives a score to each of these marks.
NOTHING = 0
PIPS = range(1, 7)
NUMERALS = range(7, 17)
"""1 to 10; a d10's 0 is its 10."""
SYMBOL = 17
HIGH_NUMBER = 18
"""Any number above 10."""
MARKS = 19

CROP_PIXELS = 48
CROP_SPAN = 1.7
"""A crop is this many faces wide."""

# The `polyhedra` network gives a score to each shape, and to each thing that a face may show.
SHAPES = ("no die", *KINDS)
PRINTS = (*map(str, range(21)), "00", *map(str, range(30, 100, 10)), "-", "", "+", "logo", "pips")
MEASURES = 8
"""After the scores: the way to the face (2), its size, its lean (2), the way to the top face (2),
and the odds that this is the top face."""

WHOLE_DIE_PIXELS = 64
WHOLE_DIE_SPAN = 2.4
