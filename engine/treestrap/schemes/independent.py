"""Schemes that draw independent units with replacement: rows, clusters or whole trees."""

import numpy as np

from treestrap.arrays import Floats, Ints, patterns
from treestrap.messages import InputError, few, warning
from treestrap.schemes.base import Scheme, count
from treestrap.statistics.base import Shortcut, Statistic
from treestrap.statistics.sample import Sample, columns_used
from treestrap.weights.base import Units

# One multinomial count costs about as much as this many single picks.
_PICKS_PER_COUNT = 12


class Independent(Scheme):
    """Within each stratum, draws as many units as it has."""

    def arrange(self, sample: Sample, people: Ints, labels: Ints, merged: bool = False) -> None:
        """Make one unit of the people who share a label and a stratum.

        With `merged` they are alike but separate, and each is a draw of their own.
        """
        strata, self.stratum_names = _strata(sample, people)
        unit, examples = patterns([strata, labels])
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
            return count(rng.integers(0, len(observed), (size, len(observed))), len(observed))
        picks = np.empty((size, len(observed)), np.intp)
        first, own_size = np.repeat(edges[:-1], sizes), np.repeat(sizes, sizes)
        for length in np.unique(sizes):  # strata of one size are drawn in one call
            places = np.flatnonzero(own_size == length)
            picks[:, places] = first[places] + rng.integers(0, length, (size, len(places)))
        return count(picks, len(observed))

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
        alike, examples = patterns([*keys, sample.weights, *(key[people] for key in extra)])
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

    def shortcut(self, statistic: Statistic) -> Shortcut | None:
        return statistic.shortcut() if len(self.edges) == 2 else None


class Trees(Independent):
    unit_name = "trees"

    def __init__(self, sample: Sample, statistic: Statistic) -> None:
        forest = sample.survey.forest
        assert forest
        # Every tree can be drawn, even one in which nobody answered the question.
        self.arrange(sample, forest.order, forest.tree[forest.order])
        self.key = ("trees", sample.analysis.strata)


def _strata(sample: Sample, people: Ints) -> tuple[Ints, list[str]]:
    """Each person's stratum and the strata's names. Sites are strata unless others are given."""
    name = sample.analysis.strata or sample.survey.design.site
    if not name:
        return np.zeros(len(people), np.intp), [""]
    column, forest = sample.survey.column(name), sample.survey.forest
    if forest and not sample.analysis.strata:
        people = forest.first_of_tree[forest.tree[people]]  # a tree stays whole, at its seed's site
    names = [f"“{name}” = “{level}”" for level in ("(missing)", *column.levels)]
    return column.codes[people] + 1, names
