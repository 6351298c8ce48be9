"""How a rule sends a message to one player: it writes it to a field of their own sheet."""

from rules.arguments import Text


class NoticeText(Text):
    """A character's field that, while it is set, heads their player's page."""
