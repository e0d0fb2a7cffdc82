"""Each analysis beside its peers, on the same data and kind of interval."""

import contextlib
import io
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats

import treestrap
from benchmarks.speed_tools import everyday, fastest, linked, peak_megabytes, print_table, seconds

# A peer takes the data and a number of replicates. It gives its time, and the last row's standard
# error with, where it finds them, the limits.
Outcome = tuple[float, list[float]]
Peer = Callable[[pd.DataFrame, int], Outcome]
FOUR = ["x0", "x1", "x2", "x3"]


def scipy_peer(
    columns: list[str], statistic: Callable[..., Any], method: str = "percentile"
) -> Peer:
    def run(data: pd.DataFrame, replicates: int, batch: int) -> list[float]:
        samples = [data[name].to_numpy(float) for name in columns]
        found = stats.bootstrap(
            samples,
            statistic,
            n_resamples=replicates,
            batch=batch,
            method=method,
            paired=True,
            rng=1,
        )
        return [found.standard_error, *found.confidence_interval]

    def at_its_best(data: pd.DataFrame, replicates: int) -> Outcome:
        batch = min((20, 100, 500), key=lambda b: fastest(partial(run, data, 1000, b), 0.3)[0])
        return fastest(partial(run, data, replicates, batch))

    return at_its_best


def pearson(x: Any, y: Any, axis: int) -> Any:
    return stats.pearsonr(x, y, axis=axis).statistic


def spearman(x: Any, y: Any, axis: int) -> Any:
    return pearson(stats.rankdata(x, axis=axis), stats.rankdata(y, axis=axis), axis)


def slope(x: Any, y: Any, axis: int) -> Any:
    x = x - x.mean(axis, keepdims=True)
    return np.vecdot(x, y, axis=axis) / np.vecdot(x, x, axis=axis)


def arch_peer(scheme: str, method: str = "percentile") -> Peer:
    def run(data: pd.DataFrame, replicates: int) -> list[float]:
        import arch.bootstrap

        length = [] if scheme == "IID" else [20]
        resampler = getattr(arch.bootstrap, f"{scheme}Bootstrap")(
            *length, data.y.to_numpy(), seed=1
        )
        error = (
            {"std_err_func": lambda _, y: y.std() / len(y) ** 0.5}
            if method == "studentized"
            else {}
        )
        return [np.nan, *resampler.conf_int(np.mean, replicates, method=method, **error)[:, 0]]

    return lambda data, replicates: fastest(partial(run, data, replicates))


def statsmodels_peer(model: Any, outcome: str) -> Peer:
    def run(data: pd.DataFrame, replicates: int) -> list[float]:
        x, y = sm.add_constant(data[FOUR].to_numpy()), data[outcome].to_numpy(float)
        start, rng = model(y, x).fit(disp=0).params, np.random.default_rng(1)
        members, slopes = list(data.groupby("cluster").indices.values()), []
        for drawn in rng.integers(0, len(members), (replicates, len(members))):
            rows = np.concatenate([members[each] for each in drawn])
            fit = model(y[rows], x[rows], check_rank=False).fit(start_params=start, disp=0)
            slopes.append(fit.params[-1])
        return [float(np.std(slopes, ddof=1)), *np.quantile(slopes, [0.025, 0.975])]

    return lambda data, replicates: fastest(partial(run, data, replicates))


def r_peer(prepare: str, timed: str) -> Peer:
    """R's start-up and its reading of the data are not timed."""

    def run(data: pd.DataFrame, replicates: int) -> Outcome:
        script = (
            f"d <- read.csv(file('stdin')); B <- {replicates}; set.seed(1); {prepare}; "
            f"t <- system.time(out <- {{{timed}}})[[3]]; cat(t, out)"
        )
        printed = subprocess.check_output(["Rscript", "-e", script], input=data.to_csv(), text=True)
        time, *values = map(float, printed.split())
        return time, values

    return run


def boot_peer(statistic: str) -> Peer:
    return r_peer(
        "library(boot); y <- d$y; x <- cbind(1, d$x0, d$x1, d$x2, d$x3)",
        f"b <- boot(y, function(y, i) {statistic}, B); "
        "c(sd(b$t), boot.ci(b, type='perc')$percent[4:5])",
    )


def sandwich_peer(model: str) -> Peer:
    return r_peer(f"library(sandwich); m <- {model}", "sqrt(vcovBS(m, d$cluster, R=B)[5, 5])")


def rdstools_peer(method: str) -> Peer:
    def run(data: pd.DataFrame, replicates: int) -> list[float]:
        from RDSTools import RDSdata, RDSmean

        issued = data[data.recruiter != ""].groupby("recruiter").id.agg(list)
        coupons = pd.DataFrame(issued.tolist(), issued.index).add_prefix("coupon")
        table = data.assign(own=data.id.where(data.recruiter != "")).join(coupons, on="id")
        np.random.seed(1)  # noqa: NPY002
        with contextlib.redirect_stdout(io.StringIO()):
            survey = RDSdata(table, "id", "own", list(coupons), "degree")
            _, means = RDSmean(
                "y", survey, "WEIGHT", method, replicates, return_bootstrap_means=True
            )
        return [float(np.std(means, ddof=1))]

    return lambda data, replicates: fastest(partial(run, data, replicates))


@dataclass
class Race:
    name: str
    data: pd.DataFrame
    options: dict[str, Any]
    peers: dict[str, Peer]
    target: int = 2
    replicates: int = 10_000


