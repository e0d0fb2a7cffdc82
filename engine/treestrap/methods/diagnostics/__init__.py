"""Whether a respondent-driven survey has mixed well enough for its estimates to be trusted."""
