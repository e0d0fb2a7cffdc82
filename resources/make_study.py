"""Simulate a whole study, as KoboToolbox and a laboratory would hand it over."""

from heapq import heappop, heappush
from pathlib import Path

import numpy as np
import pandas as pd

from study_form import AGREEMENT, CHOICES, MOOD, SERVICES, VIEWS, write_form

# Each site's sample size, and the share of its population that has HIV.
_SITES = {"north": (330, 0.27), "harbour": (260, 0.22), "hills": (210, 0.14)}
_SEEDS, _COUPONS = 7, 3


def _recruited(rng: np.random.Generator, site: str, first_coupon: int) -> pd.DataFrame:
    """People mostly recruit those who work where they do."""
    letter = "ABC"[list(_SITES).index(site)]
    waiting = [(seed / 2, f"{letter}{101 + seed}", 0.5) for seed in range(_SEEDS)]
    people: list[dict[str, object]] = []
    for number in range(_SITES[site][0]):
        day, coupon, chance = heappop(waiting)
        is_street, is_seed = rng.random() < chance, len(coupon) == 4
        issued = [f"{letter}{first_coupon + _COUPONS * number + at}" for at in range(_COUPONS)]
        people.append(
            {"day": int(day), "site": site, "is_seed": is_seed, "coupon": coupon}
            | {"is_street": is_street}
            | {f"out{at + 1}": code for at, code in enumerate(issued)}
        )
        recruits = max(rng.choice(4, p=[0.3, 0.25, 0.23, 0.22]), 2 * is_seed)
        for code, delay in zip(issued, 1 + rng.exponential(9, recruits), strict=False):
            heappush(waiting, (day + delay, code, 0.3 + 0.35 * is_street))
    return pd.DataFrame(people)


