"""Measure coverage, width and interval score, and print the tables of docs/coverage.md."""

import argparse
import os
import sys
import time
from pathlib import Path

import pandas as pd

from benchmarks.coverage import linked, seeds, unlinked, widths


def main() -> None:
    reference = os.environ.get("TREESTRAP_REFERENCE")
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coverage", description=__doc__)
    parser.add_argument("study", choices=["linked", "seeds", "unlinked", "widths"])
    parser.add_argument("--surveys", type=int, help="in each scenario (100 linked, 400 unlinked)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="the scenarios whose name or family holds this")
    parser.add_argument("--out", type=Path, help="a CSV file for every scenario's figures")
    parser.add_argument(
        "--networks",
        type=Path,
        default=reference and Path(reference, "networks"),
        help="the public networks' folder (default: networks in $TREESTRAP_REFERENCE, if set)",
    )
    options = parser.parse_args()

    if options.study == "linked":
        tables = linked.tables
        runs = {
            f"{each.family}: {each.name}": linked.measure(
                each, options.surveys or 100, options.seed
            )
            for each in linked.scenarios(options.networks)
        }
    elif options.study == "seeds":
        tables = seeds.tables
        runs = {
            f"{each.family}: {each.name}": seeds.measure(each, options.surveys or 100, options.seed)
            for each in seeds.scenarios(options.networks)
        }
    elif options.study == "widths":
        tables = widths.tables
        runs = {
            each.case.name: widths.measure(each, options.surveys or 400, options.seed)
            for each in widths.scenarios()
        }
    else:
        tables = unlinked.tables
        runs = {
            each.name: unlinked.measure(each, options.surveys or 400, options.seed)
            for each in unlinked.cases()
        }
    chosen = [name for name in runs if options.only in name]
    if not chosen:
        parser.error(f"no scenario's name holds “{options.only}”")
    records: list[dict[str, object]] = []
    for number, name in enumerate(chosen, start=1):
        records += runs[name]
        print(f"{number}/{len(chosen)} {name} ({time.process_time():.0f} s)", file=sys.stderr)
        if options.out:
            pd.DataFrame(records).to_csv(options.out, index=False, float_format="%.4g")
    print(*tables(pd.DataFrame(records)), sep="\n\n")


if __name__ == "__main__":
    main()
