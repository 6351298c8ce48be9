"""What is kept on disk: the journal, its records, the sheets folded from them, and all SQL."""
