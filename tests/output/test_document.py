"""The report as a document: its sections, its notes, and its draft."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import docx
import numpy as np
import pytest
from click.testing import CliRunner

import treestrap
from report_cases import BY_KIND, BY_PLACE, people, run_study, text_of, write_table
from treestrap.analyses.catalogue import analysis_of
from treestrap.cli import main
from treestrap.core.messages import note, warning
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.steps import SetSection
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.contents import list_items
from treestrap.output.report.items import moved, next_place
from treestrap.output.report.note_words import AS_THEY_ARE, NOT_FOR_READERS, REWORDED
from treestrap.output.report.notes import is_left_out
from treestrap.output.report.report import assembling
from treestrap.output.writers.document import Block, Picture
from treestrap.project.file import load_project
from treestrap.study.display import Display
from treestrap.study.drafting import drafted
from treestrap.study.report_plan import Pick, ReportPlan

ENGINE = Path(treestrap.__file__).parent
ADVICE = re.compile(
    r"(^|[.:;] |, so |, or )(add|ask|check|choose|compare|declare|do not|give|keep|look|lower|make"
    r"|mark|merge|prefer|put|recruit|remove|report|reverse|say|use)\b|\byour?\b",
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_table(tmp_path_factory.mktemp("data") / "survey.csv")


@pytest.fixture(scope="module")
def ran(data):
    return run_study(data, BY_KIND, BY_PLACE)


def assemble(ran, outcomes=None, **changes):
    project, survey = ran
    study, outcomes = project.study.changed(**changes), outcomes or project.outcomes
    return finish(assembling(study, survey, outcomes, draw=lambda *_: Picture(b"", 1, 1)))


def outline(report):
    return [part.label if isinstance(part, Block) else part.heading for part in report.parts]


def words(report):
    notes = [text for part in report.parts for _, text in getattr(part, "footnotes", ())]
    return "\n".join([*notes, *(text for part in report.parts for text in part.paragraphs)])


def items_of(ran, **changes):
    study = ran[0].study.changed(**changes)
    return list_items(study, ExportFilter(ran[1], study.report), ran[0].outcomes)


def test_results_stand_under_results_in_their_groups(ran):
    report = assemble(ran, displays=[Display(group="Money", title="Pay"), Display(group="Health")])
    assert outline(report) == [
        "Methods", "Results", "Recruitment", "Figure 1", "Money", "Table 1", "Figure 2", "Health",
        "Table 2", "Figure 3", "References",
    ]  # fmt: skip
    assert report.parts[5].caption == "Pay"


def test_a_single_estimate_gets_no_histogram(data):
    alone = run_study(data, BY_KIND.changed(by=None), design=Design(no_links=True))
    assert outline(assemble(alone)) == ["Methods", "Results", "Table 1", "References"]


def test_a_section_moves_whole_and_what_is_new_finds_its_place(ran):
    items = items_of(ran, analyses=[BY_KIND])
    at = [item.key for item in items].index("results")
    picks = [item.pick for item in moved(items, at, next_place(items, at, upwards=True))]
    after_figure = 1 + max(at for at, pick in enumerate(picks) if pick.key.startswith("{"))
    picks.insert(after_figure, Pick(key="own/1", included=True, text="First.\n\nSecond."))
    picks.append(Pick(key="own/2", included=True, caption="Thanks", level=1))
    report = assemble(ran, report=ReportPlan(picks=picks))
    assert outline(report) == [
        "Results", "Recruitment", "Figure 1", "Estimates", "Table 1", "Figure 2", "", "Table 2",
        "Figure 3", "Methods", "References", "Thanks",
    ]  # fmt: skip
    assert report.parts[6].paragraphs == ["First.", "Second."]


def test_a_message_that_nobody_worded_for_readers_stays_out(ran):
    advice = warning("brand-new", "Declare such answers missing.")
    reworded = warning("sparse-table", "Merge answers.")
    outcomes = {
        analysis: replace(result, messages=(advice, reworded, note("also-new", "Ask again.")))
        for analysis, result in ran[0].outcomes.items()
    }
    text = words(assemble(ran, outcomes))
    assert not re.search("Declare|Merge|Ask again", text)
    assert text.count("the test is rough") == 1
    assert "See note a to Table 1." in text
    assert (is_left_out(advice), is_left_out(reworded)) == (True, False)


def messages_in(*folders):
    for path in (path for folder in folders for path in (ENGINE / folder).rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            kind = getattr(getattr(call, "func", None), "id", "")
            texts = (
                [getattr(each, "value", None) for each in getattr(call, "args", None) or ()]
                if kind
                else []
            )
            if (
                kind in ("note", "warning")
                and len(texts) > 1
                and all(isinstance(each, str) for each in texts[:2])
            ):
                yield path.parent.name, kind, *texts[:2]


def test_every_warning_of_an_analysis_has_words_for_a_reader_and_none_is_advice():
    found = list(messages_in("analyses", "methods", "data", "output"))
    assert ADVICE.search("So few say little. Merge groups or add data.")
    told = [*REWORDED.values(), *(text for _, _, code, text in found if code in AS_THEY_ARE)]
    assert list(filter(ADVICE.search, told)) == []
    warned = {
        code
        for folder, kind, code, _ in messages_in("analyses", "methods")
        if kind == "warning" and folder not in ("fieldwork", "simulation")
    }
    assert warned - {*REWORDED, *AS_THEY_ARE, *NOT_FOR_READERS} == set()


def test_the_reader_is_told_of_a_site_that_is_left_out(tmp_path):
    rows = [
        [*row[:2], "" if n % 6 == 0 else row[2], "Far" if n % 6 == 0 else "Near", *row[4:]]
        for n, row in enumerate(people())
    ]
    design = Design(id="id", recruiter="recruiter", degree="degree", site="place")
    ran = run_study(write_table(tmp_path / "t.csv", rows), BY_KIND.changed(by=None), design=design)
    assert "Far is left out of every estimate" in words(assemble(ran))


def test_the_methods_say_just_what_was_withheld(ran):
    assert "Results were withheld in Table 1 and Figure 2." in words(assemble(ran))
    assert "No table has a result that had to be withheld." in words(
        assemble(ran, analyses=[BY_PLACE])
    )
    assert "withheld" not in words(assemble(ran, report=ReportPlan(show_small_groups=True)))


def test_a_draft_has_a_table_for_each_theme_with_the_user_s_denominators(data):
    mine = analysis_of(
        "indicators", indicators=["hiv"], denominators={"hiv": "degree > 2"}, replicates=60
    )
    steps = [
        SetSection(columns=["income"], section="Money"),
        SetSection(columns=["hiv"], section="Health"),
    ]
    project, survey = run_study(data, mine, steps=steps, key_indicators=["income", "hiv"])
    study = drafted(project.study, survey, by="kind")
    assert [(e.display.group, e.analysis.indicators) for e in study.entries[:2]] == [
        ("Health", ("hiv",)),
        ("Money", ("income",)),
    ]
    assert (study.analyses[0].denominators, study.analyses[0].replicates) == (mine.denominators, 60)
    assert drafted(study, survey, by="kind") == study
    renamed = study.renamed("income", "pay")
    assert renamed.key_indicators == ("pay", "hiv")
    again = drafted(renamed.changed(key_indicators=["pay"]), renamed.prepare(project.table))
    assert [each.indicators for each in again.analyses] == [("pay",), ("hiv",)]


def test_a_script_drafts_the_whole_report(data, tmp_path):
    out, saved = tmp_path / "report.docx", tmp_path / "study.treestrap"
    links = ["--id", "id", "--recruiter", "recruiter", "--degree", "degree", "--replicates", "60"]
    asked = ["--key-indicators", "hiv,income", "--label", "hiv=Has HIV", "--title", "Our survey"]
    done = CliRunner().invoke(
        main, ["report", str(data), *links, *asked, "--out", out, "--save", saved]
    )
    assert done.exit_code == 0, done.output
    paragraphs = docx.Document(out).paragraphs
    assert [each.text for each in paragraphs if each.style.name in ("Title", "Heading 1")] == [
        "Our survey", "Summary", "Methods", "Results", "Discussion", "References",
        "Appendix: checks of the sample",
    ]  # fmt: skip
    rows = list(people())
    share = np.average([row[5] == "yes" for row in rows], weights=[1 / row[2] for row in rows])
    assert f"Has HIV: {share:.1%} (95% interval" in text_of(out)
    assert "hiv" not in text_of(out)
    assert load_project(saved).study.key_indicators == ("hiv", "income")


def test_python_drafts_it_too_and_refuses_what_does_not_fit(data, tmp_path):
    options = {"no_links": True, "replicates": 60, "by": "kind"}
    treestrap.report(data, tmp_path / "r.html", ["income"], **options)
    assert "Key indicators, overall and by kind" in text_of(tmp_path / "r.html")
    for names, more, said in (
        (["height"], {}, "height"),
        ([], {}, "at least one key indicator"),
        (["income"], {"denominators": {"hiv": "income > 0"}}, "hiv"),
        (["income"], {"colour": "red"}, "no option called colour"),
    ):
        with pytest.raises(treestrap.InputError, match=said):
            treestrap.report(data, tmp_path / "no.html", names, **options, **more)
    assert not (tmp_path / "no.html").exists()
