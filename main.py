"""Opens Treestrap's window: python main.py [FILE]"""

from treestrap_gui.app import main

if __name__ == "__main__":
    raise SystemExit(main())
