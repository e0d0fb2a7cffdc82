"""Files that once gave a wrong number in silence. The right values are worked out by hand."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from data_parts import found, pasted, refusal, survey_of
from one_column import asked, estimate, share
from treestrap.cli import main

SCALE = [1, 2, 3, 4, 5, 6, 7] * 6


SHORT_SCALE = [1, 2, 3, 4, 5] * 8 + [8, 9] * 3


AGES = [72, 75, 78, 79, 80, 80, 81, 81, 82, 82, 83, 84, 86, 88, 90, 92, 94, 97] * 2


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


def test_a_step_that_everyone_passes():
    frame = pd.DataFrame({"aware": ["yes"] * 20, "treated": ["yes"] * 16 + ["no"] * 4})
    found = treestrap.estimate(frame, "cascade", steps=["aware", "treated"], replicates=20)
    assert found.table.estimate.tolist() == pytest.approx([1, 0.8, 1, 0.8])


def test_a_remark_that_is_declared_missing_stays_out_of_the_report(tmp_path):
    remark = "Ann Okello will ring back"
    pd.DataFrame({"x": [*range(100, 140), remark]}).to_csv(tmp_path / "a.csv", index=False)
    words = ["estimate", tmp_path / "a.csv", "mean", "--of", "x", "--missing", f"x={remark}"]
    done = CliRunner().invoke(main, list(map(str, [*words, "--out", tmp_path / "a.html"])))
    assert done.exit_code == 0
    assert "Okello" not in (tmp_path / "a.html").read_text(encoding="utf-8")
