"""The size of the population, by each method, and their consensus."""
