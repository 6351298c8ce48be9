"""Playing procedures against the journal: turns, owed rolls, corrections, runs and players."""
