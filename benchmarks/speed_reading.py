"""Time reading a large file and auditing large forests: python benchmarks/speed_reading.py

Each job runs in a process of its own, so that its peak memory is its alone.
"""

import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

import treestrap
from treestrap.data.read import Source, reading
from treestrap.links.guess import guess_design
from treestrap.study import Study
from treestrap.work import finish

ROWS, LINKED = 1_000_000, 200_000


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


def forest(shape):
    people = np.arange(LINKED)
    if shape == "one chain":
        return pd.DataFrame({"id": people + 1, "recruiter": people, "degree": 5})
    if shape == "pairs":
        return pd.DataFrame({"id": people + 1, "recruiter": people * (people % 2), "degree": 5})
    issued = {f"coupon{n}": "C" + pd.Series(3 * people + n + 10).astype(str) for n in range(3)}
    own = np.where(people < 10, "", "C" + pd.Series(people).astype(str))
    return pd.DataFrame({"id": people + 1, "coupon": own, **issued, "degree": 5})


def _write(make, argument, path):
    make(argument).to_csv(path, index=False)


def _read(path):
    finish(reading(Source(path=str(path))))


def _open(path):
    """All that the window does: read, guess the links, and type and audit every column."""
    source = Source(path=str(path))
    table = finish(reading(source))
    return len(Study(source=source, design=guess_design(table)).prepare(table).audit)


def _check(path, links):
    return treestrap.check(path, id="id", degree="degree", **links).trees


def _timed(job, *arguments):
    start = time.process_time()
    job(*arguments)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - start, peak / 2 ** (20 if sys.platform == "darwin" else 10)


def _alone(job, *arguments):
    """CPU seconds and peak megabytes."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_timed, job, *arguments).result()


def time_loading(rows=ROWS):
    with tempfile.TemporaryDirectory() as folder:
        for make in (survey_like, measurements, large_integers):
            path = Path(folder, "table.csv")
            _alone(_write, make, rows, path)
            peer, _ = _alone(pd.read_csv, path)
            print(f"{make.__name__}, {rows:,} rows by 20 columns: pandas.read_csv {peer:.2f} s")
            for name, job in (("read", _read), ("read, typed and audited", _open)):
                seconds, peak = _alone(job, path)
                print(f"  {name}: {seconds:.2f} s, {seconds / peer:.1f} times, {peak:,.0f} MB")


def time_auditing():
    coupons = {"coupon": "coupon", "issued": ["coupon0", "coupon1", "coupon2"]}
    with tempfile.TemporaryDirectory() as folder:
        for shape in ("one chain", "pairs", "coupons"):
            path = Path(folder, "links.csv")
            _alone(_write, forest, shape, path)
            links = coupons if shape == "coupons" else {"recruiter": "recruiter"}
            seconds, peak = _alone(_check, path, links)
            print(
                f"{LINKED:,} people, {shape}: read and audited in {seconds:.2f} s, {peak:,.0f} MB"
            )


if __name__ == "__main__":
    time_loading()
    time_auditing()
