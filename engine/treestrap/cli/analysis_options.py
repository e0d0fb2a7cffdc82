"""The options that describe an analysis."""

from collections.abc import Iterable

import click

from treestrap.cli.data_options import names
from treestrap.methods.catalogue import INTERVALS, QUESTIONS, SCHEMES, WEIGHTINGS


def _method(option: str, entries: Iterable[str], text: str) -> click.Option:
    return click.Option([option], type=click.Choice(["auto", *entries]), help=text)


def _column(option: str, text: str) -> click.Option:
    return click.Option([option], metavar="COL", help=text)


def _columns(option: str, text: str) -> click.Option:
    return click.Option([option], metavar="COL,COL,...", callback=names, help=text)


ANALYSIS_OPTIONS = [
    click.Argument(["statistic"], type=click.Choice(list(QUESTIONS))),
    _column("--of", "The outcome."),
    click.Option(["--level"], metavar="VALUE", help="The category that counts as yes."),
    _columns("--on", "Predictors (A*B adds their interaction), or a second variable."),
    click.Option(["--q"], type=float, help="Which quantile, from 0 to 1."),
    _column("--minus", "For paired data: subtracted from the outcome in each row."),
    _column("--over", "The denominator of a ratio."),
    click.Option(["--shape"], type=click.Choice(["line", "smooth"]), help="A curve's shape."),
    _column("--by", "A row for each subgroup."),
    click.Option(["--between"], nargs=3, metavar="COL A B", help="Compare A with B."),
    click.Option(["--compare"], type=click.Choice(["difference", "ratio", "odds-ratio"])),
    _columns("--indicators", "The columns of an indicator table."),
    _columns("--breakdowns", "The subgroups of an indicator table."),
    click.Option(["--service-count"], type=int, help="For the multiplier: people on the register."),
    click.Option(["--in-round"], metavar="ROUND", help="The round it is about, or all."),
    _method("--weights", WEIGHTINGS, "How much each person counts."),
    click.Option(["--missing-degree"], type=click.Choice(["median", "largest", "drop"])),
    click.Option(["--without-seeds"], is_flag=True, help="Leave the seeds out."),
    _method("--resample", SCHEMES, "What to resample."),
    click.Option(["--block-length"], type=int, help="For time series; suggested from the data."),
    _method("--interval", INTERVALS, "How the limits are found."),
    click.Option(["--replicates"], type=int, help="How many resamples.  [default: 10000]"),
    click.Option(["--seed"], type=int, help="The random seed.  [default: 1]"),
    click.Option(["--confidence"], type=float, help="From 0 to 1.  [default: 0.95]"),
    click.Option(
        ["--target"],
        type=float,
        help="A value to set the interval against: 0.1 for 10%, and in a regression a coefficient.",
    ),
]
