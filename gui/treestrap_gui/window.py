"""The main window: the workspace with its menus."""

from treestrap_gui.menus import Menus
from treestrap_gui.workspace import Workspace


class MainWindow(Workspace):
    def __init__(self) -> None:
        super().__init__()
        self.menus = Menus(self)
