"""The Estimates page: analyses, their options and their results."""
