"""What leaves the program, and the tables and figures that are about no one analysis."""
