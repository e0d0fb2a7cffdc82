"""The commands that only respondent-driven surveys have."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from treestrap.cli.options import OnData, given, input_files
from treestrap.core.text import tr

if TYPE_CHECKING:
    from treestrap.study.scripts import Script

_WEIGHTING = {"of", "weights", "missing_degree", "without_seeds"}


def _out(kinds: str) -> click.Option:
    return click.Option(["--out"], type=Path, metavar="FILE", required=True, help=kinds)


def _open(file: str, options: dict[str, Any], out: Path | None = None) -> "Script":
    """Leaves in `options` those that are not about the data."""
    from treestrap.api import open_script
    from treestrap.output.writers.files import spare_inputs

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


@click.command(cls=OnData, asks=_WEIGHTING | {"level"})
def diagnose(file: str, **options: Any) -> None:
    """Check every indicator for signs of trouble, or with --of one in detail."""
    from treestrap.core.sheet import Sheet
    from treestrap.core.work import finish
    from treestrap.data.columns.doubts import require_settled
    from treestrap.methods.diagnostics.indicator import Indicator, indicator_names, request_for
    from treestrap.output.figures.checks import indicator_checks
    from treestrap.output.tables.diagnostics import overview

    script = _open(file, chosen := given(options))
    of = chosen.pop("of", None)
    if of:
        script.do(lambda _, survey: Indicator(survey, request_for(survey, of, **chosen)))
    else:
        script.do(lambda _, survey: require_settled(survey.doubts))
    survey = script.survey
    analyses = [
        request_for(survey, name, **chosen) for name in ([of] if of else indicator_names(survey))
    ]
    details = indicator_checks(Indicator(survey, analyses[0])) if of else []
    for sheet in (finish(overview(survey, analyses)).sheet, *(each.make(None) for each in details)):
        if isinstance(sheet, Sheet):
            click.echo(
                "\n".join([sheet.title, sheet.as_text(), *(m.text for m in sheet.notes), ""])
            )


SURVEY_COMMANDS = (diagnose, weights, graph)
