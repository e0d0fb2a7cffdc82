"""Time Treestrap: python -m benchmarks.speed [PART ...]

Prints Markdown tables. With no part named, runs them all.
"""

import os
import platform
import subprocess
import sys

PARTS = [
    "peers",
    "sizes",
    "surveys",
    "statistics",
    "reading",
    "projects",
    "population",
    "study",
    "window",
]


def main() -> None:
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled already
    for part in sys.argv[1:] or PARTS:
        if part not in PARTS:
            sys.exit(f"The parts are {', '.join(PARTS)}.")
        print(f"\n## {part}", flush=True)
        # A process each, so that one part's memory and imports do not count in another's.
        code = f"from benchmarks.speed_{part} import main; main()"
        subprocess.run([sys.executable, "-c", code], check=True)


if __name__ == "__main__":
    main()
