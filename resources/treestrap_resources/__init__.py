"""Icons and example data."""

from pathlib import Path

ICONS = Path(__file__).with_name("icons")
EXAMPLES = Path(__file__).with_name("examples")
