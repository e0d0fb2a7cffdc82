"""Rounds that differ in their answers, units, questions or sites must not show a false change."""

import numpy as np
import pandas as pd
import pytest

import treestrap
from treestrap import InputError


def rounds(*answers, **columns):
    years = np.repeat(2020 + 2 * np.arange(len(answers)), list(map(len, answers)))
    return pd.DataFrame({"year": years, "x": [cell for own in answers for cell in own]} | columns)


def thirty_of_hundred(yes, no):
    return [yes] * 30 + [no] * 70


def trend(frame, of="x", **options):
    return treestrap.estimate(frame, "trend", of=of, round="year", replicates=50, **options)


def estimates(result):
    return [row.estimate for row in result.rows if row.estimate is not None]


def test_one_answer_in_other_words_may_also_be_a_real_change():
    frame = rounds(thirty_of_hundred("Every time", "Less"), thirty_of_hundred("Always", "Less"))
    with pytest.raises(InputError, match='--replace "x=Every time:Always" or --as-is x'):
        trend(frame, level="Always", accept=True)
    alike = {"x": {"Every time": "Always"}}
    assert estimates(trend(frame, level="Always", replace=alike)) == [0.3, 0.3]
    assert estimates(trend(frame, level="Always", as_is=["x"])) == [0, 0.3]


@pytest.mark.parametrize("statistic", ["trend", "change"])
def test_other_codes_have_no_answer_that_is_safe_to_accept(statistic):
    frame = rounds(thirty_of_hundred(2, 1), thirty_of_hundred(1, 0))
    options = {"between": ["year", "2022", "2020"]} if statistic == "change" else {}
    with pytest.raises(InputError, match="word or code it differently"):
        treestrap.estimate(
            frame, statistic, of="x", level="1", round="year", accept=True, **options
        )


def test_one_round_by_itself_waits_for_no_other():
    frame = rounds(thirty_of_hundred(2, 1), thirty_of_hundred(1, 0))
    found = treestrap.estimate(
        frame, "proportion", of="x", level="2", round="year", in_round="2020"
    )
    assert estimates(found) == [0.3]


def test_other_units():
    heights = range(150, 190)
    with pytest.raises(InputError, match="different units"):
        trend(rounds([cm / 100 for cm in heights], heights), accept=True)


def test_percentages_in_one_round_and_shares_in_the_next():
    scores = range(50, 91)
    frame = rounds([f"{each}%" for each in scores], [each / 100 for each in scores])
    assert estimates(trend(frame)) == pytest.approx([0.7, 0.7])


@pytest.mark.parametrize("level", ["yes", "Yes"])
def test_rounds_with_other_capitals(level):
    frame = rounds(*(thirty_of_hundred(*pair) for pair in [("Yes", "No"), *[("yes", "no")] * 2]))
    assert estimates(trend(frame, level=level)) == [0.3] * 3


def test_multiple_choice_that_only_one_round_gives_away():
    later = ["food cash", "food soap", "cash soap", "food", "cash"] * 20 + ["soap"] * 20
    frame = rounds(thirty_of_hundred("food cash", "cash"), later)
    assert estimates(trend(frame, level="food", as_is=["x"])) == [0.3, 0.5]


@pytest.mark.parametrize("formula", ['coalesce(x = "yes", no)', "x or c", 'if(c, x, "no")'])
def test_a_round_without_the_question_has_no_result_of_a_formula(formula):
    later = thirty_of_hundred("yes", "no")
    frame = rounds([None] * 100, later, later, c=later * 3)
    assert estimates(trend(frame, "y", level="yes", compute={"y": formula})) == [0.3, 0.3]


def test_a_formula_merges_a_question_that_was_renamed():
    answers = thirty_of_hundred("yes", "no")
    frame = rounds([None] * 100, answers, old=answers + [None] * 100)
    found = trend(frame, "y", level="yes", compute={"y": "coalesce(x, old)"})
    assert estimates(found) == [0.3, 0.3]


def test_a_new_site_is_no_change():
    usual, high = thirty_of_hundred("yes", "no"), thirty_of_hundred("no", "yes")
    frame = rounds(usual, usual + high, site=["North"] * 200 + ["East"] * 100)
    found = trend(frame, level="yes", site="site")
    assert estimates(found) == pytest.approx([0.3, 0.3])
    assert "common-sites" in [message.code for message in found.messages]
    options = {"of": "x", "level": "yes", "round": "year", "site": "site"}
    change = treestrap.estimate(frame, "change", between=["year", "2022", "2020"], **options)
    assert estimates(change) == pytest.approx([0.3, 0.3, 0])
    assert 0.7 in np.round(estimates(trend(frame, level="yes", site="site", by="site")), 9)


def test_a_site_without_answers_is_named():
    frame = rounds(thirty_of_hundred("yes", "no") + [None] * 50, site=["A"] * 100 + ["B"] * 50)
    found = treestrap.estimate(frame, "proportion", of="x", level="yes", site="site")
    assert any("Nobody in B has a value" in message.text for message in found.messages)


def test_multiple_choice_in_a_round_where_everyone_chose_one_answer():
    later = ["food;cash", "food;soap", "cash;soap", "food", "cash"] * 20 + ["soap"] * 20
    frame = rounds(thirty_of_hundred("food", "cash"), later)
    assert estimates(trend(frame, level="food")) == [0.3, 0.5]


def test_a_formula_may_take_each_round_s_own_question():
    answers = thirty_of_hundred("yes", "no")
    frame = rounds([None] * 100, answers, old=answers + [None] * 100)
    formula = "(year = 2020 and old) or (year = 2022 and x)"
    assert estimates(trend(frame, "y", level="yes", compute={"y": formula})) == [0.3, 0.3]


def test_a_formula_makes_the_units_alike():
    heights = range(150, 191)
    frame = rounds([cm / 100 for cm in heights], heights)
    found = trend(frame, "cm", compute={"cm": "x * if(year = 2020, 100, 1)"})
    assert estimates(found) == pytest.approx([170, 170])


def test_a_denominator_that_the_rounds_code_differently():
    answers = thirty_of_hundred("yes", "no")
    frame = rounds(answers, answers, sex=[1, 2] * 50 + [0, 1] * 50)
    with pytest.raises(InputError, match="word or code it differently"):
        trend(frame, level="yes", denominators={"x": "sex = 1"})
