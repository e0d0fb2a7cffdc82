"""No name of a column or an answer changes a number or breaks a sentence."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

import treestrap
from every_analysis import COLUMNS, EVERY_ANALYSIS, LEVELS, filled, rounds_for, survey_frame
from surveys import DESIGN
from treestrap.analyses.results import charts_of, result_sheet, sentence
from treestrap.data.columns.meaning import natural_order

AWKWARD = ["HIV (1 = yes)", "1: drug", "tree", "a vs b", "x × y", "(Intercept)", "{0} {term}"]
AWKWARD += ["b (vs a)", "All", "a − b", "wave", "50% = ½"]
# Marks that no sentence has, in the order of the levels that they stand for.
MARKS = {name: f"Q{at}Z" for at, name in enumerate([*COLUMNS, *sorted(LEVELS)])}


def run(kind, names, compared):
    frame = survey_frame().replace(dict.fromkeys(("hiv", "gender", "phase"), names))
    options = filled(kind, names, compared) | DESIGN | rounds_for(kind, names=names)
    return treestrap.estimate(frame.rename(columns=names), kind.statistic, replicates=40, **options)


def by_subject(result, names):
    """Each row's numbers and sentence, with the marks in place of the names."""
    marks = {names[name]: mark for name, mark in MARKS.items()}

    def marked(factors):
        return tuple((marks.get(f.column), marks.get(f.level)) for f in factors if f)

    return [
        (marked([row.about.outcome, *row.about.groups, *row.about.predictors]), row.estimate, row.n)
        for row in result.rows
    ]


@EVERY_ANALYSIS
@settings(max_examples=2)
@given(awkward=st.permutations(AWKWARD), compared=st.booleans())
@example(awkward=AWKWARD, compared=False)
@example(awkward=[*AWKWARD[1:], AWKWARD[0]], compared=True)
def test_names_change_nothing(kind, awkward, compared):
    # The levels keep their order, as the first is a regression's reference.
    columns, levels = awkward[: len(COLUMNS)], sorted(awkward[len(COLUMNS) :], key=natural_order)
    names = dict(zip(MARKS, [*columns, *levels], strict=True))
    plain, odd = run(kind, MARKS, compared), run(kind, names, compared)
    assert by_subject(odd, names) == by_subject(plain, MARKS)
    assert [(r.low, r.high) for r in odd.rows] == [(r.low, r.high) for r in plain.rows]

    def renamed(text):
        back = {mark: names[name] for name, mark in MARKS.items()}
        return (
            re.sub(r"Q\d+Z", lambda found: back[found[0]], text).replace("“", "").replace("”", "")
        )

    for at in range(min(len(odd.rows), 9)):
        assert renamed(sentence(odd, at)) == renamed(sentence(plain, at))
    assert renamed(odd.analysis.title()) == renamed(plain.analysis.title())
    assert len(result_sheet(odd).header) == len(result_sheet(plain).header)
    assert all(chart.make().layers for chart in charts_of(odd).values())
