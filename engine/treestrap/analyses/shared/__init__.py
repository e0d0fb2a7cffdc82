"""What the questions have in common: running, wording, tables and figures."""
