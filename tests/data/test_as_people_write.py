"""Ordinary files that a careless rule would misread. Each right value is plain arithmetic."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner

import treestrap
from data_parts import refusal
from treestrap.cli import main


def saved(folder, separator=",", **columns):
    size = len(next(iter(columns.values())))
    path = folder / "data.csv"
    pd.DataFrame({"id": range(size)} | columns).to_csv(path, index=False, sep=separator)
    return path


def first(data, statistic="mean", **options):
    return treestrap.estimate(data, statistic, replicates=100, **{"of": "x"} | options).rows[0]


def waits(data, statistic="mean", **options):
    return refusal(data, statistic, **{"of": "x"} | options).code


@pytest.mark.parametrize("word", ["Media", "Totally agree", "Total knee", "Average", "All"])
def test_a_category_named_like_a_total_loses_no_row(tmp_path, word):
    path = saved(tmp_path, kind=["Alta", "Baja", "Baja", word] * 30, x=[1, 2, 0, 3] * 30)
    row = first(path)
    assert (row.n, row.estimate) == (120, 1.5)


def test_someone_called_max_is_not_dropped_unasked(tmp_path):
    people = tmp_path / "people.csv"
    people.write_text("name,x\nA,3\nB,9\nC,4\nD,5\nE,6\nF,7\nMax,9\n")
    assert waits(people) == "may-be-total"
    assert first(people, keep_totals=True).n == 7


def villages():
    sizes = [5, 9, 12, 7, 3, 14, 8, 11, 6, 10, 4, 13, 9, 7, 15, 8, 12, 5, 11, 12]
    return [(f"V{at}", size, 40 + 3 * size) for at, size in enumerate(sizes)]


def total(label, rows):
    return (label, sum(row[1] for row in rows), sum(row[2] for row in rows))


def with_subtotals(north, south, *last):
    rows = villages()
    parts = [*rows[:10], total(north, rows[:10]), *rows[10:], total(south, rows[10:])]
    return parts + [total(label, rows) for label in last]


@pytest.mark.parametrize(
    "rows",
    [
        [total("Kenya", villages()), *villages()],
        [("Total", 183, 1350), *villages()],
        with_subtotals("North", "South", "Kenya"),
        with_subtotals("", ""),
        with_subtotals("North Ergebnis", "South Ergebnis", "Gesamtergebnis"),
        [*villages(), total("Kaikki", villages()), ("Ka.", 9.05, 67.15)],
    ],
)
def test_totals_are_known_by_their_arithmetic_anywhere(tmp_path, rows):
    pd.DataFrame(rows, columns=["village", "x", "people"]).to_csv(tmp_path / "v.csv", index=False)
    row = first(tmp_path / "v.csv", accept=True)
    assert (row.n, row.estimate) == (20, pytest.approx(9.05))


@pytest.mark.parametrize(
    ("real", "codes"),
    [
        (list(range(11)) * 18, [-1] * 20),
        ([0, 1] * 50, [-1] * 10),
        (list(range(1400, 1900, 5)), [9994, 9995, 9996, 9999]),
        (list(range(31)) * 3, [90] * 3 + [99] * 4),
        (list(range(150, 191)) * 3, [0] * 10),
        ([60, 70, 80] * 20, ["154 lbs"] * 10),
        ([1.6, 1.7, 1.8] * 20, ["170 cm"] * 5),
    ],
)
def test_values_off_the_scale_are_asked_about(tmp_path, real, codes):
    path = saved(tmp_path, x=real + codes)
    assert waits(path) in ("missing-codes", "other-units")
    assert first(path, accept=True).estimate == pytest.approx(np.mean(real))


@pytest.mark.parametrize(
    "values",
    [
        [0] * 60 + [1] * 30 + [2] * 25 + [3] * 20 + [4] * 12 + [5] * 10 + [7] * 25,
        [19, 29, 49, 99] * 30,
        [1.99, 2.99, 4.99, 9.99] * 30,
        [-2, -1, 0, 1, 2] * 20,
    ],
)
def test_ordinary_numbers_are_no_codes(tmp_path, values):
    assert first(saved(tmp_path, x=values)).estimate == pytest.approx(np.mean(values))


@pytest.mark.parametrize(("code", "label"), [(-1, "Gilt nit"), (0, "Hors champ"), (6, "Huh")])
def test_a_labelled_code_beside_a_scale_is_asked_about_whatever_its_words(tmp_path, code, label):
    path = tmp_path / "scale.sav"
    frame = pd.DataFrame({"x": [1, 2, 3, 4, 5] * 20 + [code] * 12})
    pyreadstat.write_sav(frame, path, variable_value_labels={"x": {code: label}})
    assert waits(path) == "missing-codes"
    assert first(path, accept=True).estimate == pytest.approx(3)


@pytest.mark.parametrize(
    ("counts", "share"),
    [
        ({"R": 20, "NR": 80}, 0.2),
        ({"+": 20, "-": 80}, 0.2),
        ({"Approved": 60, "Declined": 30, "Pending": 10}, 0.6),
        ({"SC": 30, "NC": 30, "VA": 20, "GA": 20}, 0.3),
        ({"EMEA": 30, "NA": 30, "APAC": 40}, 0.3),
        ({"Yes": 30, "No": 50, "Ei halua kertoa": 20}, 0.375),
        ({"Single": 30, "Married": 50, "Refused (do not read)": 20}, 0.375),
        ({"Positive": 30, "Negative": 60, "Postive": 5, "+ve": 5}, 0.4),
        ({"Hayır": 30, "HAYIR": 20, "Evet": 50}, 0.5),
        ({"Yes": 20, "1": 20, "No": 30, "2": 30}, 0.4),
        ({"Mujer": 30, "F": 20, "Hombre": 30, "M": 20}, 0.5),
        ({"north": 20, "east": 20, "north east": 20, "south": 20, "south east": 20}, 0.2),
    ],
)
def test_the_recommended_reading_of_categories_is_the_likely_one(tmp_path, counts, share):
    path = saved(tmp_path, x=[answer for answer, count in counts.items() for _ in range(count)])
    row = first(path, "proportion", level=next(iter(counts)), accept=True)
    assert row.estimate == pytest.approx(share)


@pytest.mark.parametrize("separator", ["/", " + ", "\n", "،", "、", ";#", " ", ""])
def test_several_answers_count_with_any_separator(tmp_path, separator):
    names = "ABC" if not separator else ["food", "water", "cash"]
    picks = [[0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]] * 10
    path = saved(tmp_path, x=[separator.join(names[at] for at in pick) for pick in picks])
    assert first(path, "proportion", level=names[0], accept=True).estimate == pytest.approx(4 / 7)


def test_a_single_combination_is_asked_about(tmp_path):
    path = saved(tmp_path, x=["1"] * 30 + ["2"] * 30 + ["1,2"] * 40)
    assert first(path, "proportion", level="2", accept=True).estimate == pytest.approx(0.7)


@pytest.mark.parametrize(
    "low", ["<40 (detected)", "Detected <40", "Undetectable (<40)", "less than 40", "＜40", "TND"]
)
def test_low_viral_loads_stay_in_the_median_however_many(tmp_path, low):
    path = saved(tmp_path, x=[*range(100, 6200, 100), *[low] * 40])
    assert first(path, "median", accept=True).estimate == 1100


@pytest.mark.parametrize(
    ("separator", "cells", "mean"),
    [
        (",", ["1.200", "2.500", "15.000", "850", "450"], 4000),
        (";", ["3,250", "2,900", "3,100", "4,050", "3,400"], 3.34),
        (";", ["1", "2", "3", "4", "5", "1,5", "2,5", "3,5", "4,5", "1,25"], 2.825),
    ],
)
def test_the_recommended_decimal_mark_is_the_likely_one(tmp_path, separator, cells, mean):
    path = saved(tmp_path, separator, x=cells * 20)
    assert first(path, accept=True).estimate == pytest.approx(mean)


@pytest.mark.parametrize("value", ["Don't know, not sure", "98=Don't know"])
def test_a_value_with_a_comma_or_an_equals_sign_can_be_settled(tmp_path, value):
    path = saved(tmp_path, x=["Yes", "No", "No", "No", value] * 10)
    assert first(path, "proportion", level="Yes", missing=f"x={value}").estimate == 0.25


def test_half_a_design_is_asked_about():
    random = np.random.default_rng(1)
    data = pd.DataFrame({"x": random.normal(size=200), "weight": random.uniform(0.3, 3, 200)})
    data = data.assign(psu=np.repeat([*range(1, 20), 99], 10), stratum=np.repeat([1, 2], 100))
    assert waits(data, cluster="psu") == "more-design"
    row = first(data, cluster="psu", accept=True)
    assert row.estimate == pytest.approx(np.average(data.x, weights=data.weight))


def test_a_table_of_scores_and_their_counts_is_asked_about():
    data = pd.DataFrame({"x": [1, 2, 3, 4, 5], "n": [5, 10, 40, 100, 45]})
    assert first(data, accept=True).estimate == pytest.approx(3.85)


def test_rounds_go_by_their_dates_though_none_is_declared(tmp_path):
    for name, year, value in (("endline", 2024, 70), ("pilot", 2022, 20)):
        rows = pd.DataFrame({"date": f"{year}-05-17", "x": np.arange(11) + value})
        rows.to_csv(tmp_path / f"{name}.csv", index=False)
    row = first(tmp_path / "endline.csv", add_round=tmp_path / "pilot.csv", accept=True)
    assert row.estimate == pytest.approx(75)


def test_coupons_that_give_no_links_are_remarked_on():
    data = pd.DataFrame({"coupon": range(100, 140), "degree": 5, "x": np.arange(40) % 7})
    assert waits(data) == "looks-linked"


def test_what_one_person_wrote_is_in_no_sentence_or_note(tmp_path):
    path = saved(tmp_path, x=["Yes"] * 30 + ["No"] * 69 + ["Kamau said later"])
    for settle in (["--accept"], ["--real", "x=Kamau said later"]):
        for out in (tmp_path / "out.html", tmp_path / "out.json"):
            options = ["--of", "x", "--level", "Yes", "--out", str(out), *settle]
            done = CliRunner().invoke(main, ["estimate", str(path), "proportion", *options])
            assert done.exit_code == 0
            assert "Kamau said later" not in out.read_text("utf-8").split("<h2>Methods")[0]
