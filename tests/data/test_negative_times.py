"""Times that end before they start."""

import pytest

import treestrap
from one_column import estimate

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


def test_each_pair_of_dates_has_its_own_answer_about_negative_times():
    dates = WAITS | {"due": ["2026-03-02 10:45"] * 10}
    formulas = {"wait": "minutes(arrived, seen)", "late": "minutes(due, seen)"}
    assert estimate(dates, of="wait", compute=formulas, accept=True) == 40
    assert estimate(dates, of="late", compute=formulas, accept=True) == (-90 + 45 - 1485) / 10


def test_times_of_day_are_not_subtracted_across_midnight():
    times = {"came": ["09:00", "23:50"], "seen": ["09:10", "00:20"]}
    with pytest.raises(treestrap.InputError, match="pass midnight"):
        estimate(times, of="wait", compute={"wait": "seen - came"})
    assert estimate(times, of="wait", compute={"wait": "minutes(came, seen)"}) == 20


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
