"""A survey in the field, as a phone form exports it."""

import numpy as np
import pandas as pd

ISSUED = ["out/coupon1", "out/coupon2", "out/coupon3"]
COUPONS = {"id": "id", "coupon": "in/coupon", "issued": ISSUED, "site": "site"}
COUPONS |= {"is_seed": "is_seed", "degree": "network_size"}
START = pd.Timestamp("2026-03-02")  # a Monday


def _site(name, days, rate, rng):
    waiting, rows = [(0, f"{name[0]}S{seed}") for seed in range(6)], []
    while waiting and min(waiting)[0] <= days:
        waiting.sort()
        day, coupon = waiting.pop(0)
        given = [f"{name[0]}{1000 + 3 * len(rows) + at}" for at in range(3)]
        waiting += [(day + rng.integers(2, 11), code) for code in given if rng.random() < rate]
        row = {"site": name, "is_seed": "no" if day else "yes", "in/coupon": coupon}
        rows.append(row | dict(zip(ISSUED, given, strict=True)) | {"day": day})
    return pd.DataFrame(rows)


def export(days=30, rates=(0.5, 0.45), seed=2):
    """Whatever the `days`, it is the same survey, so that a later export holds an earlier one."""
    rng = np.random.default_rng(seed)
    sites = [
        _site(name, 40, rate, rng) for name, rate in zip(("North", "Lake"), rates, strict=True)
    ]
    frame = pd.concat(sites, ignore_index=True)
    size, start = len(frame), START + pd.to_timedelta(frame["day"], "D") + pd.Timedelta(hours=9)
    frame = frame.assign(
        id=[f"P{7000 + at}" for at in range(size)],
        today=start.dt.date,
        start=start,
        end=start + pd.to_timedelta(rng.integers(30, 60, size), "min"),
        interviewer=frame["site"].str[0] + rng.choice(["-Ann", "-Bo", "-Cy"], size),
        network_size=np.where(rng.random(size) < 0.04, 999, rng.integers(3, 25, size)),
        sex=rng.choice(["female", "male"], size),
        age=rng.integers(18, 60, size),
        **{
            f"q{at}": rng.choice(["yes", "no", "refused"], size, p=[0.5, 0.47, 0.03])
            for at in range(12)
        },
    )
    return frame[frame.pop("day") <= days].reset_index(drop=True)
