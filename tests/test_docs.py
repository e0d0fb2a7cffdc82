"""The commands and code in the manual run, its links lead somewhere, and its controls exist."""

import re
import shlex
import shutil
from pathlib import Path
from string import Template

import pytest
from click.testing import CliRunner

from templates import SOURCES, forms, templates_in
from treestrap.cli import main
from treestrap_gui.manual import PAGES, anchor_of
from treestrap_resources import EXAMPLES

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TRANSLATED = sorted((ROOT / "docs").glob("*/*.md"))
NOT_UNDER_F1 = {"coverage", "performance", "architecture"}
UNDER_F1 = [page for page in DOCS if page.stem in PAGES]
JOBS = ["tutorial", "window", *PAGES[PAGES.index("planning") : PAGES.index("reading")]]


def short_name(page):
    return page.relative_to(ROOT).as_posix()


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


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links(page):
    """Each one's file, and its anchor if it has one."""
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {*map(anchor_of, headings), *re.findall(r'<a id="(.*?)">', prose(page))}


@pytest.mark.parametrize("page", [*DOCS, *TRANSLATED, ROOT / "CHANGELOG.md"], ids=short_name)
def test_links_lead_to_files_and_headings(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [anchor for file, anchor in links(page) if anchor and anchor not in anchors(file)] == []


def test_the_readme_lists_every_page_and_the_window_all_that_are_for_users():
    pages = {page.stem for page in DOCS[1:]}
    assert set(PAGES) == pages - NOT_UNDER_F1
    assert set(re.findall(r"docs/([\w-]+)\.md", DOCS[0].read_text("utf-8"))) == pages


def test_no_link_leads_out_of_what_f1_opens():
    linked = {file.stem for page in [*UNDER_F1, *TRANSLATED] for file, _ in links(page)}
    assert linked & NOT_UNDER_F1 == set()


def test_every_picture_is_shown():
    shown = {file for page in DOCS for file, _ in links(page) if file.suffix == ".png"}
    assert shown == set((ROOT / "docs" / "images").iterdir())


@pytest.mark.parametrize("name", JOBS)
def test_what_is_in_bold_is_written_in_the_window(name):
    """Apart from whole sentences, which are in bold for emphasis."""
    templates = (form for path in SOURCES for each in templates_in(path) for form in forms(each))
    written = {each.replace("&", "").partition(":")[0] for each in templates}
    written |= {"Word", "Draw 1", "Draw 100"}  # a name, and two uses of one template
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(prose(ROOT / "docs" / f"{name}.md").split()))
    controls = {part for each in bold if each[-1] not in ".," for part in each.split(" > ")}
    assert controls - written == set()
