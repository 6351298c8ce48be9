"""The controller that takes every input, the one thread that runs it, and how devices reach it."""
