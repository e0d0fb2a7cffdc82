"""Surveys for tests: one simulated here, and the public ones with R's values."""

import numpy as np
import pandas as pd

import treestrap
from treestrap.scripting.opening import open_study

LINKS = {"id": "id", "recruiter": "recruiter"}
DESIGN = LINKS | {"degree": "degree"}
PUBLIC = ["faux", "fauxmadrona", "fauxsycamore", "fauxtime", "nyjazz", "rdstools_toy"]


def simulate(seed=0, size=240, seeds=8, alike=0.4, share=0.35, first_id=1):
    """Each recruit copies their recruiter's `hiv` with chance `alike`. Cases know more people."""
    rng = np.random.default_rng(seed)
    recruiter = np.array([-1 if i < seeds else rng.integers(i // 3, i) for i in range(size)])
    hiv = rng.random(size) < share
    for person in np.flatnonzero((rng.random(size) < alike) & (recruiter >= 0)):
        hiv[person] = hiv[recruiter[person]]
    return pd.DataFrame(
        {
            "id": np.arange(size) + first_id,
            "recruiter": ["" if each < 0 else str(each + first_id) for each in recruiter],
            "hiv": np.where(hiv, "yes", "no"),
            "sex": rng.choice(["f", "m"], size),
            "region": rng.choice(["east", "north", "west"], size),
            "age": rng.integers(18, 70, size),
            "degree": 1 + rng.poisson(np.where(hiv, 9, 4)),
        }
    )


def two_sites():
    north, south = simulate(1, 150, share=0.2), simulate(2, 90, share=0.6, first_id=1000)
    return pd.concat([north.assign(site="North"), south.assign(site="South")], ignore_index=True)


def share(frame, **options):
    chosen = {"of": "hiv", "level": "yes", "replicates": 200} | DESIGN | options
    return treestrap.estimate(frame, chosen.pop("statistic", "proportion"), **chosen)


def rds2(frame):
    return np.average(frame["hiv"] == "yes", weights=1 / frame["degree"])


def codes(result):
    return [message.code for message in result.messages]


def survey_of(frame, **design):
    study, table = open_study(frame, design)
    return study.prepare(table)


def public(reference, name):
    """The data with R's own links, the options that describe it, and R's values."""
    path, values = reference(name)
    links = values["trees"]
    frame = pd.read_csv(path, dtype=str).assign(
        id=links["id"], recruiter=[each or "" for each in links["recruiter"]]
    )
    design = LINKS | {"degree": values["setup"]["degree_column"]}
    design["date"] = {"fauxtime": "DATEINTERVIEW", "rdstools_toy": "Date"}.get(name)
    return frame, design | {"population": values["setup"]["N_stated"]}, values
