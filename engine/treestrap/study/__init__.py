"""Everything that the user has chosen, and the ways to change it."""
