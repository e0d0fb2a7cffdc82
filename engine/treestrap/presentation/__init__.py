"""Results in words and tables, the same in the window and in every export."""
