"""Playing from twelve keys: a stack of small pages, each of which says what its keys do."""
