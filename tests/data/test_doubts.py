"""What is asked about a column, and what is not."""

import numpy as np
import pandas as pd
import pytest

import treestrap
from data_parts import pasted, refusal, survey_of
from treestrap.data.columns.answer_words import is_no_answer
from treestrap.data.columns.column import Column
from treestrap.data.steps import Band, Condition, Filter, Recode, Replace, YesNo
from treestrap.scripting.opening import open_study
from treestrap.study.settling import accepted
from treestrap_resources import EXAMPLES


def column(*cells, times=5):
    return Column("x", np.array(cells * times, object))


def asked(column):
    return [(d.code, d.values, d.answers[0]) for d in column.doubts if d.use == "any"]


@pytest.mark.parametrize(
    "text",
    [
        *("Don’t know", "dont_know", "DK/REF", "98 - Don't know", "I don't know", "Refused (2)"),
        *("Prefer not to say", "Ne sait pas", "NSP", "Refus", "NS/NC", "No sé", "Não sabe"),
        *(
            "Не знаю",
            "відмова",
            "Затрудняюсь ответить",
            "لا أعرف",
            "Sijui",
            "不知道",
            "weiss nicht",
        ),
    ],
)
def test_a_non_answer_is_known_in_any_spelling(text):
    assert asked(column("A rose", "B tulip", text)) == [("no-answer", (text,), "missing")]


@pytest.mark.parametrize(
    "text", ["No", "None", "Refugee", "Nose", "Declining", "No school", "Nsp 3"]
)
def test_an_answer_that_begins_alike_is_no_non_answer(text):
    assert not is_no_answer(text)


@pytest.mark.parametrize(
    "cells",
    [
        ("yes", "no", "sometimes"),
        ("Yes, often", "Yes", "No"),
        ("A", "B", "AB", "O"),
        ("A+", "A-", "B+"),
        ("I", "II", "III", "IV"),
        ("Agree", "Disagree", "Strongly agree", "Strongly disagree", "Neutral"),
        ("North urban", "North rural", "South urban", "South rural"),
        ("<5", "5", ">5"),
        ("1,5", "2,5", "3,5", "1", "2", "3", "4", "5"),
        ("24", "48", "96", "192"),
        ("NO", "SI", "NA"),
        ("NO", "NE", "NU", "SE", "FI", "DE", "FR", "PL"),
        ("0", "11", "22", "33", "44", "55", "66", "77", "88", "100"),
    ],
)
def test_a_clean_column_asks_nothing_and_is_no_multiple_choice(cells):
    assert (asked(column(*cells)), column(*cells).kind != "multiple") == ([], True)


@pytest.mark.parametrize("name", ["recruitment", "waiting_times", "signups"])
def test_a_clean_file_asks_nothing(name):
    survey = survey_of(EXAMPLES / f"simulated_{name}.csv", no_links=True)
    assert survey.open_doubts == ()


@pytest.mark.parametrize(
    ("cells", "merged"),
    [
        (("Male", "Female", "M", "F", "Male", "Female"), {"F": "Female", "M": "Male"}),
        (("Sí", "Sí", "Si", "No"), {"Si": "Sí"}),
        (("Positive", "Positive", "Pos", "Negative"), {"Pos": "Positive"}),
        (("yes", "yes", "no", "no", "TRUE", "0"), {"0": "no", "TRUE": "yes"}),
        (
            ("Non-reactive", "Non-reactive", "Non reactive", "Reactive"),
            {"Non reactive": "Non-reactive"},
        ),
    ],
)
def test_other_spellings_are_offered_for_merging(cells, merged):
    (doubt,) = column(*cells).doubts
    assert dict(zip(doubt.values, doubt.suggested, strict=True)) == merged


def test_a_code_among_words_or_amid_a_range_is_asked_about():
    assert asked(column("yes", "no", "99")) == [("missing-codes", ("99",), "missing")]
    weights = np.append(np.random.default_rng(1).normal(85, 15, 400).round(), [99] * 90)
    assert asked(Column("x", weights)) == [("missing-codes", ("99",), "missing")]


@pytest.mark.parametrize(
    ("cells", "share"),
    [
        (("a;b", "a", "b", "b"), 0.5),
        (("Clean water, a", "a", "Clean water", "Cash, Clean water, a", "Cash", "Cash, a"), 4 / 6),
        (("a b c", "c a", "b", "a", "c", ""), 0.6),
    ],
)
def test_the_share_of_a_choice_is_everyone_who_chose_it(cells, share):
    frame = pd.DataFrame({"x": cells * 10})
    (row,) = treestrap.estimate(frame, "proportion", of="x", level="A", replicates=50).rows
    assert row.estimate == pytest.approx(share)
    holds = Condition(column="x", values=("a",)).holds(survey_of(frame).column("x"))
    assert holds.sum() == row.count


