"""Questions that take several statistics or methods to answer. Each plans its parts."""
