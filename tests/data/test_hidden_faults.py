"""Files that once gave a wrong number in silence. The right values are worked out by hand."""

from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from data_parts import found, pasted, refusal, survey_of
from treestrap.analyses.catalogue import analysis_of
from treestrap.cli import main
from treestrap.core.work import finish
from treestrap.data.steps import Recode
from treestrap.scripting.opening import open_study
from treestrap.study.points import waited_for
from treestrap.study.settling import accepted

SCALE = [1, 2, 3, 4, 5, 6, 7] * 6
SHORT_SCALE = [1, 2, 3, 4, 5] * 8 + [8, 9] * 3
AGES = [72, 75, 78, 79, 80, 80, 81, 81, 82, 82, 83, 84, 86, 88, 90, 92, 94, 97] * 2


def estimate(cells, statistic="mean", of="x", **options):
    frame = pd.DataFrame(cells if isinstance(cells, dict) else {"x": cells})
    return treestrap.estimate(frame, statistic, of=of, replicates=20, **options).table.estimate[0]


def share(cells, level, **options):
    return estimate(cells, "proportion", level=level, **options)


def asked(cells, of="x"):
    frame = pd.DataFrame(cells if isinstance(cells, dict) else {"x": cells})
    return [(d.code, d.answers[0]) for d in survey_of(frame).table[of].doubts if d.use == "any"]


@pytest.mark.parametrize(
    ("cells", "level", "right"),
    [
        (["water", "food cash health_care", "health_care", "food health_care"], "health_care", 3),
        (["2 3 5", "3", "1 4", "2 3"], "3", 3),
        (["Clean water, Shelter", "Shelter", "Food, Clean water", "Food, Shelter"], "Shelter", 3),
        (["Cash, vouchers", "Food (rice, oil), Cash, vouchers", "Food (rice, oil)", "Soap"],
         "Cash, vouchers", 2),
        (["Food Clean water Cash", "Clean water", "Food Cash", "Food Clean water"],
         "Clean water", 3),
        (["food+cash", "cash", "food", "water+cash"], "cash", 3),
        (['["Food","Cash, vouchers"]', '["Food"]', '["Soap"]', "['Soap', 'Food']"], "Food", 3),
    ],
)  # fmt: skip
def test_multiple_choice_in_four_rows(cells, level, right):
    assert share(cells, level, accept=True) == right / 4


@pytest.mark.parametrize(
    "answers",
    [
        ["Married", "Married, spouse absent", "Single", "Never married"],
        ["Yes", "Yes, often", "No", "No, never"],
        ["none", "primary", "some primary", "high school", "some high school", "college"],
        ["strongly agree", "agree", "disagree", "strongly disagree"],
        ["York", "New York", "New Delhi", "San Jose"],
        ["A+", "A-", "AB+", "O+"],
    ],
)
def test_phrases_in_a_small_file_are_single_answers(answers):
    assert asked(answers * 2) == []
    assert share(answers * 2, answers[0]) == pytest.approx(1 / len(answers))


def test_the_tick_columns_tell_where_a_label_ends():
    cells = {
        "x": ["Access to HIV care Cash", "Access to HIV care", "Cash", ""],
        "x/Access to HIV care": [1, 1, 0, None],
        "x/Cash": [1, 0, 1, None],
    }
    assert share(cells, "Access to HIV care") == pytest.approx(2 / 3)


def test_a_label_of_two_capitals_counts_with_or_without_others():
    cells = ["Clean Water", "Clean Water Cash", "Cash Soap", "Soap"]
    chose = {"compute": {"y": 'chose(x, "Clean Water")'}, "type": {"x": "multiple"}}
    assert share(cells, "yes", of="y", **chose) == 0.5


def test_a_code_for_no_answer_among_multiple_choices():
    cells = ["1 2", "1", "99", "2 3", "1 3", "2", "99", "3", "1 2 3"]
    assert share(cells, "1", accept=True) == pytest.approx(4 / 7)


