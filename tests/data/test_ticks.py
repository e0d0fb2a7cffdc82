"""Columns of ticks and empty cells."""

import pandas as pd
import pytest

import treestrap
from one_column import asked, estimate, share
from treestrap.data.steps import Recode
from treestrap.scripting.opening import open_study
from treestrap.study.settling import accepted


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


@pytest.mark.parametrize("tick", ["+", "X", "Food"])
def test_other_ticks(tick):
    cells = {"help/food": [tick, None, None, None] * 10, "age": range(40)}
    assert share(cells, tick, of="help/food", accept=True) == 0.25


def test_a_test_that_is_recorded_as_ticks():
    results = ["x"] * 14 + [None] * 6 + ["x"] * 2 + [None] * 18
    frame = pd.DataFrame({"ill": ["yes"] * 20 + ["no"] * 20, "test": results})
    found = treestrap.estimate(frame, "accuracy", of="ill", on="test", positive="x", accept=True)
    assert found.table.estimate[:2].tolist() == pytest.approx([0.7, 0.9])


def test_empty_cells_beside_a_no_are_not_taken_for_one():
    with pytest.raises(treestrap.InputError, match="no longer holds only ticks"):
        share({"x": [1, 0, None, None] * 10, "age": range(40)}, "1", empty={"x": "no"})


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