def races() -> Iterator[Race]:
    data, small, survey = everyday(5000), everyday(1000), linked(500)
    mean = {"statistic": "mean", "of": "y"}
    for name, sample in (
        ("5,000 continuous values", data),
        ("100 continuous values", everyday(100)[["y"]]),
        ("100 values in a table of 10 columns, which is searched for links", everyday(100)),
    ):
        peers = {
            "SciPy": scipy_peer(["y"], np.mean),
            "arch": arch_peer("IID"),
            "boot": boot_peer("mean(y[i])"),
        }
        yield Race(f"Mean of {name}", sample, mean, peers)
    peers = {"SciPy": scipy_peer(["rounded"], np.mean)}
    yield Race("Mean of 5,000 rounded values", data, mean | {"of": "rounded"}, peers, 5)
    peers = {"SciPy": scipy_peer(["y"], np.median)}
    yield Race("Median of 5,000", data, mean | {"statistic": "median"}, peers, 30)
    peers = {"SciPy": scipy_peer(["y"], partial(np.std, ddof=1))}
    yield Race("Standard deviation of 5,000", data, mean | {"statistic": "sd"}, peers)
    peers = {"SciPy": scipy_peer(["y"], np.mean, "bca"), "arch": arch_peer("IID", "bca")}
    yield Race("Mean of 5,000, BCa", data, mean | {"interval": "bca"}, peers)
    peers = {"arch": arch_peer("IID", "studentized")}
    yield Race("Mean of 5,000, studentized", data, mean | {"interval": "studentized"}, peers)
    for statistic, name, formula in (
        ("correlation", "Pearson's correlation", pearson),
        ("spearman", "Spearman's correlation", spearman),
        ("linear", "Linear regression, one predictor,", slope),
    ):
        options = {"statistic": statistic, "of": "y", "on": "x0"}
        yield Race(f"{name} of 5,000", data, options, {"SciPy": scipy_peer(["x0", "y"], formula)})
    for scheme, peer in (
        ("moving", "MovingBlock"),
        ("circular", "CircularBlock"),
        ("stationary", "Stationary"),
    ):
        options = mean | {"resample": scheme, "block_length": 20}
        yield Race(
            f"Mean of 5,000, {scheme} blocks of 20", data, options, {"arch": arch_peer(peer)}
        )

    model = {"on": FOUR, "resample": "cluster", "cluster": "cluster"}
    for statistic, of, family, fitter, target in (
        ("logistic", "yes", "binomial", sm.Logit, 20),
        ("poisson", "events", "poisson", sm.Poisson, 20),
        ("linear", "y", None, None, 2),
    ):
        formula = f"{of} ~ x0 + x1 + x2 + x3, data=d"
        peers = {
            "sandwich": sandwich_peer(f"glm({formula}, {family})" if family else f"lm({formula})")
        }
        if fitter:
            peers["statsmodels"] = statsmodels_peer(fitter, of)
        name = f"{statistic.capitalize()} regression, 1,000 rows in 30 clusters, 5 coefficients"
        yield Race(name, small, model | {"statistic": statistic, "of": of}, peers, target, 2000)

    links = mean | {"id": "id", "recruiter": "recruiter", "degree": "degree"}
    for scheme, name, method, replicates in (
        ("trees", "whole trees", "chain", 1000),
        ("baraff", "Baraff's method", "tree_uni", 100),  # RDSTools takes 20 s for so many
    ):
        peers = {"RDSTools": rdstools_peer(method)}
        yield Race(
            f"RDS-II mean of 500, {name}",
            survey,
            links | {"resample": scheme},
            peers,
            500,
            replicates,
        )


def run_race(race: Race) -> list[str]:
    options = {"interval": "percentile", "replicates": race.replicates} | race.options
    options["no_design"] = "cluster" not in options
    job = partial(treestrap.estimate, race.data, **options)
    time, result = fastest(job)
    row = result.rows[-1]
    outcomes = {}
    for name, peer in race.peers.items():
        with contextlib.suppress(ImportError, FileNotFoundError):  # peers are optional
            outcomes[name] = peer(race.data, race.replicates)
    cells = [race.name, f"{race.replicates:,}", seconds(time), f"{peak_megabytes(job):.0f}"]
    if not outcomes:
        return [*cells, "not installed", "", f"{race.target}×", ""]

    # Four standard deviations of the gap between two independent runs.
    tails = stats.kurtosis(result.replicates[:, -1], nan_policy="omit") + 2
    errors = np.array(
        [row.se * (tails / 4 / race.replicates) ** 0.5, row.low_error, row.high_error]
    )
    ours, allowed = np.array([row.se, row.low, row.high]), 4 * 2**0.5 * errors
    apart = [
        name
        for name, (_, theirs) in outcomes.items()
        if (abs(ours[: len(theirs)] - theirs) > allowed[: len(theirs)]).any()
    ]
    best = min(outcomes, key=lambda name: outcomes[name][0])
    ratio = outcomes[best][0] / time
    target = f"{race.target}×" + " **missed**" * (ratio < race.target)
    agreement = f"**not {', '.join(apart)}**" if apart else "yes"
    shown = f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.1f}×"
    return [*cells, f"{best}, {seconds(outcomes[best][0])}", shown, target, agreement]


def main(only: str = "") -> None:
    header = [
        "Work",
        "Replicates",
        "Treestrap",
        "Peak MB",
        "Fastest peer",
        "Ratio",
        "Target",
        "Agree",
    ]
    print_table(header, (run_race(race) for race in races() if only in race.name))
