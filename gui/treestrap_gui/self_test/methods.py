"""Run everything in the catalog, since a method's code and libraries load on first use."""

from collections.abc import Iterator
from typing import Any

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.catalogue import ANALYSES, analysis_of
from treestrap.analyses.results import charts_of
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.core.options import Option
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.readers.read import reading
from treestrap.data.steps import SetOrder
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import METHODS, facts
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
    "against": ("site", "North"),
    "indicators": ("hiv", "status"),
    "steps": ("hiv",),
    "q": 0.25,
    "service_count": 400,
    "trim": 0.1,
    "formula": "mean(age) / median(degree)",
}
# Where an analysis needs something else.
_PARTICULAR: dict[str, dict[str, Any]] = {
    "recapture": {"typed": (69, 55, 21, 63, 17, 18, 28)},
    "consensus": {"elsewhere": [{"estimate": 900, "low": 700, "high": 1200}]},
    "accuracy": {"on": "recruiter:hiv"},
    "kappa": {"on": "recruiter:hiv"},
    "alpha": {"on": ("age", "degree")},
    "auc-difference": {"on": ("age", "degree")},
    "total": {"of": "age"},
}


def try_methods() -> Iterator[str]:
    study = SURVEY.study.with_steps(SetOrder(columns=("site",), order=("North", "South")))
    table = finish(reading(study.source))
    # With links, without, with clusters, and with the two sites taken for two rounds.
    designs = (
        study.design,
        Design(no_links=True),
        Design(no_links=True, cluster="date"),
        study.design.changed(site=None, population=(), round="site"),
    )
    surveys = [study.changed(design=design).prepare(table) for design in designs]
    for kind in ANALYSES.values():
        asked = {f: _answer(each) for f, each in kind.inputs().items() if _is_required(each)}
        asked |= _PARTICULAR.get(kind.statistic, {})
        yield _tried(
            f"statistic {kind.statistic}", kind.needs, analysis_of(kind.statistic, **asked), surveys
        )
    for option, entries in METHODS.items():
        for entry in entries.values():
            base: dict[str, Any] = _MEDIAN if "quantile" in entry.needs else _SHARE
            analysis = analysis_of(**base | {option: entry.name})
            yield _tried(f"{option} {entry.name}", entry.needs, analysis, surveys)


def _tried(name: str, needs: tuple[str, ...], analysis: Analysis, surveys: list[Survey]) -> str:
    request = None
    if isinstance(analysis, Bootstrapped):
        analysis = analysis.changed(replicates=200)
        request = analysis.request()
    survey = next(survey for survey in surveys if facts(survey, request).issuperset(needs))
    result = finish(analysis.analysing(survey))
    for chart in charts_of(result, survey).values():
        chart.make()
    return f"{name}: {summary(result)}"


def summary(result: Result) -> str:
    row = result.rows[result.headline]
    if row.estimate is None or row.low is None or row.high is None or not row.low <= row.high:
        raise RuntimeError(f"{result.analysis} gave no interval: {result.messages}")
    return f"{row.estimate:.7g} ({row.low:.7g} to {row.high:.7g})"


def _is_required(given: Option) -> bool:
    return not given.optional and not given.choices


def _answer(given: Option) -> Any:
    if given.fits == "number":
        return "age" if given.field == "of" else "degree"
    return _ANSWERS[given.field]
