"""Tables of the survey itself."""
