"""The camera in play: frames come in from a device or the web, and answers go to the controller."""
