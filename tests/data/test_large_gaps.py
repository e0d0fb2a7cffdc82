"""Studies in which many links or degrees are lost."""

import pandas as pd
import pytest

import treestrap
from one_column import estimate
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.scripting.opening import open_study
from treestrap.study.points import waited_for


def chain(**columns):
    return {"id": range(1, 41), "by": [None, *range(1, 40)], "x": [0, 1, 1, 1] * 10} | columns


def test_many_lost_links_are_asked_about():
    links = {"id": "id", "recruiter": "by"}
    lost = chain(by=[None, *range(1, 20), *range(520, 540)])
    with pytest.raises(treestrap.InputError, match="No recruiter is found for 20 of 40"):
        estimate(lost, **links)
    assert estimate(lost, accept=True, **links) == 0.75
    assert estimate(chain(by=[None, *range(1, 38), 538, 539]), **links) == 0.75


def test_many_lost_degrees_are_asked_about_where_they_would_be_guessed():
    people, links = chain(d=[5] * 20 + [None] * 20), {"id": "id", "recruiter": "by", "degree": "d"}
    with pytest.raises(treestrap.InputError, match="20 of 40 people have no usable degree"):
        estimate(people, **links)
    for answer in ({"accept": True}, {"missing_degree": "drop"}, {"weights": "none"}):
        assert estimate(people, **links, **answer) == pytest.approx(0.75)


def test_a_doubt_of_one_round_can_be_settled():
    frame = pd.DataFrame({"year": [2021] * 100 + [2024] * 40, "x": [0, 1] * 70})
    frame["d"] = [5] * 125 + [None] * 15
    study, table = open_study(frame, {"round": "year", "degree": "d"})
    survey = study.prepare(table)
    with pytest.raises(treestrap.InputError) as waiting:
        finish(analysis_of("mean", of="x", in_round="2024").analysing(survey))
    (doubt,) = waited_for(survey, [waiting.value.message])
    assert (doubt.code, doubt.answers) == ("many-without-degree", ("go-on",))
