"""Labelled columns, whose codes are not always the numbers that their labels mean."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner

import treestrap
from treestrap import InputError
from treestrap.cli import main


@pytest.fixture
def sav(tmp_path):
    def write(cells, labels=None, name="a.sav", **more):
        labelled = {"variable_value_labels": {"x": labels}} if labels else {}
        pyreadstat.write_sav(pd.DataFrame({"x": cells}), tmp_path / name, **labelled, **more)
        return tmp_path / name

    return write


def share(path, formula, **options):
    found = treestrap.estimate(path, "mean", of="y", compute={"y": f"1 * ({formula})"}, **options)
    return found.rows[0].estimate


def test_a_yes_is_one_whatever_its_code(sav):
    path = sav([1] * 10 + [2] * 30, {1: "Yes", 2: "No"})
    assert treestrap.estimate(path, "mean", of="x").rows[0].estimate == 0.25
    assert treestrap.estimate(path, "mean", of="x", type={"x": "number"}).rows[0].estimate == 1.75
    with pytest.raises(InputError, match="The answers here are Yes and No"):
        share(path, "x = 0")


def test_bands_are_not_compared_by_their_codes(sav):
    path = sav([1, 2, 3, 4] * 10, {1: "15-19", 2: "20-24", 3: "25-34", 4: "35+"})
    with pytest.raises(InputError, match="only codes for bands"):
        share(path, "x < 25")
    assert share(path, 'x = "15-19" or x = "20-24"') == 0.5


def test_an_order_across_the_codes_is_not_passed_over(sav):
    path = sav([1, 2, 2, 3] * 10, {1: "High", 2: "Low", 3: "Medium"})
    with pytest.raises(InputError, match="another order than their codes"):
        treestrap.estimate(path, "mean", of="x", order={"x": ["Low", "Medium", "High"]})


def test_times_are_not_seconds(sav):
    path = sav(3600.0 * np.arange(8, 18), variable_format={"x": "TIME8"})
    assert share(path, "x >= 12:00") == 0.6


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


def test_newer_data_with_the_same_labels_under_other_codes(sav, tmp_path):
    old = sav([1, 2, 3, 3] * 10, {1: "Poor", 2: "Fair", 3: "Good"})
    new = sav([3, 2, 1, 1] * 10, {3: "Poor", 2: "Fair", 1: "Good"}, "new.sav")
    project, asked = (
        tmp_path / "p.treestrap",
        ["proportion", "--of", "y", "--compute", "y = x >= 3"],
    )
    assert run("estimate", old, *asked, "--save", project).exit_code == 0
    stopped = run("run", project, "--data", new)
    assert (stopped.exit_code, "now have other codes" in stopped.output) == (2, True)
    assert run("run", project, "--data", new, "--accept").exit_code == 0


def test_newer_data_with_another_decimal_mark(tmp_path):
    (tmp_path / "old.csv").write_text("ward;kg\n" + "a;3,100\nb;3,300\n" * 10, "utf-8")
    (tmp_path / "new.csv").write_text("ward,kg\n" + "a,3.100\nb,3.500\n" * 10, "utf-8")
    project = tmp_path / "p.treestrap"
    run("estimate", tmp_path / "old.csv", "mean", "--of", "kg", "--decimal", ",", "--save", project)
    assert "The mean of kg is 3.30" in run("run", project, "--data", tmp_path / "new.csv").output


def test_dates_that_disprove_the_chosen_order():
    frame = pd.DataFrame({"x": ["03/08/2025", "03/25/2025", "04/14/2025", "05/30/2025"]})
    assert share(frame, 'x < "2025-04-01"', date_order="dmy") == 0.5
