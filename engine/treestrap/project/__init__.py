"""Keep a whole study in one file, and apply it to newer data."""
