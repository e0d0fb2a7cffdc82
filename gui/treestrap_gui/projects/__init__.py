"""Open, save and recover projects from the window."""
