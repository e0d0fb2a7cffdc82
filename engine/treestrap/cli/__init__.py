"""The `treestrap` command. The engine loads only once a command runs, so help is instant."""

from treestrap.cli.commands import main

__all__ = ["main"]
