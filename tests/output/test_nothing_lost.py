"""No file is overwritten, and no value goes where the user did not put it."""

import datetime
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pyreadstat
import pytest
from click.testing import CliRunner

from data_parts import read
from report_cases import run_study
from surveys import simulate
from treestrap.analyses.catalogue import analysis_of
from treestrap.cli import main
from treestrap.data.design import Design
from treestrap.data.steps import Condition, Filter, Recode
from treestrap.output.writers.statistical import save_statistical
from treestrap.project.file import save_project

LINKS = ["--id", "id", "--recruiter", "recruiter", "--degree", "degree"]


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)))


@pytest.mark.parametrize("target", ["people.csv", "links.csv", "later.csv", "alias.csv"])
@pytest.mark.parametrize("is_moved", [False, True])
def test_a_run_overwrites_none_of_the_projects_files(tmp_path, monkeypatch, target, is_moved):
    (folder := tmp_path / "study").mkdir()
    monkeypatch.chdir(folder)
    frame = simulate()
    for name in ("people.csv", "later.csv"):
        frame.drop(columns="recruiter").to_csv(name, index=False)
    links = [frame[["id", "recruiter"]].assign(round=name) for name in ("people", "later")]
    pd.concat(links).to_csv("links.csv", index=False)
    (folder / "alias.csv").hardlink_to("people.csv")
    files = ["--links", "links.csv", "--add-round", "later.csv", "--in-round", "later"]
    saved = run(
        "estimate", "people.csv", "mean", "--of", "age", *LINKS, *files, "--save", "p.treestrap"
    )
    assert saved.exit_code == 0, saved.stderr
    monkeypatch.chdir(tmp_path)
    folder = folder.rename(tmp_path / "moved") if is_moved else folder
    before = (folder / target).read_bytes()
    done = run("run", folder / "p.treestrap", "--out", folder / target)
    assert (done.exit_code, (folder / target).read_bytes()) == (2, before)


def test_a_template_holds_only_what_was_typed_or_ticked(tmp_path):
    names = [f"Person{n:02}" for n in range(40)]
    frame = pd.DataFrame({"name": ["TEST", *names], "age": [*map(str, range(20, 60)), "ask Maria"]})
    frame.to_csv(tmp_path / "t.csv", index=False)
    seen = tuple(frame["name"])
    steps = (
        Filter(condition=Condition(column="name", test="is not", values=("TEST",)), seen=seen),
        Recode(column="name", categories=[*((n, n) for n in names), ("TEST", "a test")]),
    )
    by_name = analysis_of(statistic="proportion", of="name", replicates=20)
    project, _ = run_study(tmp_path / "t.csv", by_name, design=Design(), steps=steps, accept=True)
    save_project(project.as_template(), tmp_path / "t.treestrap")
    with zipfile.ZipFile(tmp_path / "t.treestrap") as package:
        text = "".join(package.read(name).decode() for name in package.namelist())
    assert ["TEST" in text, "a test" in text, "Person" in text, "Maria" in text] == [1, 1, 0, 0]


@pytest.mark.parametrize("suffix", ["sav", "dta"])
def test_stata_and_spss_keep_numbers_dates_and_value_labels(tmp_path, suffix):
    frame = simulate()[["id", "recruiter", "degree"]]
    frame["wall"] = np.arange(len(frame)) % 3 * 2.0 + 1
    frame["day"] = [datetime.date(2026, 3, 1 + n % 28) for n in range(len(frame))]
    frame["seen"] = pd.Timestamp("2026-03-04 10:30:05")
    labels = {"wall": {1: "Mud", 3: "Brick", 5: "Wood", 7: "Never seen"}}
    source, out = tmp_path / "in.sav", tmp_path / f"out.{suffix}"
    named = {"wall": "Main material of the walls"}
    pyreadstat.write_sav(frame, source, variable_value_labels=labels, column_labels=named)
    done = run("weights", source, *LINKS, "--out", out)
    assert done.exit_code == 0, done.stderr
    written, about = getattr(pyreadstat, f"read_{suffix}")(out)
    assert about.variable_value_labels == labels
    assert about.column_names_to_labels["wall"] == named["wall"]
    for name in ("wall", "degree", "day", "seen"):
        assert written[name].tolist() == frame[name].tolist()


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files as Unix does")
@pytest.mark.parametrize("suffix", ["sav", "dta"])
@pytest.mark.parametrize("missing", [10, 9_000])
def test_a_full_disk_gives_a_message_and_no_file(tmp_path, suffix, missing):
    simulate().to_csv(source := tmp_path / "t.csv", index=False)
    out = tmp_path / f"out.{suffix}"
    run("weights", source, *LINKS, "--out", out)
    room = out.stat().st_size - missing
    out.unlink()
    code = (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); "
        "from treestrap.cli import main; main()"
    )
    words = [sys.executable, "-B", "-c", code, "weights", source, *LINKS, "--out", out]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert (done.returncode, "could not be written" in done.stderr) == (2, True), done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.csv"]


@pytest.mark.parametrize("suffix", ["sav", "dta"])
@pytest.mark.parametrize("codes", [("pos", "neg", "ind"), ("1", "2", "x"), ("1.5", "2.5", "3")])
def test_codes_that_are_no_whole_numbers_keep_their_labels(tmp_path, suffix, codes):
    source, out = tmp_path / "in.sav", tmp_path / f"out.{suffix}"
    labels = dict(zip(codes, ["Reactive", "Clear", "Faint"], strict=True))
    frame = pd.DataFrame({"test": [codes[0], codes[1], "", codes[2], codes[0]]})
    pyreadstat.write_sav(frame, source, variable_value_labels={"test": labels})
    save_statistical(read(source).columns, out, suffix)
    saved, about = getattr(pyreadstat, f"read_{suffix}")(out)
    shown = saved["test"].map(about.variable_value_labels["test"]).fillna("")
    assert shown.tolist() == ["Reactive", "Clear", "", "Faint", "Reactive"]
