"""The published bootstraps for respondent-driven surveys, each with its own interval."""