def test_cells_that_may_be_one_answer_are_asked_about():
    compass = column("North", "East", "South", "North East", "South East")
    pairs = column("1", "2", "3", "1,2", "1,3", "2,3")
    assert [(d.code, d.answers[0]) for c in (compass, pairs) for d in c.doubts] == [
        ("several-answers", "category"),
        ("several-answers", "multiple"),
    ]


LOADS = pd.DataFrame({"load": ["<40", "TND", "120", "450", "900", "1000", "5200", ">1000"] * 10})


def share_where(test, value, *steps):
    study, table = open_study(LOADS, {})
    condition = Condition(column="load", test=test, values=(value,))
    study = accepted(study.with_steps(*steps, YesNo(condition=condition, name="y")), table)[0]
    made = study.prepare(table).column("y")
    assert made.doubts == ()
    return made.codes.mean()


def test_a_comparison_that_a_limit_decides_is_simply_right():
    assert share_where("<", "1000") == 5 / 8
    assert share_where("<", "40") == 2 / 8
    assert share_where(">", "1000", Replace(columns="load", pairs=[(">1000", "1000")])) == 2 / 8


def test_a_comparison_or_band_that_a_limit_leaves_open_waits():
    study, table = open_study(LOADS, {"replace": {"load": {"TND": 0}}})
    for step in (
        YesNo(condition=Condition(column="load", test="<", values=("30",)), name="y"),
        Band(column="load", name="y", cuts=(50, 2000)),
    ):
        assert study.with_steps(step).prepare(table).column("y").doubts[0].code == "limit-values"
    plain = study.with_steps(Band(column="load", name="y", cuts=(50, 1000))).prepare(table)
    assert (plain.column("y").doubts, np.bincount(plain.column("y").codes).tolist()) == (
        (),
        [20, 30, 30],
    )


def test_a_quantile_among_limits_waits_and_a_limit_among_them_is_open():
    frame = pd.DataFrame({"load": ["<40"] * 9 + [str(100 + 7 * n) for n in range(12)]})
    assert refusal(frame, "quantile", of="load", q=0.25).code == "limit-values"
    (row,) = treestrap.estimate(frame, "median", of="load").rows
    assert (row.estimate, row.low, row.high > 107) == (107, None, True)


def test_only_what_depends_on_a_point_waits():
    frame = pd.DataFrame({"a": ["yes", "no", "dk"] * 9, "b": np.arange(27) % 5})
    assert treestrap.estimate(frame, "mean", of="b", replicates=20).rows
    assert refusal(frame, "mean", of="b", by="a").code == "no-answer"
    assert refusal(frame, "indicators", indicators=["b", "a"]).code == "no-answer"
    study, table = open_study(frame, {})
    filtered = study.with_steps(
        Filter(condition=Condition(column="a", test="is not", values=("no",)))
    )
    assert filtered.prepare(table).doubts[0].code == "no-answer"
    merged = Recode(column="a", categories=[("dk", "no"), ("no", "no"), ("yes", "yes")])
    assert study.with_steps(merged).prepare(table).open_doubts == ()


BODY = "".join(f"P{n},{n * 3 % 17 + 2},{n * 5 % 11 + 1}\n" for n in range(12))
FRAME = pd.DataFrame([line.split(",")[1:] for line in BODY.split()]).astype(int)
A, B = FRAME.sum()


@pytest.mark.parametrize(
    "text",
    [
        f"{BODY}Yhteensä,{A},{B}\n",
        f"{BODY},{A},{B}\n",
        f"Total,{A},{B}\n{BODY}",
        f"{BODY}Total,{A},{B}\nMoyenne,{A / 12:.1f},{B / 12:.1f}\n",
        f"{BODY}Subtotal east,{A},{B}\n{BODY}Subtotal west,{A},{B}\nTotal,{2 * A},{2 * B}\n",
    ],
)
def test_totals_are_known_by_their_arithmetic(text):
    table = pasted(f"name,a,b\n{text}")
    assert table["a"].numbers.mean() == pytest.approx(A / 12)
    assert [message.code for message in table.messages] == ["total-row"]


@pytest.mark.parametrize("last", [f"P99,{A},{B}", "Total,7,900"])
def test_a_row_that_may_be_a_total_is_asked_about(last, tmp_path):
    (path := tmp_path / "t.csv").write_text(f"name,a,b\n{BODY}{last}\n")
    assert refusal(path, "mean", of="a").rows == (14,)
    for option, count in (("accept", 12), ("keep_totals", 13)):
        assert (
            treestrap.estimate(path, "mean", of="a", replicates=20, **{option: True}).rows[0].n
            == count
        )


def test_a_row_that_lost_a_cell_waits_for_a_look(tmp_path):
    (path := tmp_path / "t.csv").write_text(f"name,a,b\n{BODY}P20,4\n{BODY}")
    assert refusal(path, "mean", of="a").code == "short-rows"
    result = treestrap.estimate(path, "mean", of="a", replicates=20, accept=True)
    assert {message.severity for message in result.messages} == {"note"}
