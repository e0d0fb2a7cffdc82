"""Surveys that have not happened yet: populations, recruitment, forecasts and plans."""
