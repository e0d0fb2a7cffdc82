"""The diagnostics of a cascade's step are about the very share that the cascade gives."""

import pytest

from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.scripting.opening import open_script
from treestrap.study.diagnosed import request_in
from treestrap_resources import EXAMPLES

STUDY, STEPS = EXAMPLES / "study", ["hiv/last_result", "hiv/on_art"]


def test_a_step_is_among_those_who_reached_it_and_those_not_asked_did_not_pass():
    options = {"form": STUDY / "form.xlsx", "accept": True, "join": STUDY / "lab_2026.csv"}
    script = open_script(STUDY / "round_2026.xlsx", options | {"join_on": "entry/coupon_in=coupon"})
    cascade = analysis_of("cascade", steps=STEPS, among='hiv_final = "Positive"', replicates=20)
    study, survey = script.study.changed(analyses=[cascade]), script.survey
    assert survey.column(STEPS[0]).not_asked.any()
    for name, row in zip(STEPS, finish(cascade.analysing(survey)).rows, strict=False):
        indicator = Indicator(survey, request_in(study, survey, name))
        assert (indicator.known.sum(), indicator.estimate) == (row.n, pytest.approx(row.estimate))
