"""Changing a station's configuration while it runs, for the settings page."""
