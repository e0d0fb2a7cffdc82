"""The formula language, against values worked out on paper or by pandas."""

import numpy as np
import pandas as pd
import pytest

import treestrap
from data_parts import LINKS, refusal, survey_of
from treestrap.core.text import Style, worded
from treestrap.data.columns.column import Column
from treestrap.data.columns.notation import Notation
from treestrap.data.formulas import writing
from treestrap.data.formulas.completion import completion
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.syntax import Mistake
from treestrap.data.steps import Compute
from treestrap.data.steps.compute import named_formulas
from treestrap.scripting.opening import open_study
from treestrap.study.study import Study

LABELS = (("1", "Yes"), ("2", "No"))
PEOPLE = pd.DataFrame(
    {
        "a": [1, 2, None, 0],
        "b": [4, None, 3, 0],
        "mood/q 1": [0.1, 0.2, 0.3, 2.675],
        "hiv": ["Positive", "Negative", None, "Positive"],
        "art": ["yes", "no", "no", None],
        "needs": ["food;water", "water", None, "food"],
        "wait": ["0:39", "1:05", None, "12:00"],
        "born": ["2000-02-29", "2000-03-01", None, "2025-12-29"],
        "seen": ["2026-02-28 10:30", "2026-03-01 00:00", "2026-01-01 09:00", "2026-01-01 12:00"],
    }
)


def cells(formula, data=PEOPLE, **options):
    made = computed(survey_of(data, **options), formula, "new")
    return " ".join(made.cell(row) or "." for row in range(len(made)))


@pytest.mark.parametrize(
    ("formula", "right"),
    [
        ("a + b * 2", "9 . . 0"),
        ("-2 ^ 2 + 2 ^ 3 ^ 2 - 8 / 4 / 2 - 1", "506 506 506 506"),
        ("a ^ 0", "1 1 . 1"),
        ("a / b", "0.25 . . ."),
        ("sum(a, b)", "5 . . 0"),
        ("mean(a, b)", "2.5 . . 0"),
        ("mean_answered(a, b)", "2.5 2 3 0"),
        ("max(a, b) - min(a, b)", "3 . . 0"),
        ("count(a, b, hiv)", "3 2 1 3"),
        ("coalesce(a, b)", "1 2 3 0"),
        ("round([mood/q 1], 2)", "0.1 0.2 0.3 2.68"),
        ("round(-a - 1.5)", "-3 -4 . -2"),
        ("round(log(abs(-b)), 3)", "1.386 . 1.099 ."),
        ("[mood/q 1] + 0.2 = 0.3", "yes no no no"),
        ("a > 1 and b > 3", "no . no no"),
        ("a > 1 OR b > 3", "yes yes . no"),
        ("not a = 1", "no yes . yes"),
        ("no and missing", "no no no no"),
        ("yes and missing", ". . . ."),
        ("missing(hiv)", "no no yes no"),
        ('hiv = "positive" and art', "yes no no ."),
        ('hiv <> "Negative"', "yes no . yes"),
        ('coalesce(art = "yes", no)', "yes no no no"),
        ('sum(art, hiv = "Positive")', "2 0 . ."),
        ('if(a > 1, "high", "low")', "low high . low"),
        ("if(missing(a), no, a > 1)", "no yes no no"),
        ("if(a > 0, b, missing)", "4 . . ."),
        ('chose(needs, "food")', "yes no . yes"),
        ("wait", "39 65 . 720"),
        ("wait > 1:00", "no yes . yes"),
        ("years(born, seen)", "25 26 . 0"),
        ('days("2026-01-01", seen)', "58.4375 59 0.375 0.5"),
        ('seen <= "2026-01-01"', "no no yes yes"),
        ("week(born)", "2000-W09 2000-W09 . 2026-W01"),
        ("month(seen)", "2026-02 2026-03 2026-01 2026-01"),
        ("year(born)", "2000 2000 . 2025"),
        ("min(born, seen)", "2000-02-29 2000-03-01 . 2025-12-29"),
    ],
)
def test_a_formula_gives_what_paper_does(formula, right):
    assert cells(formula) == right


