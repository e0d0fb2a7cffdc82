"""The Fieldwork page."""
