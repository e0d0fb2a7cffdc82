"""What may leave the program."""
