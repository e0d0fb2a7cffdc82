"""The means of two columns, from the same resamples."""

from functools import partial

import numpy as np

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import Bootstrapped
from treestrap.analyses.shared.curves import LONGEST_UPRIGHT, numbers_of, scatter
from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.options import Measurement, Second
from treestrap.analyses.shared.question import OfSeveralRows
from treestrap.analyses.shared.scales import short
from treestrap.analyses.shared.wording import Facts, describes, plain, share_or_mean
from treestrap.core.arrays import Floats
from treestrap.core.figure import BLUE, INK, Axis, Figure, Layer, Lines, Points
from treestrap.core.text import few, tr
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.statistics.base import Evaluator, Statistic, Term
from treestrap.methods.statistics.moments import OfSums, second_column, weighted_sums
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import summing
from treestrap.methods.weights.base import Units

_CLOUD = 1500  # points drawn


class _Both(Statistic):
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        names = (sample.outcome.name, second_column(sample))
        self.values = np.column_stack([sample.numbers(name) for name in names])
        self.terms = [Term(summing(name), sample) for name in names]

    def bind(self, units: Units) -> Evaluator:
        origin = self.values.min(axis=0)
        sums = weighted_sums(self.sample, units, *(self.values - origin).T)
        return OfSums(sums, lambda totals: origin + totals[:, 1:] / totals[:, :1])


class TwoMeans(OfSeveralRows, Bootstrapped):
    statistic = "means"
    label = tr("Two means together")
    question = tr("Where do two averages lie together?")
    explanation = tr("Two means from the same resamples, with a region that holds the pair.")
    topic = "relate"
    search_words = tr("ellipse, joint, bivariate")
    traits = ("smooth", "describes")
    kept_replicates = 10_000

    of: Measurement = None
    on: Second = ()

    def make(self, sample: Sample) -> Statistic:
        return _Both(sample)

    def topic_words(self) -> str:
        return few(map(plain, filter(None, [self.of, *self.on])))

    def noun(self, row: Row) -> str:
        return share_or_mean(row)

    def clause(self, facts: Facts) -> str:
        first, *others = (describes(each, self.noun(each.row)) for each in facts.everything)
        return tr("{first}, and {second}", first=first, second=others[0]) if others else first

    def own_charts(self, result: Result, survey: Survey | None) -> dict[str, Chart]:
        with_data = Chart(
            tr("Data and means"),
            tr("Each person, with the region that holds the pair of means."),
            partial(self.figure, result, survey),
        )
        close_up = Chart(
            tr("Means close up"),
            tr("The two means in each resample, with the region that holds the pair."),
            partial(self.figure, result),
        )
        charts = {"Data and means": with_data} if survey else {}
        return charts | {"Means close up": close_up}

    def figure(self, result: Result, survey: Survey | None = None) -> Figure:
        x_name, y_name = str(self.of), self.on[0]
        layers: list[Layer] = [*scatter(survey, self, x_name, y_name)]
        centre, low, high = numbers_of(result, "estimate", "low", "high")
        cloud = result.drawn.first(self.kept_replicates)
        cloud = cloud[np.isfinite(cloud).all(axis=1)]
        if len(cloud) > 2:
            outline, (x, y) = ellipse(centre, cloud, self.confidence, high - low), cloud[:_CLOUD].T
            name = tr("{level} confidence ellipse", level=level(self.confidence))
            layers += [
                Points(x, y, size=3, colour=BLUE, opacity=0.25, label=tr("Bootstrap means")),
                Lines(outline[:, 0], outline[:, 1], 1.5, colour=INK, label=name),
                Points(centre[:1], centre[1:], "plus", 10, colour=INK, label=tr("The two means")),
            ]
        title = tr("The means of {first} and {second}", first=x_name, second=y_name)
        return Figure(title, layers, Axis(short(x_name)), Axis(short(y_name, LONGEST_UPRIGHT)))


def ellipse(centre: Floats, cloud: Floats, confidence: float, widths: Floats) -> Floats:
    """The outline, shaped like the cloud, that holds the given share of it.

    Where a mean's own interval (`widths`) is wider than the middle of its replicates, as it is
    with few blocks, the ellipse is stretched to match.
    """
    sizes, directions = np.linalg.eigh(np.cov(cloud.T))
    root = directions * np.sqrt(np.maximum(sizes, 0))
    distances = np.linalg.norm((cloud - centre) @ np.linalg.pinv(root, 1e-7).T, axis=1)
    middle = np.ptp(np.quantile(cloud, [(1 - confidence) / 2, (1 + confidence) / 2], 0), axis=0)
    widening = np.fmax(widths / np.where(middle > 0, middle, np.nan), 1)
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(angles), np.sin(angles)]) * np.quantile(distances, confidence)
    return np.asarray(centre + circle @ root.T * widening)
