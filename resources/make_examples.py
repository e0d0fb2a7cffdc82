"""Simulate the bundled examples: python resources/make_examples.py"""

from heapq import heappop, heappush
from pathlib import Path

import numpy as np
import pandas as pd

from make_study import write_study
from treestrap_resources import EXAMPLES


def recruitment(rng: np.random.Generator) -> pd.DataFrame:
    """Two sites of six seeds each, where displaced people mostly recruit displaced people."""
    people: list[dict[str, object]] = []
    for site, size, displaced_share in (("North", 340, 0.42), ("South", 260, 0.3)):
        # Each waiting recruit: their day, their recruiter, and their chance of displacement.
        waiting = [(float(seed), "", displaced_share) for seed in range(6)]
        for number in range(1, size + 1):
            day, recruiter, chance = heappop(waiting)
            displaced = rng.random() < chance
            age = int(min(18 + rng.gamma(3, 5.5), 78))
            risk = -2.6 + 0.9 * displaced + 0.025 * (age - 34)
            tested, positive = rng.random() > 0.03, rng.random() < 1 / (1 + np.exp(-risk))
            person = f"{site[0]}{number:03}"
            people.append(
                {
                    "id": person,
                    "recruiter": recruiter,
                    "status": "displaced" if displaced else "local",
                    "hiv": ("positive" if positive else "negative") if tested else "",
                    "age": age,
                    "sex": rng.choice(["female", "male"]),
                    "degree": 4 + rng.negative_binomial(2, 0.3 if displaced else 0.17),
                    "site": site,
                    "date": np.datetime64("2025-03-03") + int(day),
                }
            )
            recruits = max(rng.choice(4, p=[0.3, 0.24, 0.22, 0.24]), 0 if recruiter else 2)
            onward = 0.6 * displaced_share + 0.4 * displaced
            for delay in 1 + rng.exponential(6, recruits):
                heappush(waiting, (day + delay, person, onward))
    return pd.DataFrame(people)


def waiting_times(rng: np.random.Generator) -> pd.DataFrame:
    level = rng.choice(3, 240, p=[0.15, 0.45, 0.4])
    ahead = rng.poisson(np.array([2, 6, 10])[level])
    minutes = (np.array([6, 16, 26])[level] + 2.2 * ahead) * rng.lognormal(0, 0.45, len(level))
    return pd.DataFrame(
        {
            "triage": np.array(["emergency", "urgent", "standard"])[level],
            "wait_minutes": minutes.round().astype(int),
            "patients_ahead": ahead,
            "age": rng.integers(16, 91, len(level)),
        }
    )


def signups(rng: np.random.Generator) -> pd.DataFrame:
    new = rng.permutation(np.arange(800) % 2)
    signed = rng.random(len(new)) < 0.09 + 0.04 * new
    return pd.DataFrame(
        {
            "page": np.where(new, "new", "old"),
            "signed_up": np.where(signed, "yes", "no"),
            "device": rng.choice(["phone", "laptop"], len(new), p=[0.65, 0.35]),
        }
    )


def write_examples(folder: Path) -> None:
    for make in (recruitment, waiting_times, signups):
        table = make(np.random.default_rng(2025))
        table.to_csv(folder / f"simulated_{make.__name__}.csv", index=False, lineterminator="\n")
    write_study(folder / "study")


if __name__ == "__main__":
    write_examples(EXAMPLES)
