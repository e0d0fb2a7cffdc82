"""The commands that only respondent-driven surveys have."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from treestrap.cli.analysis_options import ANALYSIS_OPTIONS
from treestrap.cli.data_options import DATA_OPTIONS, given, input_files

if TYPE_CHECKING:
    from treestrap.survey import Survey

_WEIGHTING = {"of", "weights", "weight_column", "missing_degree", "without_seeds"}


def _options(names: set[str]) -> list[click.Parameter]:
    return [*DATA_OPTIONS, *(option for option in ANALYSIS_OPTIONS if option.name in names)]


def _out(kinds: str) -> click.Option:
    return click.Option(["--out"], type=Path, metavar="FILE", required=True, help=kinds)


def _open(file: str, options: dict[str, Any]) -> tuple["Survey", dict[str, Any]]:
    """The survey, and the options that are left."""
    from treestrap.api import open_study

    options = given(options)
    study, table = open_study(file, options)
    return study.prepare(table), options


@click.command(params=[*_options(_WEIGHTING), _out("A .csv, .dta, .sav or .xlsx file.")])
def weights(file: str, out: Path, **options: Any) -> None:
    """Save the data with their weights, for Stata, SPSS or R."""
    from treestrap.analysis import Analysis
    from treestrap.cli.output import spare_inputs, tell
    from treestrap.export.weighted_data import save_weighted_data

    spare_inputs(out, input_files(file, options))
    survey, chosen = _open(file, options)
    tell(save_weighted_data(survey, Analysis.parse(statistic="proportion", **chosen), out))


@click.command(params=[*DATA_OPTIONS, _out("A .graphml file.")])
def graph(file: str, out: Path, **options: Any) -> None:
    """Save the recruitment trees as GraphML, for Gephi."""
    from treestrap.cli.output import tell
    from treestrap.export.graph import save_graph

    tell(save_graph(_open(file, options)[0], out))


@click.command(params=_options(_WEIGHTING | {"level"}))
def diagnose(file: str, **options: Any) -> None:
    """Check every indicator for signs of trouble, or with --of one in detail."""
    from treestrap.diagnostics.indicator import Indicator, analysis_of, indicator_names
    from treestrap.figures.checks import indicator_checks
    from treestrap.presentation.diagnostics import overview
    from treestrap.presentation.sheet import Sheet
    from treestrap.work import finish

    survey, chosen = _open(file, options)
    of = chosen.pop("of", None)
    analyses = [
        analysis_of(survey, name, **chosen) for name in ([of] if of else indicator_names(survey))
    ]
    details = indicator_checks(Indicator(survey, analyses[0])) if of else []
    for sheet in (finish(overview(survey, analyses)).sheet, *(each.make(None) for each in details)):
        if isinstance(sheet, Sheet):
            click.echo(
                "\n".join([sheet.title, sheet.as_text(), *(m.text for m in sheet.notes), ""])
            )


SURVEY_COMMANDS = (diagnose, weights, graph)
