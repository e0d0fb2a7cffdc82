"""How a survey that is still in the field is going, and what to do next."""
