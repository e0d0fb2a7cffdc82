"""Write tables, figures and reports to files."""
