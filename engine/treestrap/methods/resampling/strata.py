"""The strata within which units are drawn: those declared, or else the sites and rounds."""

import numpy as np

from treestrap.core.arrays import Ints, patterns
from treestrap.data.sites import inherited, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.statistics.sample import Sample

_MOSTLY_ALONE = 0.8  # clusters for each row of a round


def strata_of(sample: Sample, people: Ints) -> tuple[Ints, list[str]]:
    """Each person's stratum and the strata's names. Sites are strata unless others are given."""
    survey, design = sample.survey, sample.survey.design
    if _are_clusters_followed(sample):
        name = sample.sampling.strata or design.site
        return _levels_as_strata(survey, name, people) if name else (np.zeros_like(people), [""])
    if name := sample.sampling.strata:
        codes, names = _levels_as_strata(survey, name, people)
        if design.round:  # each round is a sample of its own
            codes += len(names) * (inherited(survey, design.round)[people] + 1)
            names *= len(survey.column(design.round).levels) + 1
        return codes, names
    if not design.site and not design.round:
        return np.zeros(len(people), np.intp), [""]
    sites, codes = sites_of(survey), np.empty(len(survey), np.intp)
    for code, site in enumerate(sites):
        codes[site.people] = code
    if forest := survey.forest:
        people = forest.first_of_tree[forest.tree[people]]  # a tree stays whole, at its seed's site
    return codes[people], [f"“{site.name}”" for site in sites]


def _are_clusters_followed(sample: Sample) -> bool:
    """Whether clusters that come again in later rounds are to be drawn with all their rounds.

    If they were only numbered afresh, that errs on the wide side. A comparison of rounds does
    without it, unless each cluster is one person, who is then compared with themselves.
    """
    survey, request, name = sample.survey, sample.request, sample.sampling.cluster
    if not name or not survey.design.round or survey.forest:
        return False
    clusters, rounds = survey.column(name).codes, survey.column(survey.design.round).codes
    visits = patterns([clusters, rounds])[1]
    come_again = np.unique(clusters[visits], return_counts=True)[1] > 1
    if len(visits) >= _MOSTLY_ALONE * len(survey):
        return bool(come_again.any())
    is_pooled = survey.design.round not in (request.by, request.compared_by)
    return is_pooled and bool(come_again.mean() > 0.5)


def _levels_as_strata(survey: Survey, name: str, people: Ints) -> tuple[Ints, list[str]]:
    names = [f"“{name}” = “{level}”" for level in ("(missing)", *survey.column(name).levels)]
    return inherited(survey, name)[people] + 1, names
