"""How often the two-way test rejects at 5%: python -m benchmarks.two_way_errors"""

import numpy as np
import pandas as pd

import treestrap

SURVEYS, PEOPLE, SEEDS = 400, 400, 8


def survey(rng: np.random.Generator, alike: tuple[float, float], link: float) -> pd.DataFrame:
    """Recruits copy each of their recruiter's answers with chance `alike`, independently.

    With chance `link`, a person's second answer is then made the same as their first.
    """
    recruiter = np.array([-1 if i < SEEDS else rng.integers(i // 3, i) for i in range(PEOPLE)])
    answers = (rng.random((PEOPLE, 2)) * [2, 3]).astype(int)
    for person in range(SEEDS, PEOPLE):
        copied = rng.random(2) < alike
        answers[person, copied] = answers[recruiter[person], copied]
    first, second = answers.T
    return pd.DataFrame(
        {
            "id": np.arange(PEOPLE),
            "recruiter": ["" if each < 0 else str(each) for each in recruiter],
            "degree": 1 + rng.poisson(6, PEOPLE),
            "first": first,
            "second": np.where(rng.random(PEOPLE) < link, first, second),
        }
    )


def main() -> None:
    design = {"id": "id", "recruiter": "recruiter", "degree": "degree", "replicates": 300}
    for alike in ((0, 0), (0.5, 0.5), (0.8, 0), (0.8, 0.8), (0.95, 0.95)):
        rng, rates = np.random.default_rng(1), []
        for link in (0, 0.25):
            frames = (survey(rng, alike, link) for _ in range(SURVEYS))
            results = (
                treestrap.estimate(f, "two-way", of="first", by="second", **design) for f in frames
            )
            rates.append(np.mean([(result.rows[0].p_value or 1) < 0.05 for result in results]))
        print(
            f"alike {alike}: {rates[0]:.1%} with no association, {rates[1]:.1%} with one",
            flush=True,
        )


if __name__ == "__main__":
    main()
