"""One module for each question, listed in `catalogue`."""