def survey_round(rng: np.random.Generator, year: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The export and the laboratory's results. Care improves from round to round."""
    people = pd.concat([_recruited(rng, site, 1000) for site in _SITES])
    people = people.sort_values("day", kind="stable", ignore_index=True)
    size, progress, street = len(people), (year - 2020) / 6, people.is_street.to_numpy()

    def happens(chance: float | np.ndarray) -> np.ndarray:
        return rng.random(size) < chance

    def yes_no(holds: np.ndarray, asked: np.ndarray | bool = True) -> np.ndarray:
        answers = np.where(happens(0.01), "refused", np.where(holds, "yes", "no"))
        return np.where(asked, answers, "")

    today = np.datetime64(f"{year}-03-02") + people.day.to_numpy()
    start = today + rng.integers(8 * 60, 16 * 60, size).astype("m8[m]")
    end = start + (25 + rng.gamma(4, 5, size)).astype("m8[m]")
    age = np.minimum(18 + rng.gamma(3, 4, size), 64).astype(int)
    base = people.site.map({site: share for site, (_, share) in _SITES.items()}).to_numpy()
    odds = np.log(base / (1 - base)) + 0.7 * (street - 0.5) + 0.05 * (age - 30) - 0.2 * progress
    has_hiv = happens(1 / (1 + np.exp(-odds)))
    tested = yes_no(happens(0.72 + 0.14 * progress + 0.06 * has_hiv))
    knows = (tested == "yes") & has_hiv & happens(0.76 + 0.12 * progress)
    treated = yes_no(happens(0.7 + 0.17 * progress), knows)
    had_sex = yes_no(happens(0.82))
    seen = 4 + rng.negative_binomial(2, np.where(street, 0.17, 0.22))
    adults = seen + rng.poisson(3, size)
    services = {code: happens(share + 0.1 * progress) for code, share in SERVICES.items()}
    services["none"] = ~np.any(list(services.values()), axis=0)
    low_mood, openness = rng.normal(0.3 * street, 1), rng.normal(0, 1, size)

    def scale(codes: list[str], leaning: np.ndarray, cuts: list[float]) -> np.ndarray:
        places = np.searchsorted(cuts, leaning + rng.normal(0, 0.8, size))
        return np.asarray(np.take(codes, places))

    columns = {
        "start": [f"{time}:00.000+03:00" for time in start],
        "end": [f"{time}:00.000+03:00" for time in end],
        "today": today.astype(str),
        "deviceid": "collect:" + people.coupon.str[0],
        "entry/site": people.site,
        "entry/interviewer": people.coupon.str[0] + rng.integers(1, 4, size).astype(str),
        "entry/is_seed": np.where(people.is_seed, "yes", "no"),
        "entry/coupon_in": people.coupon,
        "person/born": (today - (age * 365.25 + rng.uniform(3, 360, size)).astype(int)).astype(str),
        "person/age": np.where(happens(0.012), 99, age),
        "person/education": rng.choice(list(CHOICES["school"]), size, p=[0.13, 0.4, 0.37, 0.1]),
        "person/venue": np.where(street, "street", "bar"),
        "person/income": np.where(happens(0.04), -99, rng.lognormal(5, 0.6, size).astype(int) * 10),
        "network/known": adults + rng.poisson(4, size),
        "network/adults": adults,
        "network/seen_30_days": np.where(happens(0.01), 999, seen),
        "risk/sex_6m": had_sex,
        "risk/condom_last": yes_no(happens(0.6 + 0.1 * progress - 0.1 * street), had_sex == "yes"),
        "risk/injected": yes_no(happens(0.06 + 0.08 * has_hiv)),
        "hiv/ever_tested": tested,
        "hiv/last_result": np.where(tested == "yes", np.where(knows, "positive", "negative"), ""),
        "hiv/on_art": treated,
        "size/got_object": yes_no(happens(0.08)),
        "size/used_centre": yes_no(happens(0.22)),
        "care/services": [
            " ".join(code for code, has in services.items() if has[row]) for row in range(size)
        ],
        **{f"care/services/{code}": has.astype(int) for code, has in services.items()},
    }
    for name in MOOD:
        answers = scale(["0", "1", "2", "3"], low_mood, [-0.1, 1.0, 1.9])
        columns[f"mood/{name}"] = np.where(happens(0.006), "98", answers).astype(int)
    for name in VIEWS:
        columns[f"views/{name}"] = scale(list(AGREEMENT), openness, [-1.5, -0.5, 0.2, 1.3])
    columns |= {f"exit/coupon_out{at}": people[f"out{at}"] for at in range(1, _COUPONS + 1)}
    columns |= {"_id": year * 10_000 + np.arange(size), "_status": "submitted_via_web"}

    is_suppressed = happens(np.where(treated == "yes", 0.74 + 0.12 * progress, 0.1))
    low = rng.choice(["TND", "<40", "measured"], size, p=[0.45, 0.3, 0.25])
    copies = np.where(is_suppressed, rng.uniform(1.7, 2.95, size), rng.uniform(3.1, 5.6, size))
    load = np.where(is_suppressed & (low != "measured"), low, (10**copies).astype(int).astype(str))
    result = np.where(happens(0.005), "Indeterminate", np.where(has_hiv, "Positive", "Negative"))
    lab = pd.DataFrame(
        {
            "coupon": people.coupon,
            "hiv_final": result,
            "viral_load": np.where(result == "Positive", load, ""),
        }
    )
    return pd.DataFrame(columns), lab[happens(0.98)].sort_values("coupon")


def write_study(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    write_form(folder / "form.xlsx")
    rng = np.random.default_rng(2026)
    export, lab = survey_round(rng, 2026)
    export.to_excel(folder / "round_2026.xlsx", sheet_name="Survey", index=False)
    lab.to_csv(folder / "lab_2026.csv", index=False, lineterminator="\n")
    for year in (2020, 2023):
        export, lab = survey_round(rng, year)
        both = export.join(lab.set_index("coupon"), on="entry/coupon_in")
        both.to_csv(folder / f"round_{year}.csv", index=False, lineterminator="\n")