@pytest.mark.parametrize(
    ("formula", "place"),
    [
        ("a + nothing", "nothing"),
        ("a + * b", "*"),
        ("0 < a <= 3", "<="),
        ("a > 1,5", ","),
        ('hiv = "Postive"', '"Postive"'),
        ("hiv = 'Positive'", "'"),
        ('a + "x"', '"x"'),
        ("b and art", "b"),
        ("seen - born", "seen"),
        ("days(a, seen)", "a"),
        ("1 + days(seen)", "days(seen)"),
        ("a - mean(a)", "mean(a)"),
        ("a = missing", "a = missing"),
        ('needs = "food"', "needs"),
        ('if(art, 1, "none")', '"none"'),
        ("1e999", "1e999"),
        ('eval("1")', 'eval("1")'),
        ("a.real", "."),
    ],
)
def test_the_mistake_is_pointed_at(formula, place):
    with pytest.raises(Mistake) as caught:
        cells(formula)
    assert formula[caught.value.start : caught.value.end] == place


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("(" * 4000 + "a" + ")" * 4000, "formula-too-deep"),
        ("-" * 9000 + "a", "formula-too-deep"),
        ("a" + " + a" * 3000, "formula-too-long"),
        (" ", "no-formula"),
    ],
    ids=["brackets", "signs", "long", "empty"],
)
def test_a_formula_beyond_the_limits_is_refused(formula, code):
    assert refusal(PEOPLE, "mean", of="x", compute={"x": formula}).code == code


def test_the_deepest_formula_allowed_is_worked_out():
    assert cells("a" + " + a" * 119) == "120 240 . 0"


def test_only_a_division_by_zero_that_counts_is_warned_of():
    survey = survey_of(PEOPLE)
    (said,) = computed(survey, "a / b", "x").messages
    assert (said.code, said.rows) == ("formula-undefined", (5,))
    assert not computed(survey, "if(b = 0, 0, a / b)", "x").messages


def test_minutes_allow_for_a_change_of_clocks_and_ask_about_an_end_before_the_start():
    times = pd.DataFrame(
        {
            "start": ["2026-03-29T01:50:00.000+01:00", "2026-03-30T09:00:00.000+02:00"],
            "end": ["2026-03-29T03:10:00.000+02:00", "2026-03-30T08:59:00.000+02:00"],
        }
    )
    made = computed(survey_of(times), "minutes(start, end)", "x")
    assert made.numbers.tolist() == [20, -1]
    assert [(each.code, each.message.rows) for each in made.doubts] == [("negative-time", (3,))]


def test_durations_of_unclear_unit_are_refused():
    with pytest.raises(Mistake, match="unit"):
        cells("t + 0", pd.DataFrame({"t": ["59:30", "1:02:30"]}))


LOADS = pd.DataFrame({"load": ["<40", "<40", *map(str, range(100, 3700, 200))]})


def test_a_limit_decides_a_comparison():
    result = treestrap.estimate(
        LOADS, "proportion", of="low", level="yes", compute="low = load < 1000", replicates=20
    )
    assert result.rows[0].count == 7
    assert cells("load < 40", LOADS).startswith("yes yes no")
    assert cells("load = 40", LOADS).startswith("no no no")


@pytest.mark.parametrize(
    "formula", ["load < 30", "load = 20", "load + 0 < 1000", "max(load, 1) > 5"]
)
def test_a_limit_that_leaves_it_open_waits(formula):
    options = {"of": "y", "compute": {"x": formula, "y": "not x"}, "replicates": 20}
    assert refusal(LOADS, "proportion", **options).code == "limit-values"
    assert treestrap.estimate(LOADS, "proportion", **options, accept=True).rows


def test_a_doubt_reaches_every_column_made_from_it():
    ages = pd.DataFrame({"age": [*range(20, 60), 999, 999]})
    options = {"of": "y", "compute": ["x = age * 2", "y = x + 1"], "replicates": 20}
    assert refusal(ages, "mean", **options).code == "missing-codes"
    assert treestrap.estimate(ages, "mean", **options, accept=True).rows[0].estimate == 80


def test_a_formula_that_fails_is_not_stood_in_for_by_a_column_of_like_name():
    assert "nothing" in refusal(PEOPLE, "mean", of="A", compute="A = nothing + 1").text