@pytest.mark.parametrize(
    ("cells", "right"),
    [
        ([1, 1, 1, 9, 1, 1], 1),
        ([1, 2, 3, 4, 5] * 4 + [9], 3),
        ([20, 30, 40, 50, 555, -55], 35),
        ([*range(1000, 9000, 250), 9999, 9999, 9999], 4875),
        (["20", "30", "40", "50", "None"], 35),
        (["150.000", "200000", "80000", "500.000", "300000"], 246_000),
        (["$ 150.000", "$ 200.000", "$ 80.000", "$ 500.000"], 232_500),
        (["3,250", "2,9", "3,125", "2,725"], 3),
        (["<20", "<20", "TND", "TND", "1500", "TND"], 1520 / 6),
    ],
)
def test_doubtful_numbers_wait_and_the_advice_is_right(cells, right):
    with pytest.raises(treestrap.InputError, match="Settle it"):
        estimate(cells)
    assert estimate(cells, accept=True) == pytest.approx(right)


def test_the_low_end_of_a_few_changes_is_no_code():
    assert asked([-7, -3, 1, 4, 5, 8, 9, 12, 13, 17, 22, 26]) == []


def test_a_rare_band_still_decides_a_comparison():
    cells = ["0", "1", "2", "3", "4", "5+", "1", "5+"]
    assert share(cells, "yes", of="y", compute={"y": "x >= 3"}) == 0.5


def test_codes_after_a_scale_are_shown_by_the_other_items():
    item = [*SCALE, 8, 8, 9, 9]
    assert asked({"q5_1": item}, "q5_1") == []
    assert asked({"q5_1": item, "q5_2": SHORT_SCALE}, "q5_1") == [("missing-codes", "missing")]
    assert estimate({"q5_1": item, "q5_2": SHORT_SCALE}, of="q5_1", accept=True) == 4
    unrelated = {"x": item, "trust": SHORT_SCALE, "health": SHORT_SCALE}
    assert asked(unrelated) == [("codes-elsewhere", "real")]


def test_counts_that_thin_out_are_not_doubted_for_their_neighbours():
    people = [1] * 8 + [2] * 10 + [3] * 10 + [4] * 7 + [5] * 4 + [6] * 3 + [7, 7, 8, 9]
    assert asked({"q5_1": people, "q5_2": SHORT_SCALE, "q5_3": SHORT_SCALE}, "q5_1") == []


def test_a_heap_at_99_among_old_people_is_shown_by_other_columns():
    ages, others = [*AGES, 99, 99, 99, 98], [1, 2] * 18 + [98, 99] * 2
    assert asked(ages) == []
    assert estimate({"x": ages, "a": others, "b": others}, accept=True) == np.mean(AGES)


def test_a_code_that_the_heading_explains():
    name = "Age (99 if not given)"
    assert estimate({name: [*AGES, 99]}, of=name, accept=True) == pytest.approx(np.mean(AGES))
    assert asked({"Pain (9 = worst)": [*SCALE, 8, 9]}, "Pain (9 = worst)") == []


@pytest.mark.parametrize("labelled", [(1, 7), range(1, 8)])
def test_codes_beyond_the_last_label(tmp_path, labelled):
    frame, path = pd.DataFrame({"x": [*SCALE, 8, 9]}), tmp_path / "a.dta"
    frame.to_stata(path, value_labels={"x": {code: "abcdefgh"[code] for code in labelled}})
    assert refusal(path, "mean", of="x").code == "missing-codes"
    assert treestrap.estimate(path, "mean", of="x", accept=True).table.estimate[0] == 4


@pytest.mark.parametrize(
    ("cells", "level"),
    [
        (["Київ", "Kиїв", "Львів", "Одеса"], "Київ"),  # a Latin K
        (["Так", "Ні", "Ні", "Нi", "Так", "Tак"], "Ні"),
        (["18-24", "18-24", "18 – 24", "25-34", "25-34", "25-34"], "18-24"),
        (["Positive", "POS", "Negative", "neg", "+", "-"], "Positive"),
        (["Male", "Female", "(blank)", "\\N", "S/O", "NASK"], "Male"),
    ],
)
def test_one_answer_in_other_signs(cells, level):
    assert asked(cells)
    assert share(cells, level, accept=True) == 0.5


