import sys
from pathlib import Path

# packaging/ is no package, as that would hide the library of the same name.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
