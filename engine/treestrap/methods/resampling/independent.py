"""Schemes that draw independent units with replacement: rows, clusters or whole trees."""

import re

import numpy as np

from treestrap.core.arrays import Floats, Ints, patterns, uniform
from treestrap.core.messages import InputError, note, warning
from treestrap.core.text import few, in_rows, tr
from treestrap.data.sites import inherited
from treestrap.methods.catalogue import DESIGN_BASED
from treestrap.methods.resampling.base import Scheme, count
from treestrap.methods.resampling.serial import serial_warning
from treestrap.methods.resampling.strata import strata_of
from treestrap.methods.statistics.base import Shortcut, Statistic
from treestrap.methods.statistics.sample import Sample, columns_used
from treestrap.methods.weights.base import Units

# One multinomial count costs about as much as this many single picks.
_PICKS_PER_COUNT = 20
_SMALL_STRATUM = 30  # rows; plain resampling understates the variance of fewer by over 3%


class Independent(Scheme):
    """Within each stratum, draws as many units as it has.

    If rescaled, it draws one fewer and scales their counts up (Rao and Wu 1988). Otherwise a
    stratum of two would show only half its variance.
    """

    is_rescaled = False

    def arrange(self, sample: Sample, people: Ints, labels: Ints, merged: bool = False) -> None:
        """Make one unit of the people who share a label and a stratum.

        With `merged` they are alike but separate, and each is a draw of their own.
        """
        strata, self.stratum_names = strata_of(sample, people)
        unit, examples = patterns([strata, labels])
        if not merged and sample.sampling.strata:
            self._check_nesting(sample, labels[examples], people[examples])
        of = np.full(len(sample.survey), -1)
        of[people] = unit
        observed = np.bincount(unit).astype(float) if merged else np.ones(len(examples))
        self.units, self._strata, self.merged = Units(of, observed), strata[examples], merged
        self.edges = np.flatnonzero(np.diff(self._strata, prepend=-1, append=-1))
        self._sizes = np.add.reduceat(observed, self.edges[:-1]).round().astype(np.intp)
        self._draws = np.maximum(self._sizes - 1, 1) if self.is_rescaled else self._sizes
        self.scales = np.repeat(self._sizes / self._draws, np.diff(self.edges))  # of each draw
        self._check(sample)

    @property
    def strata(self) -> Ints:
        return self._strata

    @property
    def cost(self) -> int:
        return len(self.units) * (_PICKS_PER_COUNT if self.merged else 1)

    def draw(self, rng: np.random.Generator, size: int) -> Floats:
        observed, edges = self.units.observed, self.edges
        sizes, draws = self._sizes, self._draws
        if self.merged:
            strata = zip(np.split(observed, edges[1:-1]), draws, strict=True)
            counts = np.hstack([rng.multinomial(n, s / s.sum(), size) for s, n in strata]) * 1.0
        elif len(sizes) == 1:
            counts = count(uniform(rng, len(observed), (size, int(draws[0]))), len(observed))
        else:
            picks = np.empty((size, draws.sum()), np.intp)
            first, own_size = np.repeat(edges[:-1], draws), np.repeat(sizes, draws)
            for length in np.unique(sizes):  # strata of one size are drawn in one call
                places = np.flatnonzero(own_size == length)
                picks[:, places] = first[places] + uniform(rng, int(length), (size, len(places)))
            counts = count(picks, len(observed))
        if self.is_rescaled:
            counts *= self.scales
        return counts

    def freedom(self, sample: Sample) -> int:
        """The units that hold these people, less their strata."""
        units = np.unique(self.units.of[sample.people])
        held = self.units.observed[units].sum() if self.merged else len(units)
        return max(min(round(held), len(sample)) - len(np.unique(self._strata[units])), 1)

    def _check_nesting(self, sample: Sample, labels: Ints, people: Ints) -> None:
        """The arrays have an entry for each unit. Rounds may use the same labels again."""
        if _strata_per_label(sample, labels, people).max() > 1:
            raise InputError(
                "units-across-strata",
                "Some {units} hold more than one value of “{strata}”, so they cannot be resampled "
                "within it. Correct those rows, or choose no strata.",
                units=self.unit_name,
                strata=sample.sampling.strata,
            )

    def blocks(self, sample: Sample) -> tuple[int, float] | None:
        weights = np.bincount(self.units.of[sample.people], sample.weights)
        return int(np.count_nonzero(weights)), float(weights.sum() ** 2 / (weights @ weights))

    def _check(self, sample: Sample) -> None:
        sizes = self._sizes
        if sizes.max() < 2 and len(sizes) > 1:
            raise InputError(
                "one-unit",
                "Resampling {units} needs at least two in a stratum, and each has only one.",
                units=self.unit_name,
            )
        if sizes.max() < 2:
            raise InputError(
                "one-unit",
                "Resampling {units} needs at least two of them, and there is only one ({lines}). "
                "Choose another way to resample.",
                rows=sample.survey.lines(sample.people),
                units=self.unit_name,
                lines=in_rows(sample.survey.lines(sample.people)),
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
        if "total" in sample.request.traits:  # how many of a sample count in it is chance too
            people = np.flatnonzero(weighting.values > 0)
        keys = [
            (column.numbers if column.kind == "number" else column.codes)[people]
            for column in columns_used(sample.survey, sample.request)
        ]
        extra = weighting.reweighting.keys if weighting.reweighting else []
        if len(people) > len(sample):
            keys.append(np.isin(people, sample.people).astype(np.intp))
        # Sorting on the values makes the replicates independent of the order of the rows.
        strata, _ = strata_of(sample, people)
        alike, examples = patterns(
            [strata, *keys, weighting.values[people], *(key[people] for key in extra)]
        )
        # The textbook intervals are defined on plain resamples of rows.
        if sample.sampling.strata and sample.request.interval in ("auto", *DESIGN_BASED):
            sizes = np.bincount(strata)
            self.is_rescaled = bool(sizes[sizes > 0].min() < _SMALL_STRATUM)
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
        elif sample.survey.design.counts:
            return  # the rows of a table of counts are in no order of time
        elif dependence := serial_warning(sample, statistic):
            self.messages += (dependence,)

    def blocks(self, sample: Sample) -> None:
        return None

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        shortcut = statistic.shortcut() if len(self.edges) == 2 and not self.is_rescaled else None
        return shortcut if shortcut and shortcut.cost < self.cost else None


class Clusters(Independent):
    unit_name = tr("clusters")
    is_rescaled = True

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        assert sample.sampling.cluster
        column, people = sample.survey.column(sample.sampling.cluster), sample.people
        if len(lost := sample.survey.lines(people[~column.known[people]])):
            raise InputError(
                "missing-cluster",
                "{lines} have no value for “{column}”, so they belong to no cluster.",
                rows=lost,
                lines=in_rows(lost),
                column=column.name,
            )
        # A cluster in which nobody answered was sampled all the same, and so can be drawn.
        everyone = np.flatnonzero(column.known & (sample.weighting.values > 0))
        strata, _ = strata_of(sample, everyone)
        everyone = everyone[np.isin(strata, strata_of(sample, people)[0])]
        self.arrange(sample, everyone, column.codes[everyone])

    def _check_nesting(self, sample: Sample, labels: Ints, people: Ints) -> None:
        """Where most numbers recur, clusters are numbered afresh. A few that do are slips."""
        names = sample.survey.column(str(sample.sampling.cluster)).levels
        are_numbered = all(len(name) == 1 or re.search(r"\d", name) for name in names)
        if not are_numbered or (_strata_per_label(sample, labels, people) > 1).mean() < 0.4:
            super()._check_nesting(sample, labels, people)
        else:
            said = note(
                "clusters-within-strata",
                "The clusters of “{column}” are numbered afresh in each stratum, so there are "
                "{count} of them.",
                column=sample.sampling.cluster,
                count=len(labels),
            )
            self.messages += (said,)


class Trees(Independent):
    unit_name = tr("trees")
    follows_links = True

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest = sample.survey.forest
        assert forest
        # Every tree can be drawn, even one in which nobody answered the question.
        self.arrange(sample, forest.order, forest.tree[forest.order])
        self.key = ("trees", sample.sampling.strata)


def _strata_per_label(sample: Sample, labels: Ints, people: Ints) -> Ints:
    survey = sample.survey
    rounds = inherited(survey, survey.design.round)[people] if survey.design.round else labels
    return np.bincount(patterns([rounds, labels])[0])
