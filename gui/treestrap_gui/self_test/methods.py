"""Run everything in the catalog, since a method's code and libraries load on first use."""

from collections.abc import Iterator, Mapping
from typing import Any

from treestrap.analyses.shared.result_figures import figures_of
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.readers.read import reading
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import facts
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.bootstrap.run import running
from treestrap.methods.catalogue import INTERVALS, QUESTIONS, SCHEMES, WEIGHTINGS, Entry, Input
from treestrap.methods.request import Analysis
from treestrap_gui.examples import SURVEY

_SHARE = {"statistic": "proportion", "of": "hiv", "level": "positive"}
_MEDIAN = {"statistic": "median", "of": "age"}
# What the example survey offers for each field that a method can ask for.
_ANSWERS: dict[str, Any] = {
    "of": "hiv",
    "level": "positive",
    "on": "sex",
    "by": "sex",
    "between": ("site", "North", "South"),
    "indicators": ("hiv", "status"),
    "q": 0.25,
    "service_count": 400,
}


def try_methods() -> Iterator[str]:
    study = SURVEY.study
    table = finish(reading(study.source))
    # With links, without, with clusters, and with the two sites taken for two rounds.
    designs = (
        study.design,
        Design(no_links=True),
        Design(no_links=True, cluster="date"),
        study.design.changed(site=None, population=(), round="site"),
    )
    surveys = [study.changed(design=design).prepare(table) for design in designs]
    families: dict[str, Mapping[str, Entry]] = {
        "statistic": QUESTIONS,
        "weights": WEIGHTINGS,
        "resample": SCHEMES,
        "interval": INTERVALS,
    }
    for option, entries in families.items():
        for entry in entries.values():
            base = {} if entries is QUESTIONS else _MEDIAN if "quantile" in entry.needs else _SHARE
            asked = {each.field: _answer(each) for each in entry.inputs if _is_required(each)}
            analysis = Analysis.parse(**base | asked | {option: entry.name, "replicates": 200})
            survey = _fitting(surveys, entry, analysis)
            result = finish(running(survey, analysis))
            for make in figures_of(result, survey).values():
                make()
            yield f"{option} {entry.name}: {summary(result)}"


def summary(result: Result) -> str:
    row = result.rows[result.headline]
    if row.estimate is None or row.low is None or row.high is None or not row.low <= row.high:
        raise RuntimeError(f"{result.analysis} gave no interval: {result.messages}")
    return f"{row.estimate:.7g} ({row.low:.7g} to {row.high:.7g})"


def _is_required(given: Input) -> bool:
    return not given.optional and not given.choices


def _answer(given: Input) -> Any:
    if given.fits == "number":
        return "age" if given.field == "of" else "degree"
    return _ANSWERS[given.field]


def _fitting(surveys: list[Survey], entry: Entry, analysis: Analysis) -> Survey:
    return next(survey for survey in surveys if facts(survey, analysis).issuperset(entry.needs))
