"""The founding analyses, against values worked out elsewhere."""

import json
import math
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner

import treestrap
from treestrap.cli import main

LINKS = {"id": "id", "recruiter": "recruiter"}
MADRONA = {"id": "id", "recruiter": "recruiter.id"}


def test_recruiter_effect_from_a_respondent_table(cases):
    result = treestrap.estimate(
        cases / "respondents.csv",
        "logistic",
        of="status",
        level="displaced",
        on=["recruiter:status"],
        **LINKS,
    )
    effect = result.rows[1]
    assert (effect.estimate, effect.ratio, effect.n) == pytest.approx((math.log(4), 4, 9))
    assert effect.resample != "iid"


def test_an_edge_list_gives_the_same_people_and_effect(cases):
    path, links = cases / "edges_with_status.csv", {"id": "respondent", "recruiter": "recruiter"}
    assert treestrap.check(path, **links).tree_sizes == [6, 4, 2]
    asked = {"of": "respondent_status", "level": "displaced", **links}
    assert treestrap.estimate(path, "proportion", **asked).rows[0].estimate == pytest.approx(5 / 12)
    effect = treestrap.estimate(path, "logistic", on="recruiter_status", **asked).rows[1]
    assert effect.estimate == pytest.approx(math.log(4))


def test_resamples_without_a_displaced_recruiter_are_counted(cases):
    result = treestrap.estimate(
        cases / "respondents.csv",
        "logistic",
        of="status",
        level="displaced",
        on="recruiter:status",
        resample="trees",
        **LINKS,
    )
    # Only one of the three trees has a displaced recruiter.
    assert result.rows[1].valid_replicates / 10_000 == pytest.approx(1 - (2 / 3) ** 3, abs=0.02)
    assert "invalid-replicates" in [message.code for message in result.messages]
    assert np.nanmax(np.abs(result.replicates)) < 10


@pytest.mark.parametrize(
    ("name", "named", "rows"),
    [("loop", "2, 6 and 11", (3, 7, 12)), ("duplicate_id", "9", (10, 14))],
)
def test_broken_links_are_named(cases, name, named, rows):
    with pytest.raises(treestrap.InputError, match=named) as caught:
        treestrap.estimate(cases / f"{name}.csv", "mean", of="weight_kg", **LINKS)
    assert caught.value.message.rows == rows


@pytest.mark.parametrize(
    ("content", "options", "named"),
    [
        ("", {}, "bad.csv"),
        ("id,recruiter,x\n1,,a\n2,1,b\n", {}, "“y”"),
        ("id,recruiter,y\n1,,1\n2,1,1\n3,,1\n4,3,1\n", {}, "the same for all 2"),
        ("id,recruiter,y\n1,,1\n2,1,0\n3,2,1\n4,3,1\n5,2,0\n", {"resample": "trees"}, "only one"),
    ],
)
def test_bad_input_names_its_cause(tmp_path, content, options, named):
    path = tmp_path / "bad.csv"
    path.write_text(content)
    with pytest.raises(treestrap.InputError, match=named):
        treestrap.estimate(path, "logistic", of="y", on="recruiter:y", **LINKS, **options)


def test_the_command_line_agrees_with_python(cases):
    path = cases / "respondents.csv"
    words = "mean --of weight_kg --id id --recruiter recruiter --seed 7 --format json".split()  # noqa: SIM905
    printed = CliRunner().invoke(main, ["estimate", str(path), *words])
    result = treestrap.estimate(path, "mean", of="weight_kg", seed=7, **LINKS)
    assert json.loads(printed.stdout) == result.as_json()
    assert result.rows[0].estimate == pytest.approx(65.854167)


def test_check_prints_its_findings_and_fails_on_an_error(cases):
    words = ["--id", "id", "--recruiter", "recruiter", "--format", "json"]
    printed = CliRunner().invoke(main, ["check", str(cases / "loop.csv"), *words])
    assert printed.exit_code == 2
    assert "loop" in [message["code"] for message in json.loads(printed.stdout)["messages"]]


def test_help_loads_neither_numpy_nor_qt():
    code = "import sys, treestrap.cli; sys.exit('numpy' in sys.modules or 'PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_nhis_height_is_as_published(reference):
    path, _ = reference("nhis2007")
    as_printed = {"real": {"height": [96, 97, 98, 99]}, "interval": "percentile"}
    (row,) = treestrap.estimate(path, "mean", of="height", **as_printed).rows
    assert row.estimate == pytest.approx(69.5782654, abs=1e-7)
    assert (row.low, row.high) == pytest.approx((69.313, 69.849), abs=0.02)


def test_fauxmadrona_is_as_r_has_it(reference):
    path, r = reference("fauxmadrona")
    audit = treestrap.check(path, **MADRONA)
    assert audit.tree_sizes == sorted(r["trees"]["tree_sizes"].values(), reverse=True)
    assert audit.waves == 5

    asked = {"of": "disease", "level": 1, "resample": "trees", "interval": "percentile", **MADRONA}
    fit = treestrap.estimate(path, "logistic", on=["recruiter:disease", "degree"], **asked)
    expected = r["logistic"]["y~recruiter_y+cov unweighted"]["coef"]
    assert list(fit.table.estimate) == pytest.approx(expected, abs=1e-6)

    (row,) = treestrap.estimate(path, "proportion", degree="degree", **asked).rows
    expected = r["bootstrap"]["whole_tree"]
    assert row.estimate == pytest.approx(expected["estimate"], abs=1e-9)
    assert [row.low, row.high] == pytest.approx(expected["percentile"], abs=0.003)
