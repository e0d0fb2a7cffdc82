"""Saving, opening, protecting and rerunning a project."""

import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from report_cases import BY_KIND, BY_PLACE, HEADER, people, run_study, write_table
from treestrap import InputError
from treestrap.analyses.base import Result
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.messages import note
from treestrap.core.work import finish
from treestrap.data.steps import Band, Correct, RowKey
from treestrap.project import archive
from treestrap.project.file import key_for, load_project, save_project
from treestrap.project.lock import new_key
from treestrap.project.rerun import replacing
from treestrap.study.report_plan import ReportPlan

KEPT = Path(__file__).parent / "saved"
FAILS = analysis_of(statistic="mean", of="height")
CANCELLED = BY_KIND.changed(replicates=1_000_000)
STUDENTIZED = BY_KIND.changed(by=None, resample="trees", interval="studentized")
STEPS = [
    Correct(row=RowKey(key=[("id", "ZQ010")]), column="degree", was="5", value="50"),
    Band(column="degree", name="contacts", cuts=[5]),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    data = write_table(tmp_path_factory.mktemp("data") / "survey.csv")
    plan = ReportPlan(title="Звіт", decimal=",")
    made, _ = run_study(data, BY_KIND, BY_PLACE, STUDENTIZED, FAILS, steps=STEPS, report=plan)
    data.unlink()
    return replace(
        made,
        study=made.study.changed(analyses=[*made.study.analyses, CANCELLED]),
        outcomes=made.outcomes | {CANCELLED: note("cancelled", "Cancelled.")},
    )


@pytest.fixture
def saved(project, tmp_path):
    save_project(project, tmp_path / "study.treestrap")
    return tmp_path / "study.treestrap"


def rewrite(path, change):
    with zipfile.ZipFile(path) as file:
        members = {name: file.read(name) for name in file.namelist()}
    contents = json.loads(members["project.json"])
    change(contents)
    path.write_bytes(archive.pack(members | {"project.json": json.dumps(contents).encode()}))


def test_a_project_reopens_whole_without_its_source(project, saved):
    opened = load_project(saved)
    assert opened.study == project.study
    assert [
        list(row) for row in zip(*(c.cells for c in opened.table.columns.values()), strict=True)
    ] == [list(map(str, row)) for row in people()]
    assert project.outcomes[STUDENTIZED].drawn.arrays()[1]
    for analysis, outcome in project.outcomes.items():
        if isinstance(outcome, Result):
            found = opened.outcomes[analysis]
            assert vars(found) | {"drawn": None} == vars(outcome) | {"drawn": None}
            np.testing.assert_equal(found.drawn.arrays(), outcome.drawn.arrays())
        else:
            assert opened.outcomes[analysis] == outcome
    assert opened.outcomes[FAILS].code == "missing-column"


@pytest.mark.parametrize("name", ["version_1", "version_1_locked"])
def test_a_version_1_file_still_opens(name):
    """These files are never to be made again: they stand for what users have saved."""
    path = KEPT / f"{name}.treestrap"
    opened = load_project(path, key_for(path, "пароль version 1") if "locked" in name else None)
    survey = opened.study.prepare(opened.table)
    assert survey.forest.tree_sizes.tolist() == [6, 4, 2]
    assert survey.column("degree").numbers[1] == 25
    result = opened.outcomes[opened.study.analyses[0]]
    assert result.rows[0].estimate == pytest.approx(5 / 12)
    assert result.replicates.shape == (100, 1)
    assert opened.study.report.title == "Version 1"


def test_a_result_remembers_the_version_that_computed_it(project, saved):
    older = {BY_KIND: replace(project.outcomes[BY_KIND], version="0.0.7")}
    save_project(replace(project, outcomes=older), saved)
    save_project(load_project(saved), saved)
    assert load_project(saved).outcomes[BY_KIND].version == "0.0.7"


@pytest.mark.parametrize(
    "edit",
    [
        lambda contents: contents["study"]["analyses"][0].update(confidence=0.5),
        lambda contents: contents["study"].update(steps=[]),
        lambda contents: contents["results"][0]["rows"][0].update(estimate=1),
    ],
)
def test_a_project_edited_by_hand_shows_no_result_of_before(project, saved, edit):
    rewrite(saved, lambda contents: None)
    assert load_project(saved).outcomes.keys() == project.outcomes.keys()
    rewrite(saved, edit)
    opened = load_project(saved)
    assert len(opened.study.analyses) == len(project.study.analyses)
    assert not opened.outcomes


def test_a_password_hides_everything_and_notices_a_change(project, tmp_path):
    path = tmp_path / "locked.treestrap"
    save_project(project, path, new_key("мій пароль"))
    content = path.read_bytes()
    assert not zipfile.is_zipfile(path)
    assert b"project.json" not in content
    save_project(project, tmp_path / "again.treestrap", key_for(path, "мій пароль"))
    assert (tmp_path / "again.treestrap").read_bytes()[49:61] != content[49:61]  # the nonce
    with pytest.raises(InputError, match="needs a password"):
        load_project(path)
    with pytest.raises(InputError, match="not this project's password"):
        key_for(path, "мій пароль!")
    key = key_for(path, "міи\N{COMBINING BREVE} пароль")
    assert load_project(path, key).study == project.study
    path.write_bytes(content[:500] + bytes([content[500] ^ 1]) + content[501:])
    with pytest.raises(InputError, match="damaged"):
        load_project(path, key)
    path.write_bytes(content[:16] + b"\x02" + content[17:])
    with pytest.raises(InputError, match="newer version"):
        key_for(path, "мій пароль")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda c: c.update(format=3, study="anything"), "newer version"),
        (lambda c: c.pop("study"), "damaged"),
        (lambda c: c["results"].pop(), "damaged"),
        (lambda c: c["results"][0]["rows"].extend(c["results"][0]["rows"]), "damaged"),
        (lambda c: c["results"][0]["rows"][0].update(estimate="high"), "damaged"),
        (lambda c: c["reasons"][3].update(template="{file.__class__}"), "damaged"),
        (lambda c: c["reasons"][3].update(template="{file:>9999999999}"), "damaged"),
    ],
)
def test_an_altered_project_is_refused_with_the_reason(saved, change, reason):
    rewrite(saved, change)
    with pytest.raises(InputError, match=f"study.treestrap cannot be opened: .*{reason}"):
        load_project(saved)


