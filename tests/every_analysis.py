"""Each analysis in the catalogue, filled in from the kinds of its options alone."""

import numpy as np
import pandas as pd
import pytest

from surveys import simulate
from treestrap.analyses.catalogue import ANALYSES
from treestrap.data.survey import RECRUITER

# These need dates, lists or estimates, so tests/analyses/test_size_privacy.py tries them instead.
_OF_SIZE = ("ss-pse", "recapture", "consensus")
_KINDS = {name: kind for name, kind in ANALYSES.items() if name not in _OF_SIZE}
EVERY_ANALYSIS = pytest.mark.parametrize("kind", _KINDS.values(), ids=_KINDS)
COLUMNS = ("hiv", "age", "score", "gender", "phase")
LEVELS = ("yes", "no", "f", "m", "x", "first", "second")


def survey_frame():
    """Two rounds of 120 people. Gender x has three."""
    first, second = simulate(1, 120, 6), simulate(2, 120, 6, first_id=500)
    frame = pd.concat(
        [first.assign(phase="first"), second.assign(phase="second")], ignore_index=True
    )
    frame.loc[[30, 60, 90], ["sex", "hiv"]] = [["x", "yes"], ["x", "no"], ["x", "no"]]
    score = frame["age"] / 10 + np.random.default_rng(3).gamma(4, size=len(frame))
    frame = frame.assign(score=score.round(3), degree=5).rename(columns={"sex": "gender"})
    return frame.drop(columns="region")


def filled(kind, names=None, compared=False):
    """The options. Wherever groups can go, they are the genders. `names` renames what it holds."""

    def named(name):
        return (names or {}).get(name, name)

    options = {}
    inputs = kind.inputs()
    for field, option in inputs.items():
        if option.kind == "level":
            options[field] = named("yes")
        elif option.kind == "number":
            options[field] = option.first or 900
        elif option.kind == "between" and not option.optional:
            options[field] = tuple(map(named, ("phase", "second", "first")))
        elif option.kind == "between" and compared:
            options[field] = tuple(map(named, ("gender", "f", "m")))
        elif option.kind == "against":
            if not option.optional:
                arms = ("gender", "f") if compared else ("phase", "first")
                options[field] = tuple(map(named, arms))
        elif option.makes_groups and option.kind != "between":
            if not (compared and "between" in inputs and inputs["between"].optional):
                options[field] = named("gender")
        elif option.kind in ("column", "columns") and not option.optional:
            options[field] = named(_column(field, option))
    if "steps" in options or "round" in kind.needs:
        options["answers"] = {named("hiv"): named("yes")}
    if options.get("against") and compared:
        del options["by"]
    if options.get("on") == named("gender") and not compared:
        options.pop("by", None)
    elif options.get("on") == named("gender"):
        options["on"] = named("score")
    return options | _particular(kind.statistic, named, compared)


def _particular(statistic, named, compared):
    """What the kinds of the options cannot tell."""
    recruiters, numbers = RECRUITER + named("hiv"), [named("age"), named("score")]
    groups = {} if compared else {"by": named("gender")}
    return {
        "accuracy": {"on": recruiters} | groups,
        "kappa": {"on": recruiters} | groups,
        "alpha": {"on": numbers},
        "auc-difference": {"on": numbers},
        "adjusted-shares": {"on": named("gender"), "by": None, "adjust": numbers[1:] * compared},
        "mediation": {"on": named("hiv" if compared else "gender")},
        "formula": {"formula": "mean([{}]) / median([{}])".format(*numbers)},
        "total": {"weights": "none"},
        "trimmed-mean": {"trim": 0.0},
    }.get(statistic, {})


def rounds_for(*kinds, names=None):
    """The design's rounds, for the analyses that need them."""
    name = (names or {}).get("phase", "phase")
    if not any("round" in kind.needs for kind in kinds):
        return {}
    if names is None:
        return {"round": name}
    return {"round": name, "order": {name: [names["first"], names["second"]]}}


def _column(field, option):
    if field == "of":
        return "age" if option.fits == "number" else "hiv"
    if option.fits == "number":
        return "score"
    return "gender" if field == "on" else "hiv"