@pytest.mark.parametrize(
    ("unit", "start", "end", "right"),
    [
        ("years", ["15/03/55", "20/06/68"], ["15/03/24", "20/06/24"], 62.5),
        ("days", ["2024-01-01", "1899-12-30", "2024-01-05"], ["2024-01-10"] * 3, 7),
        ("days", ["2024-01-10"] * 3, ["2024-01-11", "9999-09-09", "2024-01-15"], 3),
        ("hours", ["2024/01/15 9:00:00 AM EST"] * 2, ["2024/01/15 1:00:00 PM EST"] * 2, 4),
        ("hours", ["15/01/2024 9h30"] * 2, ["15/01/2024 13h00"] * 2, 3.5),
        ("hours", ["9:00 AM", "12:30 PM"], ["1:00 PM", "4:30 p. m."], 4),
        ("hours", ["09:00:00.000+03:00"] * 2, ["10:00:00.000+03:00"] * 2, 1),
        ("minutes", ["23:30", "10:00"], ["00:30", "11:00"], 60),
    ],
)
def test_the_time_between(unit, start, end, right):
    cells = {"a": start, "b": end}
    assert estimate(cells, compute={"x": f"{unit}(a, b)"}, accept=True) == pytest.approx(right)


def test_a_birthday_on_the_first_of_1970_is_no_code():
    assert asked(["1962-05-04", "1970-01-01", "1985-11-20", "1999-09-09", "2001-02-03"]) == []


def test_dates_that_excel_read_with_the_month_first(tmp_path):
    march = [datetime(2024, 1, 3), datetime(2024, 11, 3), "13/03/2024", "15/03/2024"]
    path, wait = tmp_path / "a.xlsx", {"compute": {"x": 'days(seen, "2024-03-20")'}}
    pd.DataFrame({"seen": march}).to_excel(path, index=False)
    assert refusal(path, "mean", of="x", **wait).code == "swapped-dates"
    result = treestrap.estimate(path, "mean", of="x", accept=True, **wait)
    assert result.table.estimate[0] == (19 + 9 + 7 + 5) / 4
    assert asked(["2024-03-01", "2024-03-11", "13/03/2024", "15/03/2024"]) == []


def test_yes_and_no_in_other_words():
    cells = {"a": ["Oui", "Non", "", ""], "b": ["Y", "Y", "N", "N"]}
    assert share(cells, "Non", compute={"x": "coalesce(a, no)"}) == 0.75
    assert share(cells, "Oui", compute={"x": "coalesce(a, b = yes)"}) == 0.25
    assert share(cells, "yes", compute={"x": "a = b"}) == 0.5


@pytest.mark.parametrize(
    "top",
    [
        "id,age,sex\n#meta+id,#age,#sex",
        "id,age,sex\n,Open-Ended Response,Response",
        "id,age,sex\nNumber,Age in years,Gender",
        "id,age,sex\n,How old are you?,What is your sex?",
        "id,age,sex\nID,Age,Sex",
    ],
)
def test_a_second_row_of_headings_is_nobody(top):
    table = pasted(f"{top}\n1,,m\n2,30,f\n3,40,m\n4,50,f\n")
    assert table["sex"].cells.tolist() == ["m", "f", "m", "f"]


