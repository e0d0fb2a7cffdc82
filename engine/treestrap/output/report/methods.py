"""The methods text: what STROBE-RDS asks for, as far as the data and the results can supply it."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from treestrap.analyses.shared.interval_methods import described
from treestrap.analyses.shared.results import level, title
from treestrap.core.messages import few
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.catalogue import INTERVALS, QUESTIONS, SCHEMES, WEIGHTINGS, Entry
from treestrap.methods.catalogue.own import OWN_INTERVALS, OWN_SCHEMES
from treestrap.methods.catalogue.references import BOOTSTRAP, RDS, SOURCES, STROBE_RDS
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.privacy.irregularities import for_readers
from treestrap.output.report.settings import steps_taken
from treestrap.output.writers.document import Section
from treestrap.study.study import Study

_MISSING_DEGREE = {
    "median": "given the median",
    "largest": "given the largest",
    "drop": "left out",
}
# These have no publication to point to, so they are described.
_OWN_METHODS = {
    "subtrees": "Recruitment trees were cut into subtrees, larger the further the dependence "
    "between respondents reached along the trees, and whole subtrees were resampled; adjusted "
    "limits scale up the variance for the dependence between subtrees that a fitted model implies.",
    "adjusted": "Adjusted limits use the replicates’ variance with Student’s t on the effective "
    "number of resampled units (Wilson limits for proportions), and may be widened for skew.",
}
_CAVEAT = (
    "The intervals reflect sampling variation only: they do not account for selection bias or "
    "non-response."
)
_ONLY_AUTHORS_KNOW = (
    f"STROBE-RDS ({STROBE_RDS.short}) also asks for what the data cannot tell, which the authors "
    "should add: formative research, eligibility, how the seeds were chosen, coupons and "
    "incentives, and the wording of the network size question."
)


def methods_section(study: Study, export_filter: ExportFilter, results: list[Result]) -> Section:
    survey = export_filter.survey
    paragraphs = [_sample(survey), _preparation(study, export_filter)]
    if results:
        paragraphs += [_estimation(survey, results), _intervals(results)]
    texts = [export_filter.text(" ".join(sentences)) for sentences in paragraphs]
    if export_filter.fewest:
        texts[-1] += " Results that would describe fewer than five people are withheld."
    if survey.forest:
        texts.append(_ONLY_AUTHORS_KNOW)
    return Section("Methods", [text for text in texts if text])


def _sample(survey: Survey) -> Iterator[str]:
    forest, design = survey.forest, survey.design
    if not forest:
        yield f"The data ({survey.table.name}) hold {_counted(len(survey), 'record')}."
    else:
        recruits, sizes = int((forest.recruiter >= 0).sum()), forest.tree_sizes
        seeds = survey.seed_count
        people = [_counted(seeds, "seed"), _counted(recruits, "recruit")]
        if lost := survey.unlinked_count:
            people.append(f"{lost:,} whose recruiter could not be found")
        yield (
            f"The respondent-driven sample ({RDS.short}) has {len(survey):,} people: "
            f"{few(people)}. Recruitment was tracked by "
            f"{'coupon codes' if design.coupon else 'the recruiter’s ID'}, and reached wave "
            f"{forest.wave.max()}, with seeds at wave 0. There "
            + (
                f"are {len(sizes):,} recruitment trees, of {sizes.min():,} to {sizes.max():,} "
                f"people (median {np.median(sizes):,.10g})."
                if len(sizes) > 1
                else "is one recruitment tree."
            )
        )
        waves = [f"{len(wave):,}" for wave in forest.waves]
        if 1 < len(waves) <= 25:
            yield f"From wave 0 on, the waves hold {few(waves, 25)} people."
        yield (
            f"{_counted(int((forest.recruit_counts > 0).sum()), 'participant')} recruited "
            f"someone, and none recruited more than {forest.recruit_counts.max()}."
        )
    if design.counts:
        total = np.nansum(survey.column(design.counts).numbers)
        yield f"Each stands for the number of people in “{design.counts}”, {total:,.0f} in all."
    if design.strata:
        strata = _counted(len(survey.column(design.strata).levels), "group")
        yield f"The sample was stratified by “{design.strata}” ({strata})."
    if design.cluster:
        yield f"Records that share a value of “{design.cluster}” form a cluster."
    if design.site:
        yield f"The survey has {_counted(len(survey.column(design.site).levels), 'site')}."
    if not survey.included.all():
        yield f"After filtering, the analyses use {int(survey.included.sum()):,} of them."


def _preparation(study: Study, export_filter: ExportFilter) -> Iterator[str]:
    if steps := steps_taken(study, export_filter):
        yield f"The data were prepared in these steps. {'. '.join(steps)}."
    for message in export_filter.survey.messages:
        if message.code != "accepted":  # the steps say the same
            yield export_filter.message(for_readers(message)).text


def _estimation(survey: Survey, results: list[Result]) -> Iterator[str]:
    def weighting(result: Result) -> str:
        names = _used(result, "weights")
        if names == ["column"]:
            return f"weighted by the column “{result.basis.sampling.weight_column}”"
        return "unweighted" if names == ["none"] else f"weighted with {_named(WEIGHTINGS, names)}"

    yield f"Estimates are {_each(results, weighting)}."
    design = survey.design
    by_degree = [each for each in results if _used(each, "weights") not in (["none"], ["column"])]
    if design.degree and by_degree:
        degrees = survey.column(design.degree).numbers
        usable = degrees[degrees > 0]
        yield (
            f"Network size (degree) is the column “{design.degree}”, with a median of "
            f"{np.median(usable):,.6g} and a range of {usable.min():,.6g} to {usable.max():,.6g}."
        )
        if unusable := len(degrees) - len(usable):
            rule = _each(by_degree, lambda each: _MISSING_DEGREE[each.analysis.missing_degree])
            yield f"Those with a missing or zero degree ({unusable:,}) were {rule}."
        else:
            yield "No degree is missing or zero."
        if design.site:
            yield "Weights were computed within each site."
    if isinstance(design.population, int):
        yield f"The population size was taken to be {design.population:,}."
    elif design.population:
        sizes = [f"{size:,} in {site}" for site, size in design.population]
        yield f"The population size was taken to be {few(sizes, len(sizes))}."
    if survey.forest:
        seeds = _each(results, lambda r: "left out" if r.analysis.without_seeds else "included")
        yield f"Seeds were {seeds}."
        if any("recruiter:" in each.analysis.model_dump_json() for each in results):
            yield "An analysis that uses the recruiter’s answer covers only recruits."
    yield (
        "Missing values were not imputed: each estimate uses the records that have every value it "
        "needs, and its table gives their number."
    )


def _intervals(results: list[Result]) -> Iterator[str]:
    confidence = _each(results, lambda each: level(each.analysis.confidence))
    replicates = _each(results, lambda each: f"{len(each.replicates):,}")
    seed = _each(results, lambda each: str(each.analysis.seed))
    yield f"Confidence intervals were found by the bootstrap ({BOOTSTRAP.short})."
    yield f"The confidence level is {confidence}."
    yield f"Resampling was by {_each(results, lambda r: _named(SCHEMES, _used(r, 'resample')))}."
    yield f"Limits follow {_each(results, lambda r: _named(INTERVALS, _used(r, 'interval')))}."
    used = {name for r in results for field in ("resample", "interval") for name in _used(r, field)}
    yield from (text for name, text in _OWN_METHODS.items() if name in used)
    yield from dict.fromkeys(text for result in results for text in described(result))
    if own := [f"“{e.label}”" for e in (*OWN_SCHEMES, *OWN_INTERVALS) if e.name in used]:
        subject = "methods are" if len(own) > 1 else "method is"
        yield f"The {few(own)} {subject} Treestrap’s own, and not peer reviewed."
    yield f"The number of replicates is {replicates}."
    yield f"The random seed is {seed}."
    yield f"The calculations used {_each(results, lambda each: f'Treestrap {each.version}')}."
    yield _CAVEAT


def _each(results: list[Result], describe: Callable[[Result], str]) -> str:
    """The commonest description, and then each exception with the analyses that it is for."""
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(describe(result), []).append(result)
    usual, *others = sorted(groups, key=lambda text: -len(groups[text]))
    exceptions = [f"{text} for {_which(groups[text], results)}" for text in others]
    return f"{usual}, but {'; '.join(exceptions)}" if others else usual


def _which(some: list[Result], results: list[Result]) -> str:
    kinds = {each.analysis.statistic for each in some}
    if sum(each.analysis.statistic in kinds for each in results) == len(some):
        return few(sorted(f"“{QUESTIONS[kind].label}”" for kind in kinds), len(kinds))
    return few((f"“{title(each.analysis)}”" for each in some), len(some))


def _used(result: Result, field: str) -> list[str]:
    rows = [row for row in result.rows if row.estimate is not None] or result.rows
    return list(dict.fromkeys(getattr(row, field) for row in rows))


def _named(entries: Mapping[str, Entry], names: list[str]) -> str:
    def one(name: str) -> str:
        label = entries[name].label.partition(" (")[0] if name in entries else name
        return f"“{label}” ({SOURCES[name].short})" if name in SOURCES else f"“{label}”"

    return f"the method{'s' * (len(names) > 1)} {few(map(one, names), len(names))}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
