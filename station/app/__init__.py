"""Putting a station together from its configuration, and running it as a service."""