def test_a_summary_below_the_data_is_asked_about(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(
        "id,sex,age\n1,m,20\n2,f,30\n3,m,40\n4,f,50\n\nSummary,,\nm,2,\nf,2,\n", encoding="utf-8"
    )
    assert refusal(path, "proportion", of="sex", level="m").rows == (7, 8, 9)
    result = treestrap.estimate(path, "proportion", of="sex", level="m", accept=True)
    assert result.table.estimate[0] == 0.5


@pytest.mark.parametrize(("name", "sent"), [("id", [1, 2, 3, 3, 4]), ("_uuid", [1, 2, 3, 4, 5])])
def test_a_record_that_came_twice(name, sent):
    cells = {name: ["a1", "a2", "a3", "a3", "a4"], "sent": sent, "x": [1, 2, 3, 3, 4]}
    assert found(survey_of(pd.DataFrame(cells)))["repeated-rows"].rows == (5,)
    assert estimate(cells, accept=True) == 2.5


def test_rows_that_are_merely_alike_stay():
    assert estimate({"site_id": [1, 1, 1, 2, 2], "a": [0] * 5, "x": [1, 2, 3, 3, 3]}) == 2.4


TRIALS = pd.DataFrame({"variant": ["A", "B"], "converted": [120, 150], "total": [2400, 2500]})


def test_successes_and_trials_are_not_two_people():
    assert "--counts total --successes converted" in refusal(TRIALS, "mean", of="converted").text
    table = treestrap.estimate(
        TRIALS, "proportion", of="converted", level="yes", between=["variant", "B", "A"],
        accept=True,
    ).table  # fmt: skip
    assert (table.estimate.tolist(), table.n[2]) == (pytest.approx([0.06, 0.05, 0.01]), 4900)
    error = np.sqrt(0.06 * 0.94 / 2500 + 0.05 * 0.95 / 2400)
    assert table.se[2] == pytest.approx(error, rel=0.03)


def test_successes_over_trials_is_still_their_share():
    declared = {"counts": "total", "successes": "converted"}
    ratio = estimate(dict(TRIALS), "ratio", of="converted", over="total", **declared)
    assert ratio == pytest.approx(270 / 4900)
    too_many = TRIALS.assign(converted=[120, 2501])
    assert refusal(too_many, "mean", of="converted", **declared).rows == (3,)


def test_zero_among_a_few_weights():
    assert estimate([62.5, 70.5, 0, 55.5, 81.5, 60], accept=True) == 66


def test_a_lab_file_whose_keys_are_typed_otherwise():
    people = pd.DataFrame({"code": ["A-01", "A-02", "B-03", "A-04", "1-11", "C-1", "C1"]})
    codes = ["A01", "a 02", "В-03", "A-04", "11-1", "C 1"]  # the В is Cyrillic
    lab = pd.DataFrame({"code": codes, "x": [1, 2, 3, 4, 5, 6]})
    survey = survey_of(people, join=lab, join_on="code")
    assert survey.table["x"].cells.tolist() == ["1", "2", "3", "4", "", "", ""]
    assert found(survey)["join-respelled"].rows == (2, 3, 4)


@pytest.fixture
def form(tmp_path):
    questions = {
        "type": ["select_one yn", "integer", "select_multiple why"],
        "name": ["x", "age", "why"],
        "constraint": ["", "(. >= 15 and . <= 97) or . = 99", ""],
    }
    choices = {
        "list_name": ["yn", "yn", "why", "why", "why"],
        "name": [1, 0, 1, 2, 3],
        "label": ["Yes", "No", "Far", "Cost", "Fear"],
    }
    with pd.ExcelWriter(tmp_path / "form.xlsx") as book:
        pd.DataFrame(questions).to_excel(book, sheet_name="survey", index=False)
        pd.DataFrame(choices).to_excel(book, sheet_name="choices", index=False)
    return tmp_path / "form.xlsx"


def test_a_code_that_the_form_allows_beside_the_range(form):
    assert estimate({"age": [80, 95, 99, 90, 85, 70]}, of="age", form=form, accept=True) == 84


def test_answers_that_were_edited_after_the_export(form):
    assert share(["Yes", "No", "1", "0"], "Yes", form=form) == 0.5
    assert share(["Yes", "No", "Y", "N"], "Yes", form=form, accept=True) == 0.5
    assert share({"why": ["1 2", "2", "1,3", "1.3"]}, "Far", of="why", form=form) == 0.75


@pytest.mark.parametrize("later", [None, {1: "Low", 2: "Mid", 3: "High", 4: "Top"}])
def test_rounds_share_the_labels_that_fit_both(tmp_path, later):
    frame, first, second = pd.DataFrame({"x": [1, 2, 3, 3]}), tmp_path / "a.dta", tmp_path / "b.dta"
    frame.to_stata(first, value_labels={"x": {1: "Low", 2: "Mid", 3: "High"}})
    frame.to_stata(second, value_labels=later and {"x": later})
    column = survey_of(first, add_round=second).table["x"]
    assert column.cells.tolist() == ["Low", "Mid", "High", "High"] * 2
    assert column.numbers.mean() == 2.25


@pytest.mark.parametrize("code", [990, 900, 9990, -100, -20])
def test_an_unusual_code_that_several_share(code):
    ages = [*range(20, 50), code, code, code]
    assert asked(ages) == [("missing-codes", "missing")]
    assert estimate(ages, accept=True) == 34.5


@pytest.mark.parametrize(
    "cells", [[*range(20, 50), 990], [*range(20, 50), 500, 500], [*range(-5, 40), -100, -100]]
)
def test_an_outlier_or_a_loss_is_no_code(cells):
    assert asked(cells) == []


def test_a_misspelt_name():
    towns = ["Kampala"] * 26 + ["Kampla", "Kamapla", "Kamppala", "Kampla"] + ["Entebbe"] * 10
    assert asked(towns) == [("other-spellings", "replace")]
    assert share(towns, "Kampala", accept=True) == 0.75


@pytest.mark.parametrize(
    ("common", "rare"),
    [("Zambia", "Gambia"), ("Nigeria", "Niger"), ("Australia", "Austria"), ("Ward AB", "Ward A")],
)
def test_a_rare_name_like_a_common_one_is_its_own(common, rare):
    assert asked([common] * 30 + [rare] + ["Elsewhere"] * 9) == []


@pytest.mark.parametrize("word", ["and", "et", "та"])
def test_multiple_choice_joined_by_a_word(word):
    cells = ["food", "cash", "soap", "food & cash", "cash & soap", "food, cash & soap"] * 12
    cells = [cell.replace("&", word) for cell in cells]
    assert asked(cells) == [("several-answers", "multiple")]
    assert share(cells, "cash", accept=True) == pytest.approx(4 / 6)


def test_an_answer_may_hold_an_and():
    assert asked(["Mother", "Father", "Mother and father", "Alone"] * 20) == []


@pytest.mark.parametrize(("tick", "level"), [("x", "x"), ("Yes", "Yes"), (1, "1"), ("✓", "✓")])
def test_a_column_of_ticks_asks_what_an_empty_cell_is(tick, level):
    cells = {"x": [tick, None, None, None] * 10, "age": range(40)}
    with pytest.raises(treestrap.InputError, match="--empty x=no or --empty x=missing"):
        share(cells, level)
    assert share(cells, level, accept=True) == share(cells, level, empty={"x": "no"}) == 0.25
    assert share(cells, level, empty={"x": "missing"}) == 1
    assert asked(cells) == []  # until an analysis counts it
    assert share(cells, "yes", of="y", compute={"y": f'x = "{level}"'}, accept=True) == 0.25


def test_the_mean_of_ones_and_empty_cells():
    assert estimate({"x": [1, None, None, None] * 10, "age": range(40)}, accept=True) == 0.25


def test_dates_with_the_year_first():
    dates = {"x": ["24-01-15", "24-01-28", "24-02-03", "24-02-11"]}
    since = {"of": "d", "compute": {"d": 'days("2024-01-01", x)'}}
    assert asked(dates) == [("year-first", "year")]
    assert estimate(dates, accept=True, **since) == (14 + 27 + 33 + 41) / 4
    assert estimate(dates, date_order="ymd", **since) == (14 + 27 + 33 + 41) / 4
    births = {"x": ["98-01-02", "98-01-04"]}  # no month has 98 days
    assert estimate(births, of="d", compute={"d": 'days("1998-01-01", x)'}) == 2


@pytest.mark.parametrize(
    "dates", [["15-01-24", "28-01-24", "03-02-24"], ["31-12-15", "31-12-16", "31-12-24"]]
)
def test_dates_with_the_year_last_ask_nothing(dates):
    assert asked(dates) == []


WAITS = {
    "arrived": ["2026-03-02 10:00"] * 10,
    "seen": ["2026-03-02 10:30"] * 6 + ["2026-03-02 11:00"] * 3 + ["2026-03-01 10:00"],
    "age": range(10),
}


def test_a_time_that_ends_before_it_starts():
    wait = {"of": "wait", "compute": {"wait": "minutes(arrived, seen)"}}
    with pytest.raises(treestrap.InputError, match="--negative-time seen=arrived:missing or"):
        estimate(WAITS, **wait)
    assert estimate(WAITS, accept=True, **wait) == 40
    assert estimate(WAITS, negative_time={"seen": "real"}, **wait) == (360 - 1440) / 10


def test_a_negative_time_in_a_denominator():
    prompt = {"of": "age", "among": "minutes(arrived, seen) <= 30"}
    with pytest.raises(treestrap.InputError, match="ends before it starts"):
        estimate(WAITS, **prompt)
    assert estimate(WAITS, accept=True, **prompt) == 2.5


def test_times_that_are_often_negative_are_likelier_to_be_meant():
    due = {"x": ["2026-03-01", "2026-03-03", "2026-03-10", "2026-03-14"]}
    assert estimate(due, of="d", compute={"d": 'days("2026-03-05", x)'}, accept=True) == 2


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


def trend(rounds, **options):
    frame = pd.DataFrame({"wave_of": np.repeat(rounds, 20), "x": [0, 1] * 30})
    result = treestrap.estimate(
        frame, "trend", of="x", level="1", round="wave_of", replicates=20, **options
    )
    return result.table.group.tolist()[:3]


@pytest.mark.parametrize(
    "rounds",
    [
        ["Baseline", "Midline", "Endline"],
        ["Jan 2024", "Apr 2024", "Aug 2024"],
        ["nov_2023", "février_2024", "avril_2024"],
        ["baseline", "6 months", "12 months"],
        ["6 weeks", "3 months", "1 year"],
        ["Q3 2023", "Q1 2024", "Q2 2024"],
        ["wave 2", "wave 9", "wave 10"],
        ["second", "third", "fourth"],
    ],
)
def test_rounds_are_put_in_order_by_their_names(rounds):
    assert trend(rounds[::-1]) == rounds


@pytest.mark.parametrize(
    "rounds",
    [
        ["Spring 2023", "Autumn 2023", "Spring 2024"],
        ["Q3 23", "Q1 24", "Q2 24"],
        ["Nov", "Jan", "Mar"],
    ],
)
def test_names_that_leave_the_order_open(rounds):
    with pytest.raises(treestrap.InputError, match="in what order"):
        trend(rounds)
    assert trend(rounds, order={"wave_of": rounds}) == rounds


def test_a_trend_asks_about_rounds_that_only_the_alphabet_orders():
    seasons = ["spring", "summer", "autumn"]
    with pytest.raises(treestrap.InputError, match="--order wave_of=autumn,spring,summer"):
        trend(seasons)
    assert trend(seasons, order={"wave_of": seasons}) == seasons
    assert trend(seasons, accept=True) == sorted(seasons)


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("converted", "not_converted")])
def test_a_column_of_counts_for_each_answer(yes, no):
    table = pd.DataFrame({"arm": ["new", "old"], yes: [120, 100], no: [880, 1900]})
    assert f"--successes {yes} --failures {no}" in refusal(table, "mean", of=yes).text
    found = treestrap.estimate(
        table, "proportion", of=yes, level="yes", between=["arm", "new", "old"], accept=True
    ).table
    assert found.estimate.tolist() == pytest.approx([0.12, 0.05, 0.07])
    assert found.n.tolist() == [1000, 2000, 3000]


