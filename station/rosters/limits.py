"""How large a roster may be. The workbook reader loads this too, so it imports nothing."""

LARGEST_FILE = 10_000_000
LARGEST_UNPACKED = 40_000_000
MOST_MEMBERS = 2000
MOST_ROWS = 5000
MOST_COLUMNS = 500
MOST_CELLS = 1_000_000
"""Empty ones among them, in all of a file's tables together."""
MOST_PROBLEMS = 10_000
TOP_ROWS = 30
"""How far down the headings may be, not counting empty rows."""

WORKBOOK_SECONDS = 60

TOO_MANY_ROWS = f"A roster may have at most {MOST_ROWS:,} rows."
TOO_MANY_COLUMNS = f"A roster may have at most {MOST_COLUMNS} columns."
TOO_MANY_CELLS = (
    f"A roster may span at most {MOST_CELLS:,} cells. "
    "Delete what lies far from the table, or copy the table to a new file."
)
