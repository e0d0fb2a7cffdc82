"""Schemes that draw independent units with replacement: rows, clusters or whole trees."""

import numpy as np

from treestrap.arrays import Floats, Ints, patterns, uniform
from treestrap.messages import InputError, few, warning
from treestrap.schemes.base import Scheme, count
from treestrap.schemes.serial import serial_warning
from treestrap.sites import inherited, sites_of
from treestrap.statistics.base import Shortcut, Statistic
from treestrap.statistics.sample import Sample, columns_used
from treestrap.weights.base import Units

# One multinomial count costs about as much as this many single picks.
_PICKS_PER_COUNT = 20


class Independent(Scheme):
    """Within each stratum, draws as many units as it has."""

    def arrange(self, sample: Sample, people: Ints, labels: Ints, merged: bool = False) -> None:
        """Make one unit of the people who share a label and a stratum.

        With `merged` they are alike but separate, and each is a draw of their own.
        """
        strata, self.stratum_names = strata_of(sample, people)
        unit, examples = patterns([strata, labels])
        if not merged and sample.analysis.strata and len(examples) > len(np.unique(labels)):
            raise InputError(
                "units-across-strata",
                "Some {units} hold more than one value of “{strata}”, so they cannot be resampled "
                "within it. Choose no strata, or give each its own name.",
                units=self.unit_name,
                strata=sample.analysis.strata,
            )
        of = np.full(len(sample.survey), -1)
        of[people] = unit
        observed = np.bincount(unit).astype(float) if merged else np.ones(len(examples))
        self.units, self._strata, self.merged = Units(of, observed), strata[examples], merged
        self.edges = np.flatnonzero(np.diff(self._strata, prepend=-1, append=-1))
        self._check(sample)

    @property
    def strata(self) -> Ints:
        return self._strata

    @property
    def cost(self) -> int:
        return len(self.units) * (_PICKS_PER_COUNT if self.merged else 1)

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        observed, edges = self.units.observed, self.edges
        if self.merged:
            strata = np.split(observed, edges[1:-1])
            counts = [rng.multinomial(int(s.sum()), s / s.sum(), size) for s in strata]
            return np.hstack(counts).astype(float)
        sizes = np.diff(edges)
        if len(sizes) == 1:
            return count(uniform(rng, len(observed), (size, len(observed))), len(observed))
        picks = np.empty((size, len(observed)), np.intp)
        first, own_size = np.repeat(edges[:-1], sizes), np.repeat(sizes, sizes)
        for length in np.unique(sizes):  # strata of one size are drawn in one call
            places = np.flatnonzero(own_size == length)
            picks[:, places] = first[places] + uniform(rng, int(length), (size, len(places)))
        return count(picks, len(observed))

    def blocks(self, sample: Sample) -> tuple[int, float] | None:
        weights = np.bincount(self.units.of[sample.people], sample.weights)
        return int(np.count_nonzero(weights)), float(weights.sum() ** 2 / (weights @ weights))

    def _check(self, sample: Sample) -> None:
        sizes = np.add.reduceat(self.units.observed, self.edges[:-1])
        if sizes.max() < 2:
            raise InputError(
                "one-unit",
                "Resampling {units} needs at least two of them, and there is only one (rows "
                "{lines}). Choose another way to resample."
                if len(sizes) == 1
                else "Resampling {units} needs at least two in a stratum, and each has only one.",
                rows=sample.survey.lines(sample.people),
                units=self.unit_name,
                lines=few(sample.survey.lines(sample.people)),
            )
        if (lone := self._strata[self.edges[:-1]][sizes < 2]).size:
            self.messages += (
                warning(
                    "lone-unit",
                    "{strata} has only one of the {units} that are resampled, so it is the same in "
                    "every resample and any interval that includes it is too narrow.",
                    strata=few(self.stratum_names[code] for code in lone),
                    units=self.unit_name,
                ),
            )


class Rows(Independent):
    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        people, weighting = sample.people, sample.weighting
        keys = [
            (column.numbers if column.kind == "number" else column.codes)[people]
            for column in columns_used(sample.survey, sample.analysis)
        ]
        extra = weighting.reweighting.keys if weighting.reweighting else []
        # Sorting on the values makes the replicates independent of the order of the rows.
        strata, _ = strata_of(sample, people)
        alike, examples = patterns([strata, *keys, sample.weights, *(key[people] for key in extra)])
        if len(examples) * _PICKS_PER_COUNT <= len(people):
            self.arrange(sample, people, alike, merged=True)
        else:
            place = np.empty_like(alike)
            place[np.argsort(alike, kind="stable")] = np.arange(len(alike))
            self.arrange(sample, people, place)
        if sample.survey.forest:
            self.messages += (
                warning(
                    "iid-with-links",
                    "Rows are resampled as if people were independent, but recruits resemble "
                    "their recruiters. This interval is probably too narrow.",
                ),
            )
        elif dependence := serial_warning(sample, statistic):
            self.messages += (dependence,)

    def blocks(self, sample: Sample) -> None:
        return None

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        shortcut = statistic.shortcut() if len(self.edges) == 2 else None
        return shortcut if shortcut and shortcut.cost < self.cost else None


class Clusters(Independent):
    unit_name = "clusters"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        assert sample.analysis.cluster
        column, people = sample.survey.column(sample.analysis.cluster), sample.people
        if len(lost := sample.survey.lines(people[~column.known[people]])):
            raise InputError(
                "missing-cluster",
                "Rows {lines} have no value for “{column}”, so they belong to no cluster.",
                rows=lost,
                lines=few(lost),
                column=column.name,
            )
        self.arrange(sample, people, column.codes[people])


class Trees(Independent):
    unit_name = "trees"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest = sample.survey.forest
        assert forest
        # Every tree can be drawn, even one in which nobody answered the question.
        self.arrange(sample, forest.order, forest.tree[forest.order])
        self.key = ("trees", sample.analysis.strata)


def strata_of(sample: Sample, people: Ints) -> tuple[Ints, list[str]]:
    """Each person's stratum and the strata's names. Sites are strata unless others are given."""
    survey, design = sample.survey, sample.survey.design
    if name := sample.analysis.strata:
        column = survey.column(name)
        names = [f"“{name}” = “{level}”" for level in ("(missing)", *column.levels)]
        return inherited(survey, name)[people] + 1, names
    if not design.site and not design.round:
        return np.zeros(len(people), np.intp), [""]
    sites, codes = sites_of(survey), np.empty(len(survey), np.intp)
    for code, site in enumerate(sites):
        codes[site.people] = code
    if forest := survey.forest:
        people = forest.first_of_tree[forest.tree[people]]  # a tree stays whole, at its seed's site
    return codes[people], [f"“{site.name}”" for site in sites]