def test_a_column_called_no_may_number_the_rows():
    assert estimate({"No": [1, 2, 3], "cases": [40, 50, 90]}, of="cases") == 60


def test_each_pair_of_dates_has_its_own_answer_about_negative_times():
    dates = WAITS | {"due": ["2026-03-02 10:45"] * 10}
    formulas = {"wait": "minutes(arrived, seen)", "late": "minutes(due, seen)"}
    assert estimate(dates, of="wait", compute=formulas, accept=True) == 40
    assert estimate(dates, of="late", compute=formulas, accept=True) == (-90 + 45 - 1485) / 10


def test_a_year_before_a_month_s_name():
    dates = {"x": ["24-Jan-15", "24-Jan-28", "24-Feb-03"]}
    assert asked(dates) == [("year-first", "year")]
    since = {"of": "d", "compute": {"d": 'days("2024-01-01", x)'}}
    assert estimate(dates, date_order="ymd", **since) == pytest.approx((14 + 27 + 33) / 3)


def test_births_that_are_all_put_on_the_fifteenth():
    births = [f"{year}-{month:02}-15" for year in (19, 21, 22) for month in range(1, 13)]
    assert asked(births) == [("year-first", "year")]


@pytest.mark.parametrize("tick", ["+", "X", "Food"])
def test_other_ticks(tick):
    cells = {"help/food": [tick, None, None, None] * 10, "age": range(40)}
    assert share(cells, tick, of="help/food", accept=True) == 0.25