def test_the_command_line_form_is_split_at_the_first_equals_sign():
    given = ['x = a = "b=c"', "[a=b] = 1", "mood score=a>=2"]
    assert named_formulas(given) == [("x", 'a = "b=c"'), ("a=b", "1"), ("mood score", "a>=2")]
    with pytest.raises(treestrap.InputError):
        named_formulas("a >= 2")


def test_a_formula_follows_a_renaming_and_is_saved():
    study, table = open_study(PEOPLE, {"compute": {"x": 'if(a > 1, "a", "b")', "y": 'x = "a"'}})
    study = study.renamed("a", "the [a]").renamed("x", "or")
    study = Study.model_validate_json(study.model_dump_json())
    assert [step.formula for step in study.steps[:2]] == [
        'if([the [a]]] > 1, "a", "b")',
        '[or] = "a"',
    ]
    assert study.prepare(table).column("y").cells.tolist() == ["no", "yes", "", "no"]


def test_a_formula_that_names_ids_is_private_and_none_can_copy_them():
    people = pd.DataFrame({"id": ["K17", "K18"], "recruiter": ["", "K17"], "age": [20, 30]})
    study, table = open_study(people, LINKS | {"compute": ['x = ID <> "K17"', "y = age + 1"]})
    assert [step.name for step in study.as_template().steps] == ["y"]
    survey = study.prepare(table)
    assert "K17" not in Compute.on(survey.table, "z", 'id = "K17"').summary.anonymous_text
    with pytest.raises(Mistake):
        computed(survey, "if(age > 1, id, missing)", "z")


def test_a_formula_that_fails_does_not_give_its_ids_away():
    people = pd.DataFrame({"id": ["K17", "K18"], "recruiter": ["", "K17"], "age": [20, 30]})
    survey = survey_of(people, **LINKS, compute='x = id = "K17" or id = "K99"')
    (stale,) = [said for said in survey.messages if said.code == "stale-step"]
    assert "K" not in worded(stale.text, Style(hidden=("ids", "records")))


def test_codes_and_labels_both_match_but_codes_for_yes_are_not_summed():
    column = Column("smokes", np.array([1.0, 2.0]), Notation(kind="category", labels=LABELS))
    survey = survey_of(pd.DataFrame({"a": [1, 2]})).with_columns(column)
    for formula in ("smokes", "smokes = 1", 'smokes = "1"', 'smokes = "yes"'):
        assert computed(survey, formula, "x", is_condition=True).cells.tolist() == ["yes", "no"]
    with pytest.raises(Mistake):
        computed(survey, "smokes + a", "x")


def test_a_score_reverses_items_and_allows_for_missing_ones():
    items = pd.DataFrame({"p": [1, 2, None, None], "q": [5, 4, 2, None], "r": [3, None, 5, 1]})
    survey = survey_of(items)
    columns = [survey.column(name) for name in "pqr"]
    turned = items.assign(q=6 - items["q"])
    right = (turned.mean(axis=1) * 3).where(turned.count(axis=1) >= 2)
    made = computed(survey, writing.score(columns, ["q"], (1, 5), may_miss=1), "x")
    np.testing.assert_allclose(made.numbers, right)
    with pytest.raises(treestrap.InputError, match="outside"):
        writing.score(columns, ["q"], (0, 4))


@pytest.mark.parametrize(
    ("typed", "start", "choices"),
    [
        ("a + moo", 4, ["[mood/q 1]"]),
        ("[q 1", 0, ["[mood/q 1]"]),
        ("rou", 0, ["round("]),
        ("hiv = ", 6, ['"Negative"', '"Positive"']),
        ('art = "no" and hiv <> "pos', 22, ['"Positive"']),
        ('chose(needs, "', 13, ['"food"', '"water"']),
        ('hiv = "Positive"', 16, []),
    ],
)
def test_completion_offers_columns_functions_and_answers(typed, start, choices):
    found = completion(survey_of(PEOPLE), typed)
    assert (found.start, found.choices) == (start, choices)


def test_the_waits_come_from_two_timestamps(shared):
    result = treestrap.estimate(
        shared / "faults/waits.xlsx",
        "mean",
        of="wait",
        by="hospital",
        compute={"wait": "minutes(arrival, seen)"},
        replicates=20,
    )
    waits = {row.group: round(row.estimate, 3) for row in result.rows}
    assert (waits["General"], waits["Childrens"]) == (43.079, 19.843)
