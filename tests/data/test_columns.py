"""What a column's cells are taken to mean."""

import numpy as np
import pytest

import treestrap
from data_parts import doubts, refusal
from treestrap.data.columns.column import Column
from treestrap.data.columns.missing_codes import suspected_codes


def column(*cells, **notation):
    return Column("x", np.array(cells, object)).noted(**notation)


def test_one_stray_word_is_pointed_out_and_the_column_stays_numbers():
    x = column("1", "2", "l0", "4", "NA")
    assert x.kind == "number"
    assert doubts(x) == [("stray-text", (4,))]


@pytest.mark.parametrize(
    "cells", [["0", "1", "2", "3+"] * 10, ["5 kg", "9 lb", "7 kg"], ["0012", "12", "13"]]
)
def test_answers_that_only_resemble_numbers_are_categories(cells):
    x = column(*cells)
    assert (x.kind, len(x.levels), x.known.all()) == ("category", len(set(cells)), True)


def test_a_word_that_makes_categories_of_numbers_is_pointed_out():
    x = column(*["1", "2", "3"] * 19, "later", "later")
    assert doubts(x) == [("words-among-numbers", (59, 60))]
    assert x.noted(missing=("later",)).kind == "number"
    assert doubts(x.noted(kind="category")) == doubts(column(*["1", "2", "3", "4+"] * 9)) == []


def test_one_cell_with_the_other_mark_does_not_rescale_the_rest():
    x = column(*(f"{n}.037" for n in range(1, 30)), "1250.50", decimal=",")
    assert x.doubts[0].code == "ambiguous-number"
    assert x.noted(is_mark_firm=True).numbers[[1, -1]].tolist() == [2037, 1250.5]
    assert column("1,5", "1,234").doubts[0].code == "ambiguous-number"
    assert column("1,5", "2,5", "1,234").numbers.tolist() == [1.5, 2.5, 1.234]


def test_numbers_are_read_however_they_are_dressed():
    x = column("−1.5", "(2)", "$1,200.50", "+3", "1e2", "１２", "٤٢", "1'000", " 7\u200b")
    assert x.numbers.tolist() == [-1.5, -2, 1200.5, 3, 100, 12, 42, 1000, 7]


def test_spellings_are_merged_under_the_commonest_with_a_note():
    x = column("Local", "local ", "local", "LOCAL.", "other")
    assert x.levels == ("local", "other")
    assert x.messages[0].rows == (2, 3, 5)


def test_levels_are_in_natural_order():
    assert column("site 10", "Site 9", "site 2").levels == ("site 2", "Site 9", "site 10")


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-03-04", "2024-03-25"),
        ("04/03/2024", "25/03/2024"),
        ("3/4/24", "3/25/24"),
        ("04.03.2024", "25.03.2024"),
        ("4-Mar-24", "March 25, 2024"),
        ("04-mars-24", "25 de marzo de 2024"),
        ("04. Mrz 24", "25. März 2024"),
        ("04.бер.24", "25 марта 2024 г."),
        ("2024-03-04T00:00+03:00", "2024-03-25 00:00:00.000-0800"),
        ("2024/3/4", "25MAR2024"),
        ("2024-03-04T00:00:00Z", "3/25/2024 12:00 AM"),
    ],
)
def test_dates_are_read_in_any_spelling(cells):
    assert column(*cells).levels == ("2024-03-04", "2024-03-25")


@pytest.mark.parametrize(
    "months",
    [
        "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
        "Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez",
        "ene feb mar abr may jun jul ago sep oct nov dic",
        "jan fev mar abr mai jun jul ago set out nov dez",
        "gen feb mar apr mag giu lug ago set ott nov dic",
        "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
        "янв фев мар апр мая июн июл авг сен окт ноя дек",
    ],
)
def test_months_are_known_in_other_languages(months):
    x = column(*(f"9 {month} 2024" for month in months.split()))
    assert [x.levels[code] for code in x.codes] == [f"2024-{n:02}-09" for n in range(1, 13)]


def test_a_date_with_two_meanings_needs_the_users_word():
    cells = ("01/02/2024", "03/02/2024")
    assert column(*cells).doubts[0].code == "ambiguous-date"
    assert column(*cells, dates="dmy").levels == ("2024-02-01", "2024-02-03")
    assert column(*cells, dates="mdy").levels == ("2024-01-02", "2024-03-02")


def test_day_numbers_can_be_declared_dates():
    assert column("45355", "20240325", kind="date").levels == ("2024-03-04", "2024-03-25")


RANDOM = np.random.default_rng(3)
AGES = RANDOM.integers(18, 80, 500)


@pytest.mark.parametrize(
    ("real", "codes"),
    [
        (AGES, [98, 99, 99, 99]),
        (AGES, [999]),
        (AGES, [-9, 8888]),
        (AGES, [-1, -1]),
        (2024 - AGES, [98, 99]),
        (np.append(AGES % 9, [-1, -1]), [-9]),
        (RANDOM.normal(0, 1, 200), [-99]),
        (RANDOM.uniform(15, 45, 200), [99.99]),
        (RANDOM.integers(1, 3, 50), [9]),
        (RANDOM.integers(0, 2, 50), [-9, 99]),
        (RANDOM.integers(1, 6, 90), [8, 9, 9]),
    ],
)
def test_codes_that_stand_apart_are_spotted(real, codes):
    assert suspected_codes(np.append(real, codes).astype(float)) == sorted(set(codes))


@pytest.mark.parametrize(
    "values",
    [
        np.arange(18, 100).repeat(5),
        np.append(np.arange(18, 90).repeat(4), [90, 91, 91, 93, 94, 96, 99]),
        np.arange(-9, 10).repeat(3),
        np.arange(10).repeat(9),
        [-1, 0, 1] * 20,
        [-1, 1] * 20,
        [12, 45, 99, 71, 83, 60],
        [99] * 5,
        [np.nan],
    ],
)
def test_values_that_run_smoothly_raise_nothing(values):
    assert suspected_codes(np.array(values, float)) == []


def test_real_values_are_seldom_taken_for_codes():
    random = np.random.default_rng(5)
    columns = [random.gamma(9, 5, size).round().clip(0, 99) for size in [30, 300, 3000] * 100]
    columns += [random.poisson(2, size).astype(float) for size in [30, 300, 3000] * 100]
    assert sum(bool(suspected_codes(values)) for values in columns) <= 6


def test_the_nhis_heights_wait_until_declared_missing(reference):
    path, _ = reference("nhis2007")
    assert len(refusal(path, "mean", of="height").rows) == 438
    result = treestrap.estimate(
        path, "mean", of="height", missing="height=96,97,98,99", replicates=50
    )
    assert result.rows[0].estimate == pytest.approx(66.8523, abs=1e-4)
    assert "missing-codes" not in [message.code for message in result.messages]
