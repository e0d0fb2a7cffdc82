"""What a drafted report says and draws, for a reader who has not seen the data."""

import re

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from field_exports import COUPONS, export
from report_cases import text_of
from surveys import DESIGN, simulate
from treestrap.cli import main
from treestrap.core.text import Style, worded
from treestrap.core.work import finish
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.contents import list_items
from treestrap.project.file import load_project
from treestrap.project.rerun import analysing_all
from treestrap.study.display import Display, row_key

SCALE = ["Strongly disagree", "Disagree", "Agree", "Strongly agree"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("draft")
    at = np.arange(200)
    is_ill = np.where(at < 100, at % 10 < 8, at % 10 < 2)
    data = {"area": np.where(at < 100, "East", "West"), "ill": np.where(is_ill, "yes", "no")}
    data |= {"treated": np.where(is_ill, np.where(at % 2, "yes", "no"), ""), "size": at % 11 + 1}
    data |= {"a": np.take(SCALE, at % 4), "b": np.take(SCALE, np.minimum(at % 10, 3))}
    pd.DataFrame(data).to_csv(folder / "t.csv", index=False)
    questions = [
        ("select_one yn", "ill", "Were you ill?", ""),
        ("select_one yn", "treated", "Treated", "${ill} = 'yes'"),
    ]
    with pd.ExcelWriter(folder / "form.xlsx") as book:
        survey = pd.DataFrame(questions, columns=["type", "name", "label", "relevant"])
        survey.to_excel(book, sheet_name="survey", index=False)
        choices = {"list_name": "yn", "name": ["yes", "no"], "label": ["Yes", "No"]}
        pd.DataFrame(choices).to_excel(book, sheet_name="choices", index=False)
    files = ["--form", folder / "form.xlsx", "--out", folder / "r.html"]
    asked = ["--key-indicators", "size,ill,treated,a,b", "--by", "area", "--replicates", "100"]
    saved = ["--save", folder / "p.treestrap"]
    done = CliRunner().invoke(main, ["report", str(folder / "t.csv"), *files, *asked, *saved])
    assert done.exit_code == 0, done.output
    return folder


def test_sentences_have_the_labels_the_denominator_and_the_groups_that_stand_apart(folder):
    text = text_of(folder / "r.html")
    assert "Were you ill? 50.0% (95% interval" in text
    assert "Treated (of those asked): 50.0%" in text
    assert "It is higher for East (80.0%) than for West (20.0%)" in text
    assert text.count("It is higher") == 1
    assert "b: most often “Strongly agree” at 70.0%" in text
    assert re.search(r"a: most often “[^”]+” at 25.0% \([^)]+\) and “", text)  # which are level
    assert f"size (mean): {np.mean(np.arange(200) % 11 + 1):.2f}" in text


def test_the_figures_are_of_the_shares_the_scale_and_the_row_that_was_chosen(folder):
    project = load_project(folder / "p.treestrap")
    study, survey = project.study, project.study.prepare(project.table)
    outcomes = finish(analysing_all(survey, study))

    def drawn(study):
        items = list_items(study, ExportFilter(survey, study.report), outcomes)
        return [item for item in items if item.kind == "figure" and item.included]

    assert [item.key.rpartition("/")[2] for item in drawn(study)] == ["Bars", "Stacked"]
    treated = next(row for row in outcomes[study.analyses[0]].rows if row.of == "treated")
    chosen = study.changed(displays=[Display(chart="By group", row=row_key(treated))])
    title = worded(drawn(chosen)[0].make().title, Style(labels=survey.labels))
    assert title == "Treated (of those asked) by area"


def test_convergence_is_drawn_site_by_site(tmp_path):
    options = COUPONS | {"accept": True, "replicates": 60}
    treestrap.report(export(), tmp_path / "r.html", ["q1"], **options)
    text = text_of(tmp_path / "r.html")
    assert text.count("Convergence of “q1” in") == 1
    assert "Bottleneck plot of “q1” in North" in text
    assert "Bottleneck plot of “q1” in Lake" in text


def test_the_seeds_are_described_unless_too_few_answered(tmp_path):
    sites = (simulate(at, 150, first_id=1 + 1000 * at).assign(site=f"Town {at}") for at in range(5))
    frame = pd.concat(sites, ignore_index=True)
    is_seed = frame["recruiter"] == ""
    frame["rare"] = frame["hiv"].mask(is_seed & (is_seed.cumsum() > 3))
    options = DESIGN | {"site": "site", "accept": True, "replicates": 60}
    treestrap.report(frame, tmp_path / "r.html", ["hiv", "rare"], **options)
    text = " ".join(text_of(tmp_path / "r.html").split())
    seeds = frame["hiv"][is_seed]
    assert f"hiv {(seeds == 'yes').sum()}/{len(seeds)} {(seeds == 'yes').mean():.1%}" in text
    assert "/3 " not in text
    assert "Convergence of “hiv” in Town 0, Town 1, Town 2, Town 3 and Town 4" in text
