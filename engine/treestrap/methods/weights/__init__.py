"""How much each person counts."""