def test_any_damage_is_refused_or_harmless(project, saved):
    whole = saved.read_bytes()

    @given(st.integers(0, len(whole) - 1) | st.integers(-700, 40), st.integers(0, 255))
    def check(at, flip):
        damaged = bytearray(whole)
        damaged[at] ^= flip
        saved.write_bytes(damaged if flip else whole[:at])
        with suppress(InputError):
            opened = load_project(saved)
            assert opened.study == project.study
            assert opened.outcomes[BY_KIND].rows == project.outcomes[BY_KIND].rows

    check()


def test_a_zip_bomb_is_refused_but_a_repetitive_project_is_not(project, saved, monkeypatch):
    monkeypatch.setattr(archive, "MOST_GROWTH", 100)
    with pytest.raises(InputError, match="would unpack to far more"):
        load_project(saved)
    save_project(project, saved)
    assert load_project(saved).study == project.study


def test_a_full_disk_leaves_the_last_file(project, saved, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_project(project.as_template(), saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_a_kill_in_mid_save_leaves_the_last_file(project, saved):
    dies = """
import os, sys
from pathlib import Path
from treestrap.output.writers.files import write_whole
def half(path, content):
    with path.open("wb", buffering=0) as file:
        file.write(content[:50])
        os._exit(9)
Path.write_bytes = half
write_whole(Path(sys.argv[1]), bytes(100))
"""
    assert subprocess.run([sys.executable, "-c", dies, saved], check=False).returncode == 9
    assert load_project(saved).study == project.study
    assert len(list(saved.parent.iterdir())) == 2
    save_project(project, saved)
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private(project, saved):
    saved.chmod(0o600)
    save_project(project, saved)
    assert saved.stat().st_mode & 0o777 == 0o600


def test_a_template_holds_nothing_of_a_respondent(project, saved):
    save_project(project.as_template(), saved)
    with zipfile.ZipFile(saved) as file:
        assert file.namelist() == ["project.json"]
        assert not re.search(rb"ZQ|777|pytest", file.read("project.json"))
    template = load_project(saved)
    assert template.study.steps == tuple(STEPS[1:])
    assert template.study.analyses == project.study.analyses


def test_repairs_follow_the_id_into_a_reordered_file(project, tmp_path):
    new = finish(replacing(project, write_table(tmp_path / "new.csv", list(people())[::-1])))
    degrees = dict(zip(new.survey.forest.ids, new.survey.column("degree").numbers, strict=True))
    assert [id for id, degree in degrees.items() if degree == 50] == ["ZQ010"]
    assert [change.code for change in new.changes] == ["replaced"]


def test_newer_data_say_what_no_longer_fits(project, tmp_path):
    rows = [row for row in people() if row[0] != "ZQ010"]
    rows[0][4] = "novel"
    path = write_table(tmp_path / "new.csv", rows, [*HEADER[:-1], "earnings"])
    for base in (project, project.as_template()):
        new = finish(replacing(base, path))
        said = " ".join(each.text for each in (*new.changes, *new.survey.messages))
        assert "no longer has “income”, and has “earnings” instead" in said
        # A template holds none of the file's categories to compare with.
        assert ("“kind” has a new category: “novel”" in said) == (base is project)
    new = finish(replacing(project, path))
    assert any("not corrected" in m.text and "ZQ010" in m.text for m in new.survey.messages)


def test_other_capitals_in_a_newer_file_are_no_change(project, tmp_path):
    rows = [[*row[:4], row[4].upper(), *row[5:]] for row in people()]
    newer = write_table(tmp_path / "newer.csv", rows, [name.upper() for name in HEADER])
    assert [message.code for message in finish(replacing(project, newer)).changes] == ["replaced"]
