"""Dates that could be read in more than one way."""

from datetime import datetime

import pandas as pd
import pytest

import treestrap
from data_parts import refusal
from one_column import asked, estimate, share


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


def test_a_year_before_a_month_s_name():
    dates = {"x": ["24-Jan-15", "24-Jan-28", "24-Feb-03"]}
    assert asked(dates) == [("year-first", "year")]
    since = {"of": "d", "compute": {"d": 'days("2024-01-01", x)'}}
    assert estimate(dates, date_order="ymd", **since) == pytest.approx((14 + 27 + 33) / 3)


def test_births_that_are_all_put_on_the_fifteenth():
    births = [f"{year}-{month:02}-15" for year in (19, 21, 22) for month in range(1, 13)]
    assert asked(births) == [("year-first", "year")]


def test_one_impossible_day_leaves_the_other_dates_as_they_are():
    dates = [f"{day:02}/03/24" for day in (*range(1, 29), 32)]
    late = {"of": "late", "compute": {"late": 'x >= "2024-03-15"'}}
    assert share(dates, "yes", accept=True, **late) == 0.5


def test_the_year_comes_first_only_where_it_can():
    dates = {"x": ["01/03/24", "15/03/24", "30/03/24"]}
    since = {"of": "d", "compute": {"d": 'days("2024-03-01", x)'}}
    assert estimate(dates, date_order="ymd", **since) == pytest.approx((0 + 14 + 29) / 3)
