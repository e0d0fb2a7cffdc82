"""The population sizes that a survey's weights assume, and changing them."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from treestrap.core.text import Text
from treestrap.data.design import Design
from treestrap.data.sites import Site, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.catalogue import WEIGHTINGS
from treestrap.methods.catalogue.surveys import SEED_ADJUSTED
from treestrap.methods.request import Request
from treestrap.methods.weights.choose import default_weights

_MOST_TURNS = 25
_CLOSE_ENOUGH = 0.001
_FIRST_TIMES_SAMPLE = 10


def site_called(survey: Survey, site: str | None, in_round: str | None) -> Site | None:
    """The one site, in one round, that these two name. None too while the survey is unsound."""
    if not len(survey) or any(message.severity == "error" for message in survey.messages):
        return None
    wanted = {survey.design.site: site, survey.design.round: in_round}
    found = [
        each
        for each in sites_of(survey)
        if all(wanted[column] in (None, label) for column, label in each.labels.items())
    ]
    return found[0] if len(found) == 1 else None


def with_sizes(survey: Survey, sizes: Mapping[Site, float]) -> Design:
    """The design with these sites' sizes. The other sites keep any that is their own."""
    design, sites = survey.design, sites_of(survey)
    is_shared = isinstance(design.population, int)
    if is_shared and len(sizes) == len(sites):
        return design.changed(population=round(sum(sizes.values())))
    is_shared &= len({site.labels.get(design.site or "") for site in sites}) > 1
    everyone = {site: sizes.get(site, None if is_shared else site.population) for site in sites}
    named = {site.name: round(size) for site, size in everyone.items() if size and _has_name(site)}
    return design.changed(population=named.get(None) or named)


def _has_name(site: Site) -> bool:
    """Those whose site is not known have only words of the program's."""
    return not any(isinstance(label, Text) for label in site.labels.values())


def uses_population(survey: Survey, request: Request) -> bool:
    if request.weights == "auto" and request.sampling(survey.design).weight_column:
        return False
    entry = WEIGHTINGS.get(request.weights)
    if request.weights in ("auto", SEED_ADJUSTED):
        entry = WEIGHTINGS[default_weights(survey, request)]
    return bool(entry and "population" in entry.needs)


def in_agreement(survey: Survey, make: Callable[[Survey], Estimator]) -> Estimator | None:
    """The estimator of a size whose weights assume that very size.

    Several sites keep the proportions of their sizes. None where those are not known, or where
    rounds are pooled, whose sizes do not add up.
    """
    sites = [s for s in sites_of(survey) if survey.included[s.people].any() and _has_name(s)]
    sizes = {site: site.population or 0.0 for site in sites}
    if len(sites) == 1:  # the study's own size then plays no part at all
        sizes = {site: _FIRST_TIMES_SAMPLE * len(site.people) for site in sites}
    rounds = {site.labels.get(survey.design.round or "") for site in sites}
    if len(rounds) != 1 or not all(sizes.values()):
        return None
    for _ in range(_MOST_TURNS):
        estimator = make(replace(survey, design=with_sizes(survey, sizes)))
        weights = estimator.sample.weighting.values
        # A filter makes it the size of a part of the population.
        parts = {site: site.people[survey.included[site.people]] for site in sites}
        assumed = sum(
            sizes[site] * weights[part].sum() / (weights[site.people].sum() or 1)
            for site, part in parts.items()
        )
        factor = estimator.estimates[0] / assumed
        before = sizes
        sizes = {site: max(size * factor, len(site.people) + 1) for site, size in before.items()}
        if all(abs(sizes[site] / before[site] - 1) < _CLOSE_ENOUGH for site in sites):
            break
    return estimator
