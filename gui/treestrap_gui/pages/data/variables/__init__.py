"""The list of columns, and the panel in which one or many of them are changed."""
