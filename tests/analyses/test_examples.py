import runpy
from pathlib import Path

from treestrap_resources import EXAMPLES


def test_the_examples_are_what_their_generator_makes(tmp_path):
    script = Path(__file__).parents[2] / "resources" / "make_examples.py"
    runpy.run_path(str(script))["write_examples"](tmp_path)
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert made == {path.name: path.read_bytes() for path in EXAMPLES.glob("*.csv")}
