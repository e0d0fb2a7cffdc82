"""The methods text: what STROBE-RDS asks for, as far as the data and the results can supply it."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import method_label, own_methods
from treestrap.analyses.shared.numbers import level
from treestrap.core.text import (
    column_words,
    few,
    in_quotes,
    joined,
    numeral,
    quoted,
    tr,
    tr_count,
)
from treestrap.data.columns.column import Column
from treestrap.data.sites import sites_of
from treestrap.data.steps import Filter
from treestrap.data.survey import RECRUITER, Survey
from treestrap.methods.bootstrap.choices import METHODS
from treestrap.methods.catalogue.references import (
    BOOTSTRAP,
    ROCH_ROHE,
    SOURCES,
    cited_in,
)
from treestrap.methods.request import Method
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.notes import for_reader
from treestrap.output.report.preparation import steps_taken
from treestrap.output.report.sample import about_rounds, about_sample, about_trees
from treestrap.output.report.scope import main_round, site_words
from treestrap.output.writers.document import Section, Subheading
from treestrap.study.study import Study

_MISSING_DEGREE = {
    "median": tr("given the median"),
    "largest": tr("given the largest"),
    "drop": tr("set aside"),
}
# What reads better in a sentence than the name in the window.
_ESTIMATORS = {
    "ss": tr("the successive sampling estimator"),
    "rds1": tr("the RDS-I estimator"),
    "rds2": tr("the RDS-II estimator"),
    "hcg": tr("the homophily configuration graph estimator"),
}
_RESAMPLED = {
    "subtrees": tr("by resampling subtrees of the recruitment trees"),
    "trees": tr("by resampling whole recruitment trees"),
    "cluster": tr("by resampling whole clusters"),
    "iid": tr("by resampling single records"),
}
# These have no publication to point to, so they are described.
_OWN_METHODS = {
    "subtrees": tr(
        "In the “Subtrees” method, the further the likeness between respondents reaches along "
        "the trees, the larger the subtrees are cut. The variance is scaled up for the "
        "dependence between subtrees that a fitted model implies."
    ),
    "adjusted": tr(
        "Adjusted limits use the replicates’ variance with Student’s t on the effective "
        "number of resampled units (Wilson limits for proportions), and may be widened for skew."
    ),
}
_CAVEAT = tr(
    "The intervals reflect sampling variation only: they do not account for selection bias or "
    "non-response."
)


def methods_section(study: Study, export_filter: ExportFilter, results: list[Result]) -> Section:
    whole = export_filter.survey
    survey, in_round = main_round(whole, [each.analysis for each in results])
    said = (for_reader(each, export_filter.plan.show_ids) for each in survey.messages)
    irregular = [message.text for message in said if message]
    steps, corrections = steps_taken(study, export_filter)
    filters = [
        tr("Only records where {condition} were kept.", condition=step.kept)
        for step in steps
        if isinstance(step, Filter)
    ]
    is_drafted = study.report.drafted is not None
    trees = () if is_drafted else about_trees(survey)  # a draft has them among its results
    sample = [*about_rounds(whole, in_round), *about_sample(survey), *trees]
    topics = {tr("Sample"): [[*sample, *irregular, *filters, corrections]]}
    if resampled := [each for each in results if isinstance(each.analysis, Method)]:
        topics[tr("Estimation")] = [list(_estimation(survey, resampled))]
        topics[tr("Intervals and tests")] = [list(_intervals(resampled)), _own_words(resampled)]
    others = _own_words([each for each in results if each not in resampled])
    topics[tr("Other analyses")] = [others]
    topics[tr("Software")] = [[_to_repeat(resampled)] if resampled else []]
    texts: list[str] = []
    for topic, paragraphs in topics.items():
        own = [joined(" ", sentences) for sentences in paragraphs if any(sentences)]
        texts += [Subheading(export_filter.text(topic)), *own] if own and is_drafted else own
    return Section(tr("Methods"), list(map(export_filter.text, texts)), cited_in(texts))


def _own_words(results: list[Result]) -> list[str]:
    return list(
        dict.fromkeys(text for each in results for text in each.analysis.methods_text(each))
    )


def _estimation(survey: Survey, results: list[Result]) -> Iterator[str]:
    yield tr("Estimates were {weighted}.", weighted=_each(results, _weighting))
    design = survey.design
    by_degree = [each for each in results if _used(each, "weights") not in (["none"], ["column"])]
    if design.degree and by_degree:
        yield from _degrees(survey.column(design.degree), by_degree)
        if design.site:
            yield tr("Weights were computed within each site.")
    if isinstance(design.population, int):
        yield tr("The population size was taken to be {size}.", size=design.population)
    elif design.population:
        sizes = [
            tr("{size} in {site}", size=round(site.population), site=site_words(site, survey))
            for site in sites_of(survey)
            if site.population
        ]
        yield tr("The population size was taken to be {size}.", size=few(sizes, len(sizes)))
    if survey.forest:
        seeds = _each(
            results, lambda r: tr("left out") if r.analysis.get("without_seeds") else tr("included")
        )
        yield tr("Seeds were {included}.", included=seeds)
        names = (name for each in results for name in each.analysis.columns(survey))
        if any(name.startswith(RECRUITER) for name in names):
            yield tr("An analysis that uses the recruiter’s answer covers only recruits.")
    yield tr(
        "Missing values were not imputed: each estimate uses the records that have every value it "
        "needs, and its table gives their number."
    )


def _weighting(result: Result) -> str:
    names = _used(result, "weights")
    if names == ["column"]:
        column = column_words(str(result.basis.sampling.weight_column))
        return tr("weighted by “{column}”", column=column)
    if names == ["none"]:
        return tr("unweighted")
    if len(names) == 1 and names[0] in _ESTIMATORS:
        cited = _cited(_ESTIMATORS[names[0]], names[0])
        return tr("weighted with {methods}", methods=cited)
    return tr("weighted with {methods}", methods=_named(result, "weights"))


def _resampling(result: Result) -> str:
    first, *others = _used(result, "resample")
    if first in _RESAMPLED and not others:
        return _cited(_RESAMPLED[first], first)
    return tr("by {methods}", methods=_named(result, "resample"))


def _cited(words: str, name: str) -> str:
    if name in SOURCES:
        return tr("{method} ({source})", method=words, source=SOURCES[name].cited)
    return words


def _degrees(column: Column, results: list[Result]) -> Iterator[str]:
    usable = column.numbers[column.numbers > 0]
    yield tr(
        "Network size (degree) was taken from “{column}”, and had a median of {median} and a "
        "range of {least} to {most}.",
        column=column_words(column.name),
        median=numeral(np.median(usable), ",.6g"),
        least=numeral(usable.min(), ",.6g"),
        most=numeral(usable.max(), ",.6g"),
    )
    if unusable := len(column) - len(usable):
        rule = _each(results, lambda each: _MISSING_DEGREE[each.analysis.get("missing_degree")])
        yield tr_count(
            "Those with a missing or zero degree ({count} person) were {treated}.",
            "Those with a missing or zero degree ({count} people) were {treated}.",
            unusable,
            treated=rule,
        )
    else:
        yield tr("No degree was missing or zero.")


def _intervals(results: list[Result]) -> Iterator[str]:
    each = partial(_each, results)
    yield tr(
        "Confidence intervals were obtained by the bootstrap ({source}), at a level of {level}.",
        source=BOOTSTRAP.cited,
        level=each(lambda r: level(r.analysis.confidence)),
    )
    yield tr("Each replicate was drawn {how}.", how=each(_resampling))
    used = {name for r in results for field in ("resample", "interval") for name in _used(r, field)}
    if any(_used(r, "interval") != ["adjusted"] for r in results):  # those are described below
        yield tr("The limits were set by {methods}.", methods=each(partial(_limits, results)))
    yield from (text for name, text in _OWN_METHODS.items() if name in used)
    if {"subtrees", "adjusted"} <= used:
        yield tr(
            "For proportions and means, the limits also allow for the choice of seeds, by "
            "generalised least squares along the trees ({source}) with an offset that the seeds "
            "share and that fades by wave. Under weights that use the population size, the "
            "variance has a finite-population correction.",
            source=ROCH_ROHE.cited,
        )
    if own := own_methods(row for result in results for row in result.rows):
        listed = quoted(own)
        yield (
            tr("The {method} method is Treestrap’s own, and not peer reviewed.", method=listed)
            if len(own) == 1
            else tr(
                "The {methods} methods are Treestrap’s own, and not peer reviewed.", methods=listed
            )
        )
    yield _CAVEAT


def _limits(results: list[Result], result: Result) -> str:
    """A table of shares alone is no exception to what tables of shares and means have."""
    own = set(_used(result, "interval"))
    alike = (each for each in results if each.analysis.statistic == result.analysis.statistic)
    fuller = [each for each in alike if own <= set(_used(each, "interval"))]
    return _named(max(fuller, key=lambda each: len(_used(each, "interval"))), "interval")


def _to_repeat(results: list[Result]) -> str:
    each = partial(_each, results)
    said = [
        tr("The analysis used Treestrap {version}.", version=each(lambda r: r.version)),
        tr("The bootstrap drew {replicates}.", replicates=each(_replicates)),
        tr("Its random seed was {seed}.", seed=each(lambda r: str(r.analysis.get("seed")))),
    ]
    return joined(" ", said)


def _replicates(result: Result) -> str:
    return tr_count("{count} replicate", "{count} replicates", result.drawn.count)


def _each(results: list[Result], describe: Callable[[Result], str]) -> str:
    """The commonest description, and then each exception with the analyses that it is for."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(describe(result), []).append(result)
    usual, *others = sorted(groups, key=lambda text: -len(groups[text]))
    if not others:
        return usual
    exceptions = (
        tr("{what} for {analyses}", what=text, analyses=_which(groups[text], results))
        for text in others
    )
    return tr("{usual}, but {exceptions}", usual=usual, exceptions=joined("; ", exceptions))


def _which(some: list[Result], results: list[Result]) -> str:
    kinds = {each.analysis.label for each in some}
    if sum(each.analysis.label in kinds for each in results) == len(some):
        return quoted(sorted(kinds), len(kinds))
    return quoted((each.analysis.title() for each in some), len(some))


def _used(result: Result, field: str) -> list[str]:
    rows = [row for row in result.rows if row.estimate is not None] or result.rows
    return list(dict.fromkeys(getattr(row, field) for row in rows))


def _named(result: Result, field: str) -> str:
    def one(name: str) -> str:
        return _cited(in_quotes(method_label(METHODS[field], name)), name)

    names = _used(result, field)
    listed = few(map(one, names), len(names))
    if len(names) == 1:
        return tr("the method {method}", method=listed)
    return tr("the methods {methods}", methods=listed)
