"""After play: the results as files, backups, and whether the dice were fair."""