def test_a_test_that_is_recorded_as_ticks():
    results = ["x"] * 14 + [None] * 6 + ["x"] * 2 + [None] * 18
    frame = pd.DataFrame({"ill": ["yes"] * 20 + ["no"] * 20, "test": results})
    found = treestrap.estimate(frame, "accuracy", of="ill", on="test", positive="x", accept=True)
    assert found.table.estimate[:2].tolist() == pytest.approx([0.7, 0.9])


@pytest.mark.parametrize(("yes", "no"), [("yes", None), ("positive", "negative")])
@pytest.mark.parametrize("statistic", ["change", "trend"])
def test_rounds_that_write_an_answer_differently(yes, no, statistic):
    cells = [yes] * 6 + [no] * 14 + ["yes"] * 9 + ["no"] * 21 + [None] * 10
    frame = pd.DataFrame({"year": ["2021"] * 20 + ["2024"] * 40, "x": cells})
    options = {"of": "x", "level": "yes", "round": "year", "replicates": 20}
    if statistic == "change":
        options["between"] = ["year", "2024", "2021"]
    with pytest.raises(treestrap.InputError, match="Settle it"):
        treestrap.estimate(frame, statistic, **options)
    found = treestrap.estimate(frame, statistic, **options, accept=True)
    assert found.table.estimate[:2].tolist() == pytest.approx([0.3, 0.3])


