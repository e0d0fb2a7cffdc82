"""The commands and code in the manual run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path
from string import Template

import pytest
from click.testing import CliRunner

from treestrap.cli import main
from treestrap_gui.manual import PAGES
from treestrap_resources import EXAMPLES

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    """The page's `treestrap` commands, with the variables that it sets filled in."""
    variables = {}
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        if assignment := re.fullmatch(r'(\w+)="(.*)"', line):
            variables[assignment[1]] = assignment[2]
        elif line.startswith("treestrap "):
            yield shlex.split(Template(line).substitute(variables), comments=True)[1:]


@pytest.fixture
def _beside_a_survey(tmp_path, monkeypatch):
    shutil.copy(EXAMPLES / "simulated_recruitment.csv", tmp_path / "survey.csv")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("_beside_a_survey")
@pytest.mark.parametrize("page", [p for p in DOCS if list(commands(p))], ids=lambda p: p.name)
def test_commands_succeed(page):
    for words in commands(page):
        outcome = CliRunner().invoke(main, words)
        assert outcome.exit_code == 0, (words, outcome.output)


@pytest.mark.usefixtures("_beside_a_survey")
@pytest.mark.parametrize("page", [p for p in DOCS if blocks(p, "python")], ids=lambda p: p.name)
def test_code_runs_and_prints(page, capsys):
    exec("\n".join(blocks(page, "python")), {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", DOCS, ids=lambda p: p.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_and_the_window_list_every_page():
    pages = {page.stem for page in DOCS[1:]}
    assert set(PAGES) == pages
    assert set(re.findall(r"docs/([\w-]+)\.md", DOCS[0].read_text("utf-8"))) == pages
