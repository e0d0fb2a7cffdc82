"""How far one estimate's interval depends on the bootstrap, and on the population size."""

from dataclasses import replace
from functools import partial

from treestrap.analyses.shared.composite import plain, those_that_work
from treestrap.core.messages import InputError, note
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.catalogue import SCHEMES
from treestrap.methods.request import Analysis
from treestrap.methods.weights.choose import default_weights

_COMPARED = ("subtrees", "trees", "baraff", "neighbourhood", "salganik", "gile", "hcg", "iid")
_TIMES_GIVEN = (0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4)
_TIMES_SAMPLE = (1.25, 1.5, 2, 3, 5, 10, 15, 20)


def _one_estimate(survey: Survey, analysis: Analysis) -> Analysis:
    own = plain(survey, analysis)
    if own.statistic == "proportion" and own.level is None:
        raise InputError(
            "incomplete", "Choose which answer of “{column}” to count (level).", column=own.of
        )
    return own


def compare_methods(survey: Survey, analysis: Analysis) -> Plan:
    own = _one_estimate(survey, analysis)
    if own.weights == "auto" and not survey.design.sampling_for(own).weight_column:
        own = own.changed(weights=default_weights(survey, own))  # the same under every method
    own = own.changed(own_sampling=survey.design.sampling_for(own).changed(cluster=None))
    entries = [SCHEMES[name] for name in _COMPARED]
    plan = those_that_work(
        (entry.label, partial(Estimator, survey, own.changed(resample=entry.name), entry.label))
        for entry in entries
    )
    lines = (
        note("assumes", "{method}: {line}", method=p.label, line=SCHEMES[p.resample].explanation)
        for p in plan.parts
    )
    return replace(plan, messages=(*lines, *plan.messages))


def population_sensitivity(survey: Survey, analysis: Analysis) -> Plan:
    own, given = _one_estimate(survey, analysis), survey.design.population
    sized = [site for site in sites_of(survey) if site.population]
    for site in sized:
        site.check_population()
    least = max((len(site.people) / (site.population or 1) for site in sized), default=1)
    factors = [factor for factor in (_TIMES_GIVEN if given else _TIMES_SAMPLE) if factor >= least]

    parts, totals = [], []
    for factor in factors:
        sizes: int | dict[str, int]
        if isinstance(given, tuple):
            sizes = {site: round(size * factor) for site, size in given}
            total = sum(sizes.values())
        else:
            sizes = total = round((given or len(survey)) * factor)
        assumed = replace(survey, design=survey.design.changed(population=sizes))
        parts.append(
            Estimator(assumed, own, f"Population {total:,}" + " (as given)" * (factor == 1))
        )
        totals.append(total)

    def conclude(result: Result) -> Result:
        rows = zip(result.rows, totals, strict=True)
        return replace(result, rows=tuple(replace(row, at=float(total)) for row, total in rows))

    return Plan(parts, conclude=conclude)
