"""From a file to a survey."""
