"""Icons, example data and the manual."""

from pathlib import Path

_HERE = Path(__file__).parent

ICONS = _HERE / "icons"
EXAMPLES = _HERE / "examples"
SAMPLES = _HERE / "samples"  # one small table in each format, for the self-test
# Wheels and bundles carry a copy of docs/; a checkout has the folder itself.
MANUAL = _HERE / "manual" if (_HERE / "manual").is_dir() else _HERE.parents[1] / "docs"
