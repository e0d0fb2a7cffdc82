import runpy
from pathlib import Path

import pandas as pd

from treestrap_resources import EXAMPLES


def contents(folder):
    """A workbook holds the time at which it was written, so its cells are compared."""
    found = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}
    for path in folder.rglob("*.xlsx"):
        sheets = pd.read_excel(path, sheet_name=None, engine="openpyxl")
        found[path.relative_to(folder)] = {name: each.to_csv() for name, each in sheets.items()}
    return found


def test_the_examples_are_what_their_generator_makes(tmp_path, monkeypatch):
    folder = Path(__file__).parents[2] / "resources"
    monkeypatch.syspath_prepend(folder)
    runpy.run_path(str(folder / "make_examples.py"))["write_examples"](tmp_path)
    assert contents(tmp_path) == contents(EXAMPLES)
