"""An edited table keeps what it can of the last result, and is the same as one made afresh."""

import gc
import pickle
import weakref

import numpy as np
import pytest

import treestrap
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.scripting.opening import open_study
from treestrap_resources import EXAMPLES

FILE = EXAMPLES / "simulated_recruitment.csv"
DESIGN = {"id": "id", "recruiter": "recruiter", "degree": "degree", "site": "site"}
TABLE = {"indicators": ["hiv", "age"], "breakdowns": ["site", "status"], "replicates": 200}


def new_survey():
    study, table = open_study(FILE, dict(DESIGN))
    return study.prepare(table)


@pytest.fixture
def drawn(monkeypatch):
    """The outcome and the breakdown of each part for which resamples were evaluated."""
    seen, evaluate = set(), Estimator.evaluate

    def watched(part, counts):
        seen.add((part.sample.request.of, part.sample.request.by))
        return evaluate(part, counts)

    monkeypatch.setattr(Estimator, "evaluate", watched)
    return seen


def in_all_groups(*names):
    return {(name, by) for name in names for by in (None, "site", "status")}


@pytest.mark.parametrize("always", [{}, {"among": "age > 20"}, {"beside": "baraff"}])
@pytest.mark.parametrize(
    ("change", "run_again"),
    [
        ({"indicators": ["degree", "hiv"]}, in_all_groups("degree")),
        ({"indicators": ["age"]}, set()),
        ({"denominators": {"hiv": "age < 40"}}, in_all_groups("hiv")),
        ({"answers": {"hiv": "negative"}}, in_all_groups("hiv")),
        ({"summaries": {"age": "median"}}, in_all_groups("age")),
        ({"row_labels": {"age": "Years"}}, set()),
        ({"breakdowns": ["status"]}, set()),
        ({"seed": 2}, in_all_groups("hiv", "age")),
        ({"weights": "none"}, in_all_groups("hiv", "age")),
        ({"among": "age > 25"}, in_all_groups("hiv", "age")),
    ],
)
def test_only_what_changed_is_run_again(drawn, always, change, run_again):
    survey, table = new_survey(), analysis_of("indicators", **TABLE, **always)
    earlier = finish(table.analysing(survey))
    drawn.clear()
    edited = finish(table.changed(**change).analysing(survey, earlier))
    assert drawn == run_again

    fresh = finish(table.changed(**change).analysing(new_survey()))
    assert (edited.rows, edited.messages) == (fresh.rows, fresh.messages)
    assert edited.basis == fresh.basis
    np.testing.assert_equal(edited.drawn.arrays(), fresh.drawn.arrays())


def test_a_preview_lends_nothing():
    survey = new_survey()
    table = analysis_of("indicators", **TABLE | {"replicates": 3000})
    previews = (step.preview() for step in table.analysing(survey) if step.preview)
    preview = next(each for each in previews if each.drawn.count)
    assert not preview.is_complete
    shorter = table.changed(indicators=["hiv"])
    fresh = finish(shorter.analysing(new_survey()))
    assert finish(shorter.analysing(survey, preview)).rows == fresh.rows


def test_nothing_is_kept_once_the_result_has_gone():
    survey = new_survey()
    table = analysis_of("indicators", **TABLE, summaries={"age": "median"})
    result, watched = finish(table.analysing(survey)), weakref.ref(survey)
    del survey, result
    for _ in range(3):  # each pass empties a cache that held the next one's key
        gc.collect()
    assert watched() is None


def test_a_script_can_pass_its_result_to_another_process():
    result = treestrap.estimate(FILE, "indicators", **DESIGN, **TABLE)
    assert pickle.loads(pickle.dumps(result)).rows == result.rows
