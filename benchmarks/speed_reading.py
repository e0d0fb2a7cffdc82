"""Reading a large file, and auditing large forests.

Each job runs in a process of its own, so that its peak memory is its alone.
"""

import csv
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd

import treestrap
from benchmarks.speed_tools import print_table, seconds
from treestrap.core.work import finish
from treestrap.data.links.guess import guess_design
from treestrap.data.readers.read import reading
from treestrap.data.readers.source import Source
from treestrap.study.study import Study

ROWS, LINKED, RUNS = 1_000_000, 200_000, 3


def survey_like(rows):
    """An ID, a date, and six each of measurements, small counts and categories."""
    random = np.random.default_rng(1)
    days = pd.date_range("2024-01-01", periods=365).strftime("%Y-%m-%d").to_numpy()
    columns = {"id": np.arange(rows), "date": random.choice(days, rows)}
    for n in range(6):
        columns[f"size{n}"] = random.normal(50, 10, rows).round(n + 1)
        columns[f"count{n}"] = random.poisson(10 ** (n / 2), rows)
        columns[f"answer{n}"] = random.choice(["yes", "no", "do not know", ""], rows)
    return pd.DataFrame(columns)


def measurements(rows):
    return pd.DataFrame(np.random.default_rng(1).normal(size=(rows, 20)).round(6)).add_prefix("x")


def large_integers(rows):
    values = np.random.default_rng(1).integers(10**7, size=(rows, 20))
    return pd.DataFrame(values).add_prefix("x")


def scores(rows):
    return pd.DataFrame(np.random.default_rng(1).integers(1, 6, size=(rows, 20))).add_prefix("q")


def text_ids(rows):
    return survey_like(rows).assign(id=[f"R{n:07}" for n in range(rows)])


def timestamps(rows):
    seconds = np.random.default_rng(1).integers(365 * 86_400, size=rows)
    return survey_like(rows).assign(date=pd.to_datetime(seconds, unit="s", origin="2024"))


def padded_ids(rows):
    return survey_like(rows).assign(id=[f"{n:07}" for n in range(rows)])


def unrounded(rows):
    values = np.random.default_rng(1).normal(size=(rows, 20))
    return pd.DataFrame(values).mask(values > 1.6).add_prefix("x")


def cyrillic(rows):
    return survey_like(rows).replace({"yes": "так", "no": "ні", "do not know": "не знаю"})


# How each is made, its marks, and how else it is written.
TABLES = {
    "An ID, a date, numbers and categories": (survey_like, {}, {}),
    "The same, with all text in quotes": (survey_like, {}, {"quoting": csv.QUOTE_NONNUMERIC}),
    "The same, with text IDs": (text_ids, {}, {}),
    "The same, with IDs such as 0000012": (padded_ids, {}, {}),
    "The same, with a timestamp": (timestamps, {}, {}),
    "The same, from Ukrainian Excel": (
        cyrillic,
        {"sep": ";", "decimal": ",", "encoding": "cp1251"},
        {"lineterminator": "\r\n"},
    ),
    "Measurements": (measurements, {}, {}),
    "Unrounded measurements, some NA": (unrounded, {}, {"na_rep": "NA"}),
    "Large integers": (large_integers, {}, {}),
    "Scores from 1 to 5": (scores, {}, {}),
}


def forest(shape):
    people = np.arange(LINKED)
    if shape == "one chain":
        return pd.DataFrame({"id": people + 1, "recruiter": people, "degree": 5})
    if shape == "pairs":
        return pd.DataFrame({"id": people + 1, "recruiter": people * (people % 2), "degree": 5})
    issued = {f"coupon{n}": "C" + pd.Series(3 * people + n + 10).astype(str) for n in range(3)}
    own = np.where(people < 10, "", "C" + pd.Series(people).astype(str))
    frame = pd.DataFrame({"id": people + 1, "coupon": own, **issued, "degree": 5})
    if shape == "coupons with thousands of faults":
        frame.loc[::40, "coupon"] = frame["coupon"][::40].str.replace("C", "K")
        frame.loc[::60, "coupon2"] = frame["coupon1"].shift(fill_value="")[::60]
    return frame


def _write(make, argument, path, how):
    make(argument).to_csv(path, index=False, **how)


def _open(path):
    """All that the window does: read, guess the links, and type and audit every column."""
    source = Source(path=str(path))
    table = finish(reading(source))
    return len(Study(source=source, design=guess_design(table)).prepare(table).audit)


def _check(path, links):
    return treestrap.check(path, id="id", degree="degree", **links).trees


def _timed(job, *arguments):
    start = perf_counter()
    job(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return perf_counter() - start, peak / 2 ** (20 if sys.platform == "darwin" else 10)


def _alone(job, *arguments):
    """Seconds and peak megabytes."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_timed, job, *arguments).result()


def loading_rows(path):
    for name, (make, marks, style) in TABLES.items():
        _alone(_write, make, ROWS, path, marks | style)
        time, peak = np.median([_alone(_open, path) for _ in range(RUNS)], axis=0)
        yield [name, seconds(time), f"{peak:,.0f}"]


def auditing_rows(path):
    coupons = {"coupon": "coupon", "issued": ["coupon0", "coupon1", "coupon2"]}
    for shape in ("one chain", "pairs", "coupons", "coupons with thousands of faults"):
        _alone(_write, forest, shape, path, {})
        links = coupons if "coupons" in shape else {"recruiter": "recruiter"}
        time, peak = _alone(_check, path, links)
        yield [shape.capitalize(), seconds(time), f"{peak:,.0f}"]


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        header = ["Read, typed and audited (at most 6 s)", "Peak MB (at most 1,500)"]
        print_table([f"{ROWS:,} rows × 20 columns", *header], loading_rows(path))
        header = [f"{LINKED:,} linked people", "Read and audited (at most 5 s)", "Peak MB"]
        print_table(header, auditing_rows(path))
