"""Compute weights within each site, and pool the sites by their size."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import few, joined
from treestrap.data.columns.doubts import require_settled
from treestrap.data.sites import Site, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.request import Method, Request
from treestrap.methods.weights.base import Reweighting, Units, Weights
from treestrap.methods.weights.degrees import degree_doubts, degrees

# From a site and its people's degrees to their weights, on any scale.
Weigher = Callable[[Site, Floats], tuple[Floats, list[Message]]]


@dataclass(frozen=True, eq=False)
class Pooling(Reweighting):
    """A resample may hold more or fewer of a site's people, but the site keeps its share."""

    classes: Ints
    values: Floats

    def bind(self, units: Units) -> Callable[[Floats], Floats]:
        people = np.flatnonzero(units.of >= 0)
        count = int(self.classes.max()) + 1
        sums = units.tally(people, self.classes[people], count, self.values[people])
        totals = units.observed @ sums
        return lambda counts: totals / (counts @ sums)


def counted_people(survey: Survey, request: Method) -> Bools:
    """Everyone, or all but the seeds where they are left out."""
    if not (survey.forest and request.without_seeds):
        return np.ones(len(survey), bool)
    recruited = survey.forest.recruiter >= 0
    # Someone whose recruiter was not found starts a tree, but was recruited all the same.
    return recruited if survey.unlinked is None else recruited | survey.unlinked


def usable_sites(
    survey: Survey, request: Request, weigh: Weigher
) -> tuple[list[tuple[Site, Floats]], list[Message]]:
    """Each site that can be weighted, with its weights. A fault in one does not stop the rest."""
    if isinstance(survey.design.population, int) and not survey.design.round:
        Site({}, np.arange(len(survey)), survey.design.population).check_population()
    require_settled(degree_doubts(survey), "amounts")
    done, faults = [], []
    messages: list[Message] = []
    for site in sites_of(survey):
        try:
            degree, said = degrees(survey, request, site.people)
            site.check_population()
            kept = replace(site, people=site.people[degree > 0])
            values, more = weigh(kept, degree[degree > 0])
        except InputError as problem:
            faults.append(site.about(problem.message))
        else:
            done.append((kept, values))
            messages += map(site.about, said + more)
    if not done:
        raise InputError(faults[0])
    lost = [
        warning(
            fault.code,
            "{said} This site is left out of every estimate, totals included.",
            fault.rows,
            said=fault.text,
            left_out=fault.values.get("site") or joined(", ", fault.places),  # for a report
        )
        for fault in faults
    ]
    return done, lost + messages


def pooled(name: str, survey: Survey, request: Request, weigh: Weigher) -> Weights:
    """Weights that add up to each site's population, or to its sample if any size is unknown."""
    done, messages = usable_sites(survey, request, weigh)
    unsized = [site for site, _ in done if site.population is None]
    values, classes = np.zeros(len(survey)), np.zeros(len(survey), np.intp)
    counted = counted_people(survey, request)
    for index, (site, own) in enumerate(done):
        size = len(site.people) if unsized or site.population is None else site.population
        total = own[counted[site.people]].sum() or own.sum()
        values[site.people], classes[site.people] = own * (size / total), index

    # The design's columns whose sites the analysis adds together.
    apart = {request.by, request.compared_by}
    labels = [site.labels for site, _ in done]
    mixed = {name for name in labels[0] if len({own[name] for own in labels}) > 1} - apart
    said = (*messages, *_cautions(survey, mixed, unsized))
    keeps_sizes = mixed or "total" in request.traits
    return Weights(name, values, said, Pooling(classes, values * counted) if keeps_sizes else None)


def _cautions(survey: Survey, mixed: set[str], unsized: list[Site]) -> Iterator[Message]:
    design = survey.design
    if design.round in mixed:
        yield note(
            "rounds-pooled",
            "A row that names no round of “{column}” pools them all.",
            column=design.round,
        )
    if (
        design.site
        and isinstance(design.population, int)
        and len(survey.column(design.site).levels) > 1
    ):
        yield warning(
            "pooled-by-sample",
            "There is one population size for all the sites, so it is shared between them by "
            "sample size. Give a size for each site.",
        )
    elif design.site in mixed and unsized:
        yield warning(
            "pooled-by-sample",
            "The sites are pooled by sample size, because no population size is given for "
            "{sites}. So the total describes the sites in the proportions that were sampled.",
            sites=few(dict.fromkeys(each.labels[design.site] for each in unsized)),
        )
