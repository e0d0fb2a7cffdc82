"""What the bootstraps that model recruitment share: one model for each site."""

from dataclasses import replace

from treestrap.core.messages import InputError
from treestrap.data.sites import Site, sites_of
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.weights.chains import Chains, chains_of, outcome_groups


def site_chains(sample: Sample) -> list[tuple[Site, Chains]]:
    """Each site in which somebody who has a weight answered."""
    survey, request = sample.survey, sample.request
    if sample.sampling.strata not in (None, survey.design.site):
        raise InputError(
            "strata-unfit", "This bootstrap simulates whole sites, so it cannot use other strata."
        )
    answered, found = outcome_groups(survey, request)[0] >= 0, []
    for site in sites_of(survey):
        people = site.people[sample.weighting.values[site.people] > 0]
        if answered[people].any():
            found.append((replace(site, people=people), chains_of(survey, request, people)))
    return found


def sequential_cost(people: int) -> int:
    """A survey is simulated one person at a time, so only wide batches repay each step."""
    return 200 + people // 8
