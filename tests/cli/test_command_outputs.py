"""`--out`, `--save` and `treestrap run`."""

import csv
import json

import pytest
from click.testing import CliRunner

from report_cases import BY_KIND, BY_PLACE, HEADER, people, run_study, text_of, write_table
from treestrap.cli import main
from treestrap.project.file import is_locked, save_project

LINKS = ["--id", "id", "--recruiter", "recruiter", "--degree", "degree"]
MEAN = ["mean", "--of", "income", "--by", "kind", "--replicates", "200", *LINKS]


def treestrap(*words, status=0, **env):
    outcome = CliRunner().invoke(main, list(map(str, words)), env=env, catch_exceptions=False)
    assert outcome.exit_code == status, outcome.output
    return outcome


@pytest.fixture
def data(tmp_path):
    return write_table(tmp_path / "survey.csv")


@pytest.fixture
def project(data):
    save_project(run_study(data, BY_KIND, BY_PLACE)[0], data.with_suffix(".treestrap"))
    return data.with_suffix(".treestrap")


def test_run_gives_what_estimate_gave_without_the_file(data, tmp_path):
    path = tmp_path / "one.treestrap"
    first = treestrap("estimate", data, *MEAN, "--save", path, "--format", "json")
    assert "contains the respondents' data" in first.stderr
    data.unlink()
    again = treestrap("run", path, "--format", "json")
    assert json.loads(again.stdout) == {"analyses": [json.loads(first.stdout)]}


@pytest.mark.parametrize("suffix", ["csv", "json", "xlsx", "docx", "html"])
def test_every_command_writes_every_format(data, project, tmp_path, suffix):
    out = tmp_path / f"out.{suffix}"
    read = (
        (lambda: out.read_text("utf-8-sig")) if suffix in ("csv", "json") else lambda: text_of(out)
    )
    for words in (["estimate", data, *MEAN], ["run", project]):
        assert treestrap(*words, "--out", out).stdout == ""
        assert "usual" in read()
        assert ("777.2" in read()) == (suffix in ("csv", "json"))

    write_table(data, [*people(), next(people())])
    assert "ZQ000" in treestrap("check", data, *LINKS, "--out", out, status=2).stderr
    assert ("ZQ000" in read()) == (suffix not in ("docx", "html"))


def test_run_as_csv_names_each_row_s_analysis(project):
    rows = list(csv.DictReader(treestrap("run", project, "--format", "csv").stdout.splitlines()))
    assert [row["analysis"][:4] for row in rows] == ["Mean"] * 3 + ["Prop"] * 5


def test_newer_data_run_what_still_fits(project, tmp_path):
    newer = write_table(tmp_path / "newer.csv", list(people())[:50], [*HEADER[:-1], "earnings"])
    outcome = treestrap("run", project, "--data", newer, "--format", "json")
    lost, kept = json.loads(outcome.stdout)["analyses"]
    assert lost["rows"] == []
    assert {"columns-changed", "missing-column"} <= {each["code"] for each in lost["messages"]}
    assert sum(row["n"] for row in kept["rows"]) == 50
    assert "no column “income”" in treestrap("run", project, "--data", newer).stdout

    write_table(newer, header=["code", *HEADER[1:]])
    assert "“id”" in treestrap("run", project, "--data", newer, status=2).stderr


def test_a_template_needs_data(data, project):
    save_project(run_study(data, BY_KIND)[0].as_template(), project)
    assert "--data" in treestrap("run", project, status=2).stderr
    assert "usual" in treestrap("run", project, "--data", data).stdout


def test_a_password_comes_from_the_environment(data, project):
    treestrap("estimate", data, *MEAN, "--save", project, TREESTRAP_PASSWORD="long enough")
    assert is_locked(project)
    assert "TREESTRAP_PASSWORD" in treestrap("run", project, status=2).stderr
    assert "usual" in treestrap("run", project, TREESTRAP_PASSWORD="long enough").stdout


def test_the_input_is_never_overwritten(data):
    before = data.read_bytes()
    assert "overwritten" in treestrap("estimate", data, *MEAN, "--out", data, status=2).stderr
    assert ".treestrap" in treestrap("estimate", data, *MEAN, "--save", data, status=2).stderr
    assert ".docx" in treestrap("estimate", data, *MEAN, "--out", "x.pdf", status=2).stderr
    assert data.read_bytes() == before


def test_any_script_can_be_printed_where_the_systems_code_page_lacks_it(tmp_path):
    data = write_table(tmp_path / "survey.csv")
    words = ["estimate", str(data), "proportion", "--of", "place", "--no-links"]
    assert "東京".encode() in CliRunner(charset="cp1252").invoke(main, words).stdout_bytes
