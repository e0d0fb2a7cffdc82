"""Choose what the report holds, see it, and export it."""
