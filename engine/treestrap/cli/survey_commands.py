"""The commands that only respondent-driven surveys have."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from treestrap.cli.options import OUTPUT_OPTIONS, OnData, given, input_files
from treestrap.cli.speech import chosen_style, say
from treestrap.core.text import joined, tr

if TYPE_CHECKING:
    from treestrap.data.survey import Survey
    from treestrap.study.scripts import Script

_WEIGHTING = {"of", "weights", "missing_degree", "without_seeds"}


def _out(kinds: str) -> click.Option:
    return click.Option(["--out"], type=Path, metavar="FILE", required=True, help=kinds)


def _open(file: str, options: dict[str, Any], out: Path | None = None) -> "Script":
    """Leaves in `options` those that are not about the data."""
    from treestrap.output.writers.files import spare_inputs
    from treestrap.scripting.opening import open_script

    spare_inputs(out, input_files(file, options))
    return open_script(file, options)


@click.command(cls=OnData, asks=_WEIGHTING, params=[_out(tr("A .csv, .dta, .sav or .xlsx file."))])
def weights(file: str, out: Path, **options: Any) -> None:
    """Save the data with their weights, for Stata, SPSS or R."""
    from treestrap.cli.output import tell
    from treestrap.methods.request import Request
    from treestrap.output.writers.weighted_data import save_weighted_data

    script = _open(file, options := given(options), out)
    request = Request.parse(**options)
    tell(script.do(lambda _, survey: save_weighted_data(survey, request, out)))


@click.command(cls=OnData, params=[_out(tr("A .graphml file."))])
def graph(file: str, out: Path, **options: Any) -> None:
    """Save the recruitment trees as GraphML, for Gephi."""
    from treestrap.cli.output import tell
    from treestrap.output.writers.graph import save_graph

    tell(save_graph(_open(file, given(options), out).survey, out))


def _show(sheets: Iterable[object]) -> None:
    from treestrap.core.sheet import Sheet

    for sheet in sheets:
        if isinstance(sheet, Sheet):
            table = sheet.as_text(chosen_style())
            say(joined("\n", [sheet.title, table, *(each.text for each in sheet.notes)]))
            click.echo()


@click.command(
    cls=OnData,
    asks=_WEIGHTING | {"level", "indicators", "among"},
    params=[
        click.Option(
            ["--format", "output_format"], type=click.Choice(["table", "json"]), default="table"
        )
    ],
)
def diagnose(file: str, output_format: str, **options: Any) -> None:
    """Check every indicator for signs of trouble, or with --of one in detail."""
    from treestrap.core.work import finish
    from treestrap.methods.diagnostics.indicator import Indicator, question_names, request_for
    from treestrap.output.figures.checks import indicator_checks
    from treestrap.output.tables.overview import Overview, overview

    script = _open(file, chosen := given(options))
    of, named = chosen.pop("of", None), chosen.pop("indicators", ())
    details = []
    if of:
        one = script.do(lambda _, survey: Indicator(survey, request_for(survey, of, **chosen)))
        details = indicator_checks(one)

    def checked(_: object, survey: "Survey") -> Overview:
        names = [of] if of else named or question_names(survey)
        return finish(overview(survey, [request_for(survey, name, **chosen) for name in names]))

    found = script.do(checked)
    if output_format == "json":
        click.echo(json.dumps({"rows": [each.as_json() for each in found.verdicts]}, indent=2))
    else:
        _show([found.sheet, *(each.make(None) for each in details)])


@click.command(cls=OnData, in_field=True, params=[*OUTPUT_OPTIONS])
def monitor(file: str, **options: Any) -> None:
    """Follow a survey in the field: enrolment, forecast, coupons, and what to do."""
    from treestrap import api
    from treestrap.cli.output import Output, tell
    from treestrap.core.sheet import Sheet
    from treestrap.output.fieldwork.contents import fieldwork_checks
    from treestrap.output.fieldwork.weekly import heading_of, steps_of

    options = given(options)
    output = Output.take(options, inputs=input_files(file, options))
    found = api.monitor(file, **options)
    if output.form == "json":
        output.emit_json(found.as_json())
        return
    if output.form == "csv":
        table = found.table.astype(object)
        rows = table.where(table.notna(), None).to_numpy().tolist()
        output.emit_sheet(Sheet(heading_of(found.fieldwork), list(table.columns), rows))
    elif output.out:
        found.save(output.out, **output.plan)
    else:
        steps = steps_of(found.fieldwork)
        say(joined("\n\n", [heading_of(found.fieldwork), joined("\n", [tr("To do"), *steps])]))
        click.echo()
        _show(check.make(None) for check in fieldwork_checks(found.fieldwork))
    tell(found.messages)


SURVEY_COMMANDS = (diagnose, monitor, weights, graph)
