"""The tables, figures and weekly report of a survey in the field."""
