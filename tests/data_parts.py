"""Short ways to read and prepare a table in tests."""

import pytest

import treestrap
from treestrap.core.work import finish
from treestrap.data.readers.read import reading
from treestrap.data.readers.source import Source
from treestrap.scripting.opening import open_study

LINKS = {"id": "id", "recruiter": "recruiter"}
COUPONS = {"id": "id", "coupon": "coupon", "issued": ["issued1", "issued2", "issued3"]}


def read(path, **choices):
    return finish(reading(Source(path=str(path), **choices)))


def pasted(text, **choices):
    return finish(reading(Source(path="", **choices), text))


def survey_of(data, **options):
    study, table = open_study(data, options)
    return study.prepare(table)


def recruiters(survey):
    """Each person's ID, and their recruiter's or None."""
    ids, forest = survey.forest.ids, survey.forest
    return {id: ids[at] if at >= 0 else None for id, at in zip(ids, forest.recruiter, strict=True)}


def found(survey):
    return {message.code: message for message in survey.audit}


def doubts(column):
    """The code and the rows of each that any use of the column waits for."""
    return [(d.code, d.message.rows) for d in column.doubts if d.use == "any"]


def refusal(data, statistic, **options):
    """Why a script gets no number."""
    with pytest.raises(treestrap.InputError) as caught:
        treestrap.estimate(data, statistic, **options)
    return caught.value.message
