"""An analysis without replicates is one class and one line, and then works everywhere."""

from typing import Annotated

import pytest
from click.testing import CliRunner

from report_cases import text_of
from treestrap.analyses.catalogue import ANALYSES
from treestrap.analyses.shared.options import Measurement
from treestrap.analyses.shared.question import Question
from treestrap.cli.commands import main
from treestrap.core.options import Option
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.catalogue.references import Reference
from treestrap.methods.subject import summing
from treestrap.project.file import load_project
from treestrap_gui.examples import WAITING


class Headcount(Question):
    statistic, label, question = "headcount", "Headcount", "How many stand for how many?"
    explanation = "The people who answered, times a factor."

    of: Measurement = None
    factor: Annotated[float | None, Option("Factor", "number", help="Any.", first=2)] = None

    def estimates(self, survey):
        count = int(survey.column(self.of).known.sum())
        about = summing(self.of)
        return Estimates(rows=(Row(about=about, estimate=count * self.factor, n=count),))

    def noun(self, row):
        return tr("the headcount of {column}", column=row.term)

    def methods_text(self, result):
        yield tr("Heads were counted ({source}).", source=Reference("Census", "A census.").cited)


@pytest.fixture(autouse=True)
def _listed(monkeypatch):
    monkeypatch.setitem(ANALYSES, "headcount", Headcount)
    monkeypatch.delitem(vars(main.commands["estimate"]), "_made", raising=False)
    yield
    vars(main.commands["estimate"]).pop("_made", None)


def test_from_the_command_line_to_a_report_and_a_project(tmp_path):
    report, project = tmp_path / "report.html", tmp_path / "study.treestrap"
    words = ["estimate", WAITING.study.source.path, "headcount", "--of", "wait_minutes"]
    done = CliRunner().invoke(main, [*words, "--factor", "3", "--out", report, "--save", project])
    assert done.exit_code == 0, done.output
    for said in (
        "The headcount of wait_minutes is 720",
        "Heads were counted (Census).",
        "A census.",
    ):
        assert said in text_of(report)
    assert "bootstrap" not in text_of(report)
    (result,) = load_project(project).outcomes.values()
    assert (result.analysis.factor, result.rows[0].estimate) == (3, 720)


def test_its_form_follows_from_its_options(window, user):
    window.open_example(WAITING)
    user.wait()
    user.choose("Statistic", "Headcount")
    user.wait()
    assert "The headcount of wait_minutes is 480" in window.estimates.view.sentence.text()
    user.type("Factor", "10")
    user.wait()
    assert window.estimates.view.result.rows[0].estimate == 2400
    assert window.estimates.view.plot.figure.layers