def test_empty_cells_beside_a_no_are_not_taken_for_one():
    with pytest.raises(treestrap.InputError, match="no longer holds only ticks"):
        share({"x": [1, 0, None, None] * 10, "age": range(40)}, "1", empty={"x": "no"})


def test_a_step_that_everyone_passes():
    frame = pd.DataFrame({"aware": ["yes"] * 20, "treated": ["yes"] * 16 + ["no"] * 4})
    found = treestrap.estimate(frame, "cascade", steps=["aware", "treated"], replicates=20)
    assert found.table.estimate.tolist() == pytest.approx([1, 0.8, 1, 0.8])


def test_people_who_are_followed_through_the_rounds():
    rng = np.random.default_rng(1)
    values = rng.normal(0, 5, 300) + rng.normal(size=(2, 300))
    frame = pd.DataFrame({"pid": [*range(300)] * 2, "year": np.repeat([2021, 2024], 300)})
    design = {"of": "y", "cluster": "pid", "round": "year", "replicates": 4000}
    frame["y"] = values.ravel()
    pooled = treestrap.estimate(frame, "mean", in_round="all", **design).rows[0]
    assert pooled.se == pytest.approx(values.mean(axis=0).std(ddof=1) / 300**0.5, rel=0.05)
    change = treestrap.estimate(frame, "mean", between=["year", "2024", "2021"], **design).rows[2]
    assert change.se == pytest.approx((values[1] - values[0]).std(ddof=1) / 300**0.5, rel=0.05)


def test_a_weighted_total_is_of_one_round():
    cells = {"x": [1, 2, 3, 4] * 10, "year": [2021] * 20 + [2024] * 20, "w": [10, 20] * 20}
    design = {"round": "year", "weight_column": "w"}
    assert estimate(cells, "total", in_round="2024", **design) == 800
    with pytest.raises(treestrap.InputError, match="more than once"):
        estimate(cells, "total", in_round="all", **design)


def test_a_remark_that_is_declared_missing_stays_out_of_the_report(tmp_path):
    remark = "Ann Okello will ring back"
    pd.DataFrame({"x": [*range(100, 140), remark]}).to_csv(tmp_path / "a.csv", index=False)
    words = ["estimate", tmp_path / "a.csv", "mean", "--of", "x", "--missing", f"x={remark}"]
    done = CliRunner().invoke(main, list(map(str, [*words, "--out", tmp_path / "a.html"])))
    assert done.exit_code == 0
    assert "Okello" not in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_times_of_day_are_not_subtracted_across_midnight():
    times = {"came": ["09:00", "23:50"], "seen": ["09:10", "00:20"]}
    with pytest.raises(treestrap.InputError, match="pass midnight"):
        estimate(times, of="wait", compute={"wait": "seen - came"})
    assert estimate(times, of="wait", compute={"wait": "minutes(came, seen)"}) == 20


