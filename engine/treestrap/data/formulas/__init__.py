"""The formula language of computed columns and denominators. It can never run code."""
