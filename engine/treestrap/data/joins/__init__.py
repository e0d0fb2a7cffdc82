"""Further files, whose columns are added by a key."""
