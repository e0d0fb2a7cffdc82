"""Whatever is typed as a formula, or written in a form, gives a result or a message."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from treestrap.core.messages import InputError
from treestrap.data.forms.applying import with_form
from treestrap.data.forms.redcap import dictionary
from treestrap.data.forms.xlsform import xlsform
from treestrap.data.formulas.completion import completion
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.functions import FUNCTIONS
from treestrap.data.formulas.spelling import in_words
from treestrap.data.readers.read import from_frame
from treestrap.data.readers.source import Source
from treestrap.project.tables import table_from_data, table_to_data
from treestrap.scripting.opening import open_study
from treestrap.study.study import Study

MANY = settings(max_examples=200)
PEOPLE = pd.DataFrame(
    {
        "a": [1, 2, None, -4],
        "mood/q 1": [0.1, 0, 1e300, 2.5],
        "hiv": ["Positive", "Negative", None, "Positive"],
        "needs": ["food;water", "water", None, "food"],
        "day": ["2026-01-05", "1899-12-31 23:59", None, "2026-02-28"],
        "wait": ["0:39", "1:05", None, "12:00"],
        "load": ["<40", "500", ">1000", None],
        "none": [None] * 4,
    }
)
study, table = open_study(PEOPLE, {})
SURVEY = study.prepare(table)

ATOMS = [f"[{name}]" for name in PEOPLE] + ["0", "2.5", "1e999", "99999999999", "0:39", "yes"]
ATOMS += ["missing", '""', '"Positive"', '"food"', '"2026-01-05"', '"9999-99-99"', '"{0}"', "x"]
SIGNS = ["+", "-", "*", "/", "^", "=", "<>", "<", ">=", "and", "or"]


def larger(parts):
    calls = st.tuples(st.sampled_from(list(FUNCTIONS)), st.lists(parts, min_size=1, max_size=3))
    return (
        st.builds("({} {} {})".format, parts, st.sampled_from(SIGNS), parts)
        | st.builds("({} {})".format, st.sampled_from(["-", "not"]), parts)
        | calls.map(lambda call: f"{call[0]}({', '.join(call[1])})")
    )


formulas = st.recursive(st.sampled_from(ATOMS), larger, max_leaves=5)
pieces = st.sampled_from([*ATOMS, *SIGNS, *FUNCTIONS, *"()[],\"“”'\\.:\n\0"]) | st.text(max_size=2)


@MANY
@given(formulas | st.lists(pieces, max_size=8).map("".join))
def test_a_formula_gives_a_value_for_each_row_or_says_what_is_wrong(formula):
    completion(SURVEY, formula)
    try:
        column = computed(SURVEY, formula, "new")
    except InputError as problem:
        assert problem.message.text
    else:
        assert len(column.cells) == len(PEOPLE)
        assert not np.isinf(column.numbers).any()
        assert in_words(formula)


sums = st.recursive(
    st.integers(1, 9).map(str),
    lambda parts: (
        st.builds("{} {} {}".format, parts, st.sampled_from("+-*"), parts)
        | parts.map("({})".format)
        | parts.map("-{}".format)
        | st.builds("({})^2 / {}".format, parts, st.integers(1, 9))
    ),
    max_leaves=8,
)


@MANY
@given(sums)
def test_signs_bind_as_they_do_in_python(formula):
    expected = eval(formula.replace("^", "**"))
    assert computed(SURVEY, formula, "new").numbers[0] == pytest.approx(expected, abs=1e-9)


EXPORT = pd.DataFrame(
    {
        "g/ill": ["1", "0", "", "NA"],
        "help": ["doc fam", "", "fam", "1"],
        "help/doc": [1, 0, None, 0],
        "help___1": [1, 0, 0, 1],
        "cost": [2.5, None, 3, -1],
        "Age?": ["yes", "12", "2026-01-05", ""],
    }
)
names = st.sampled_from(["ill", "help", "cost", "g", "", "help/doc", "Age?", "(", "{0}"])
codes = st.sampled_from(["1", "0", "1.0", "doc", "fam", "NA", "", "a b", "-", "["])
labels = st.sampled_from(["Age?", "Yes", "yes", "", "<b>", "${ill}", "1", "a;b", "{x}", "(none)"])
logic = ["${ill}", "[cost]", "[help(1)]", "selected(", "not(", ")", ",", "=", "<", "'1'", "2", "or"]
conditions = st.sampled_from(["", "${ill} = '1'", "[cost] > 2", "selected(${help}, 'doc')"])
conditions |= st.lists(st.sampled_from(logic), max_size=6).map(" ".join)
kinds = [
    "select_one a",
    "select_multiple a",
    "select_multiple",
    "select_one b or_other",
    "",
    "date",
]
kinds += ["integer", "text", "deviceid", "begin group", "end_group", "begin_repeat", "end repeat"]


def sheets(**columns):
    return st.lists(st.fixed_dictionaries(columns), min_size=2, max_size=6)


worded = {"label": labels, "label::French (fr)": labels}
xlsforms = st.builds(
    xlsform,
    st.just("form.xlsx"),
    sheets(type=st.sampled_from(kinds), name=names, relevant=conditions, **worded),
    sheets(list_name=st.sampled_from(["a", "a", "b", ""]), name=codes, **worded),
    st.fixed_dictionaries({"default_language": st.sampled_from(["", "fr", "("])}),
)
fields = sheets(
    field_name=names,
    field_type=st.sampled_from(["radio", "checkbox", "yesno", "text", "slider", ""]),
    field_label=labels,
    select_choices=st.lists(st.builds("{}, {}".format, codes, labels), max_size=3).map("|".join),
    branching=conditions,
)


@MANY
@given(xlsforms | st.builds(dictionary, st.just("form.csv"), fields))
def test_a_form_loses_no_row_and_can_be_saved(form):
    try:
        described = with_form(from_frame(EXPORT), form)
    except InputError as problem:
        assert problem.message.code == "form-matches-nothing"
        reject()
    plain = Study(source=Source(path=""))
    survey = plain.prepare(described)
    assert all(message.text for message in survey.audit)
    assert len(survey) == len(EXPORT)
    assert set(EXPORT) <= set(survey.table.columns)
    restored = plain.prepare(table_from_data(table_to_data(described)))
    assert survey.labels_in("fr") == restored.labels_in("fr")
