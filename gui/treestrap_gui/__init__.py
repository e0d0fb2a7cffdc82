"""Treestrap's window. It shows what the engine computes, and holds no statistics."""
