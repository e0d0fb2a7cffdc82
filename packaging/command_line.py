"""The frozen `treestrap` command starts here, as the window does in main.py."""

from treestrap.cli import main

main()
