"""What the room may know of play. Displays, lights, pages and cues are drawn from this alone."""
