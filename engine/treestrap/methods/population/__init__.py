"""The size of a hidden population, from degrees, from lists, and from several estimates."""