def test_one_impossible_day_leaves_the_other_dates_as_they_are():
    dates = [f"{day:02}/03/24" for day in (*range(1, 29), 32)]
    late = {"of": "late", "compute": {"late": 'x >= "2024-03-15"'}}
    assert share(dates, "yes", accept=True, **late) == 0.5


def test_the_year_comes_first_only_where_it_can():
    dates = {"x": ["01/03/24", "15/03/24", "30/03/24"]}
    since = {"of": "d", "compute": {"d": 'days("2024-03-01", x)'}}
    assert estimate(dates, date_order="ymd", **since) == pytest.approx((0 + 14 + 29) / 3)


def test_days_before_the_baseline_come_first():
    assert trend(["Day 7", "Day -14", "Day 0"]) == ["Day -14", "Day 0", "Day 7"]


def test_labelled_rounds_keep_the_order_of_their_codes(tmp_path):
    names = ["Baseline", "Follow-up", "Endline"]
    frame = pd.DataFrame({"r": pd.Categorical(np.repeat(names, 20), names), "x": [0, 1] * 30})
    frame.to_stata(tmp_path / "a.dta", write_index=False)
    found = treestrap.estimate(tmp_path / "a.dta", "trend", of="x", level="1", round="r")
    assert found.table.group.tolist()[:3] == names


@pytest.mark.parametrize(
    ("formula", "right"),
    [("minutes(arrived, seen) < 0", 0.1), ("max(minutes(arrived, seen), 0)", 36)],
)
def test_a_formula_may_deal_with_negative_times_itself(formula, right):
    assert estimate(WAITS, of="y", compute={"y": f"1 * ({formula})"}) == pytest.approx(right)


def test_a_negative_time_up_to_a_computed_column():
    formulas = {"end": "coalesce(seen, arrived)", "wait": "minutes(arrived, end)"}
    rule = {"end": "arrived:missing"}
    assert estimate(WAITS, of="wait", compute=formulas, negative_time=rule) == 40


def test_people_whom_a_joined_file_lacks_left_nothing_unticked(tmp_path):
    seen = pd.DataFrame({"key": range(20), "x": ["x", None] * 10})
    seen.to_csv(tmp_path / "seen.csv", index=False)
    join = {"join": tmp_path / "seen.csv", "join_on": "key"}
    assert share({"key": range(40), "age": range(20, 60)}, "x", accept=True, **join) == 0.5


def test_a_column_made_from_ticks_waits_too():
    frame = pd.DataFrame({"x": ["x", None] * 15, "age": range(30)})
    study, table = open_study(frame, {})
    recoded = study.with_steps(Recode(column="x", categories=(("x", "yes"),)))
    assert [doubt.code for doubt in recoded.prepare(table).open_doubts] == ["empty-ticks"]
    column = accepted(recoded, table)[0].prepare(table).column("x")
    assert column.cells.tolist() == ["yes", "no"] * 15


def test_a_doubt_of_one_round_can_be_settled():
    frame = pd.DataFrame({"year": [2021] * 100 + [2024] * 40, "x": [0, 1] * 70})
    frame["d"] = [5] * 125 + [None] * 15
    study, table = open_study(frame, {"round": "year", "degree": "d"})
    survey = study.prepare(table)
    with pytest.raises(treestrap.InputError) as waiting:
        finish(analysis_of("mean", of="x", in_round="2024").analysing(survey))
    (doubt,) = waited_for(survey, [waiting.value.message])
    assert (doubt.code, doubt.answers) == ("many-without-degree", ("go-on",))


def test_successes_are_paired_with_their_own_failures():
    table = pd.DataFrame({"arm": ["a", "b"], "cases": [50, 60], "died": [5, 9]})
    table["survived"] = table.cases - table.died
    assert "--successes died --failures survived" in refusal(table, "mean", of="died").text
