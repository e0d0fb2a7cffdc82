"""Draft and write a whole report for a script."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from treestrap.analyses.base import Result
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.messages import InputError, Message
from treestrap.core.text import tr
from treestrap.core.work import Work
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey
from treestrap.data.table import find_name, missing_column
from treestrap.output.report.house_style import with_house_style
from treestrap.output.report.report import writer_for, writing_report
from treestrap.output.writers.files import spare_inputs
from treestrap.project.model import Project
from treestrap.project.rerun import analysing_all
from treestrap.scripting.drafting_options import CASCADE, CHOICES, METHODS
from treestrap.scripting.options import refuse_unknown
from treestrap.study.drafting import drafted
from treestrap.study.report_plan import ReportPlan
from treestrap.study.scripts import Script
from treestrap.study.study import Study


def write_draft(
    script: Script, out: Path, options: dict[str, Any], run: Callable[[Work[Any]], Any]
) -> Project:
    """`options` are those of `treestrap.report` that are not about the data."""
    writer_for(out)
    style = options.pop("word_template", None)
    spare_inputs(out, [*script.study.files, style])
    options["decimal"] = options.pop("out_decimal", None)
    plan = script.study.report.changed(**_taken(options, *ReportPlan.model_fields))
    if style:
        plan = with_house_style(plan, Path(style))
    script.study = script.study.changed(report=plan, **_taken(options, "key_indicators"))

    def job(study: Study, survey: Survey) -> Project:
        study = _drafted(study, survey, dict(options))
        return Project.of(study, script.table, survey, run(analysing_all(survey, study)))

    project = script.do(job)
    reasons = [each for each in project.outcomes.values() if isinstance(each, Message)]
    if reasons:  # nobody is there to see that a table is missing
        raise InputError(reasons[0])
    run(writing_report(project.study, script.survey, project.outcomes, out))
    return project


def messages_of(project: Project) -> list[Message]:
    """For the analyst: the warnings, and what was settled without them."""
    results = (each for each in project.outcomes.values() if isinstance(each, Result))
    said = dict.fromkeys(message for each in results for message in each.messages)
    return [each for each in said if each.severity != "note" or each.code == "accepted"]


def _drafted(study: Study, survey: Survey, options: dict[str, Any]) -> Study:
    methods, choices, cascade = (_taken(options, *names) for names in (METHODS, CHOICES, CASCADE))
    by, all_questions = options.pop("by", None), options.pop("all_questions", False)
    refuse_unknown(options)
    listed = (*study.key_indicators, *cascade.get("steps", ()))
    chosen = analysis_of("indicators", indicators=listed, **choices, **methods)
    for option in CHOICES:
        for name, _ in chosen.get(option):
            if not find_name(name, listed):
                raise missing_column(name, tr("The list of key indicators"), listed)
    if "steps" in cascade:
        rounds = rounds_in(survey)
        latest = {"in_round": rounds[-1]} if len(rounds) > 1 else {}
        passing = [pair for pair in chosen.get("answers") if pair[0] in cascade["steps"]]
        steps = analysis_of(
            "cascade", by=by or survey.design.site, answers=passing, **cascade, **latest | methods
        )
        study = study.changed(analyses=[steps])
    elif cascade:
        raise InputError(
            "options-conflict",
            "In a report, the option among is for the cascade. Indicators take denominators.",
        )
    return drafted(study, survey, by, all_questions, chosen, **methods)


def _taken(options: dict[str, Any], *names: str) -> dict[str, Any]:
    given = {name: options.pop(name) for name in names if name in options}
    return {name: value for name, value in given.items() if value not in (None, ())}
