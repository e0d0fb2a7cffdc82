"""What an edit leaves as it was is not run again, and nothing stale is kept."""

import pytest

from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.steps import DeclareMissing, Label, LabelAnswers, SetSection
from treestrap_gui.examples import SURVEY

TABLE = analysis_of("indicators", indicators=["hiv", "age"], breakdowns="status", replicates=200)


@pytest.fixture
def session(user):
    user.window.open_example(SURVEY)
    user.wait()
    user.window.session.set_analyses([TABLE])
    user.wait()
    return user.window.session


def afresh(session):
    (analysis,) = session.study.analyses
    return finish(analysis.analysing(session.study.prepare(session.state.table)))


@pytest.mark.parametrize(
    ("step", "is_kept"),
    [
        (Label(columns="status", label="Housing"), True),
        (LabelAnswers(columns="status", answers=[("displaced", "Housing lost")]), True),
        (SetSection(columns="hiv", section="Health"), False),
        (DeclareMissing(columns="age", codes=["30"]), False),
    ],
)
def test_only_a_label_keeps_the_result(user, session, step, is_kept):
    before = user.window.results.outcome(TABLE)
    session.change(session.study.with_steps(step))
    user.wait()
    after, fresh = user.window.results.outcome(TABLE), afresh(session)
    assert (after.drawn is before.drawn) == is_kept
    assert (after.rows, after.messages, after.basis) == (fresh.rows, fresh.messages, fresh.basis)
    view = user.window.estimates.view
    assert view.result is after
    assert ("Housing" in view.plot.title.text() + view.sentence.text()) == is_kept


def test_another_indicator_leaves_the_others_as_they_were(user, session):
    before = user.window.results.outcome(TABLE)
    session.set_analyses([edited := TABLE.changed(indicators=["hiv", "degree"])])
    user.wait()
    after = user.window.results.outcome(edited)
    assert after.rows[0] is before.rows[0]
    assert after.rows == afresh(session).rows
