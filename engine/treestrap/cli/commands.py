"""The commands."""

import atexit
import gc
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from treestrap.cli.options import EXPORT_OPTIONS, OUTPUT_OPTIONS, OnData, given, input_files
from treestrap.cli.plan import plan
from treestrap.cli.report_options import REPORT_OPTIONS
from treestrap.cli.saving import SAVING_OPTIONS, ask_password, project_saver
from treestrap.cli.speech import chosen_language, remember_language, say
from treestrap.cli.survey_commands import SURVEY_COMMANDS
from treestrap.core.language import language_codes
from treestrap.core.messages import SEVERITIES, InputError, Message
from treestrap.core.text import joined, tr
from treestrap.core.version import __version__
from treestrap.scripting.drafting_options import DRAFTING

if TYPE_CHECKING:
    from treestrap.data.readers.source import Source


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as problem:
            say(problem.message.at(SEVERITIES["error"]).text, err=True)
            sys.exit(2)


@click.group(cls=_Commands)
@click.version_option(__version__, prog_name="Treestrap")
def main() -> None:
    """Bootstrap confidence intervals for respondent-driven surveys and everyday data."""
    gc.set_threshold(100_000)  # a command is soon over, and the usual sweeps take a tenth of it
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows gives a pipe its local code page
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


@main.command(cls=OnData, params=[*OUTPUT_OPTIONS])
def check(file: str, **options: Any) -> None:
    """Audit the data and its recruitment links."""
    from treestrap.cli.output import Output
    from treestrap.data.columns.doubts import Unsettled
    from treestrap.scripting.audit import Audit
    from treestrap.scripting.opening import open_script

    options = given(options)
    output = Output.take(options, inputs=input_files(file, options))
    script = open_script(file, options)
    output.audit(script.study, script.survey, Audit.of(script.survey, chosen_language()))
    if errors := [each for each in script.survey.open_doubts if each.message.severity == "error"]:
        raise InputError(script.explained(Unsettled(errors)))
    for message in script.survey.audit:
        if message.severity == "error":
            raise InputError(message)


@main.command(cls=OnData, asks=None, params=[*OUTPUT_OPTIONS, *SAVING_OPTIONS])
def estimate(file: str, save: Path | None, protect: bool, **options: Any) -> None:
    """Run one analysis."""
    from treestrap.cli.output import Output, with_progress
    from treestrap.scripting.opening import open_script

    options = given(options)
    output = Output.take(options, inputs=input_files(file, options))
    keep = project_saver(save, protect, input_files(file, options))
    script = open_script(file, options, options.pop("statistic"))
    result = script.do(lambda study, survey: with_progress(study.analyses[0].analysing(survey)))
    study, table, survey = output.planned(script.study), script.table, script.survey
    outcomes = {result.analysis: result}
    if save:
        from treestrap.project.model import Project

        keep(Project.of(study, table, survey, outcomes))
    output.results(study, survey, outcomes, alone=True)


@main.command(cls=OnData, asks=DRAFTING, params=[*REPORT_OPTIONS, *EXPORT_OPTIONS, *SAVING_OPTIONS])
def report(file: str, out: Path, save: Path | None, protect: bool, **options: Any) -> None:
    """Draft a whole survey report."""
    from treestrap.cli.output import tell, with_progress
    from treestrap.scripting.opening import open_script
    from treestrap.scripting.reporting import messages_of, write_draft

    options = given(options)
    keep = project_saver(save, protect, input_files(file, options))
    project = write_draft(open_script(file, options), out, options, with_progress)
    if save:
        keep(project)
    tell(messages_of(project))


@main.command(params=[*OUTPUT_OPTIONS])
@click.option(
    "--accept", is_flag=True, help=tr("Take the recommended answer to all that needs settling.")
)
@click.argument("project", type=Path)
@click.option("--data", type=Path, metavar="NEWER_FILE", help=tr("Use this file's data instead."))
@click.option(
    "--join", type=Path, multiple=True, metavar="FILE", help=tr("Each joined file's newer version.")
)
@click.option("--form", type=Path, metavar="FILE", help=tr("The form's newer version."))
@click.option(
    "--language",
    type=click.Choice(language_codes()),
    callback=remember_language,
    help=tr("Of sentences, messages and reports."),
)
def run(
    project: Path,
    data: Path | None,
    accept: bool,
    join: tuple[Path, ...],
    form: Path | None,
    language: str | None,
    **options: Any,
) -> None:
    """Run every analysis of a saved project again."""
    from treestrap.cli.output import Output, with_progress
    from treestrap.output.writers.files import spare_inputs
    from treestrap.project.file import is_locked, key_for, load_project
    from treestrap.project.rerun import analysing_all, replacing
    from treestrap.study.scripts import Script

    output = Output.take(options, inputs=[project, data])
    key = key_for(project, ask_password(new=False)) if is_locked(project) else None
    saved = load_project(project, key)
    if not saved.study.analyses:
        raise InputError("no-analyses", "{file} has no analyses to run.", file=project.name)
    spare_inputs(output.out, saved.study.files_near(project))
    if (join or form) and not data:
        raise click.UsageError(tr("--join and --form need --data."))
    if data:
        new = with_progress(replacing(saved, data, _located(saved.study.source, join, form)))
        spare_inputs(output.out, new.study.files)
        script = Script(new.study, new.table, accept, tuple(new.changes))
    elif saved.table is not None:
        script = Script(saved.study, saved.table, accept)
    else:
        raise InputError(
            "template",
            "{file} is a template, which holds no data. Name a file with --data.",
            file=project.name,
        )
    outcomes = script.do(lambda study, survey: with_progress(analysing_all(survey, study)))
    study, survey = script.study, script.survey
    reasons = [each for each in outcomes.values() if isinstance(each, Message)]
    if len(reasons) == len(outcomes):
        renamed = [each for each in survey.messages if each.code == "columns-changed"]
        text = joined(" ", dict.fromkeys(each.text for each in (*reasons, *renamed)))
        raise InputError("no-results", "{reasons}", reasons=text)
    if language:
        study = study.changed(report=study.report.in_language(language))
    output.results(output.planned(study), survey, outcomes)


def _located(source: "Source", joined: tuple[Path, ...], form: Path | None) -> dict[str, Path]:
    """The newer files, by the paths of the project's own."""
    if (joined and len(joined) != len(source.joins)) or (form and not source.form):
        raise click.UsageError(
            tr("Give --join for each file that the project joins, and --form only if it has one.")
        )
    located = {old.source.path: new for old, new in zip(source.joins, joined, strict=False)}
    if form and source.form:
        located[source.form.path] = form
    return located


for command in (*SURVEY_COMMANDS, plan):
    main.add_command(command)
