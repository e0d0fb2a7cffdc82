"""Statistics: each turns a batch of count rows into a batch of values."""
