"""Stand-ins for a Pi, a tray and an event's network, shared by the tests and the benchmarks.

It is not in the wheel, and imports nothing from `tests` or `tools`.
"""
