"""A script's words follow its language, and its numbers, fields and codes do not."""

import json
from html import unescape

import pandas as pd
import pytest
from click.testing import CliRunner

import treestrap
from treestrap.cli import main
from treestrap_resources import EXAMPLES

SURVEY = str(EXAMPLES / "simulated_recruitment.csv")
LINKS = ["--id", "id", "--recruiter", "recruiter", "--degree", "degree"]
SHARE = ["estimate", SURVEY, "proportion", "--of", "hiv", "--level", "positive", *LINKS]
SHARE += ["--replicates", "200"]
STUDY = EXAMPLES / "study"
ENGLISH_WORDS = {"the", "and", "with", "are", "is", "have", "for", "people"}


def run(*words, status=0):
    outcome = CliRunner().invoke(main, [str(word) for word in words])
    assert outcome.exit_code == status, outcome.output
    return outcome.output


@pytest.mark.parametrize(
    "command",
    [
        SHARE,
        ["check", SURVEY, *LINKS],
        ["diagnose", SURVEY, *LINKS, "--of", "hiv"],
        ["monitor", SURVEY, *LINKS, "--date", "date", "--coupons", "3"],
        ["plan", "--prevalence", "0.2", "--margin", "0.05", "--design-effect", "2"],
    ],
    ids=lambda command: command[0],
)
def test_every_command_speaks_it_and_the_next_is_english_again(command):
    assert not ENGLISH_WORDS & set(run(*command, "--language", "uk").split())
    assert ENGLISH_WORDS & set(run(*command).split())


def test_json_changes_only_in_the_text_of_its_messages():
    asked = [*SHARE, "--by", "site", "--format", "json"]
    english, french = json.loads(run(*asked)), json.loads(run(*asked, "--language", "fr"))
    assert french["rows"] == english["rows"]
    assert english["messages"]
    for before, after in zip(english["messages"], french["messages"], strict=True):
        assert before.pop("text") != after.pop("text")
        assert before == after


def test_errors_speak_it_too():
    assert run(*SHARE, "--by", "nothing", "--language", "fr", status=2).startswith("Erreur")
    with pytest.raises(treestrap.InputError, match="«nothing»") as raised:
        treestrap.estimate(pd.DataFrame({"x": [1, 2]}), "mean", of="nothing", language="es")
    assert raised.value.message.code == "missing-column"
    with pytest.raises(treestrap.InputError, match="en, es, fr or uk"):
        treestrap.check(SURVEY, language="../fr")


def test_a_report_takes_the_forms_labels_in_its_language_and_a_project_can_change_it(tmp_path):
    project, page = tmp_path / "p.treestrap", tmp_path / "r.html"
    english, french = "Had sex in the last 6 months", "Rapport sexuel depuis 6 mois"
    asked = ["proportion", "--of", "risk/sex_6m", "--form", STUDY / "form.xlsx", "--accept"]
    asked += ["--replicates", "200", "--language", "fr", "--save", project, "--out", page]
    run("estimate", STUDY / "round_2026.xlsx", *asked)
    for again, code, label in (
        (None, "fr", french),
        ([], "fr", french),
        (["--language", "en"], "en", english),
    ):
        if again is not None:
            run("run", project, "--out", page, *again)
        text = unescape(page.read_text("utf-8"))
        assert f'lang="{code}"' in text
        assert label in text
        assert (english in text) == (code == "en")
