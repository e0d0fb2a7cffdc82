"""The recruitment trees, coloured by a status."""

from dataclasses import dataclass

import numpy as np

from treestrap.analyses.shared.scales import LONGEST_IN_LEGEND, short
from treestrap.core.arrays import Floats, Ints
from treestrap.core.figure import (
    COLOURS,
    GREY,
    INK,
    PURPLE,
    SHAPES,
    Figure,
    Layer,
    Lines,
    Points,
)
from treestrap.core.messages import warning
from treestrap.core.text import numeral, tr
from treestrap.data.links.layout import lay_out
from treestrap.data.survey import Survey
from treestrap.output.tables.trees import statuses

RECOGNISABLE = warning(
    "recognisable",
    "A recruiter may recognise their own recruits in a coloured tree, and so learn their answers. "
    "Consider who will see it.",
)


@dataclass(frozen=True, eq=False)
class TreeMap:
    people: Ints
    x: Floats
    y: Floats

    def nearest(self, x: float, y: float, within: float) -> int | None:
        """The person at a point, if anyone is that close."""
        distance = np.hypot(self.x - x, self.y - y)
        return int(self.people[distance.argmin()]) if distance.min() <= within else None


@dataclass(frozen=True, eq=False)
class TreeFigure(Figure):
    shows_answers: bool = False  # whether each person's mark gives away an answer of theirs


def map_trees(survey: Survey, tree: int | None = None, aspect: float = 1.5) -> TreeMap:
    forest = survey.forest
    assert forest
    people = np.arange(len(survey)) if tree is None else np.flatnonzero(forest.tree == tree)
    x, y = lay_out(forest, people, aspect)
    return TreeMap(people, x, -y)


def tree_figure(survey: Survey, places: TreeMap, colour_by: str | None) -> TreeFigure:
    assert survey.forest
    people, x, y = places.people, places.x, places.y
    recruiter = survey.forest.recruiter[people]
    seed = recruiter < 0
    above, gap = np.searchsorted(people, recruiter[~seed]), np.full((~seed).sum(), np.nan)
    across, down = (np.column_stack([v[above], v[~seed], gap]).ravel() for v in (x, y))
    layers: list[Layer] = [Lines(across, down, colour=GREY)]

    status = statuses(survey, colour_by)
    marks = [*zip(range(len(status.labels)), status.labels, COLOURS, SHAPES, strict=False)]
    for code, label, colour, shape in [*marks, (-1, tr("Missing"), GREY, "cross")]:
        if (has := status.codes[people] == code).any():
            text = tr(
                "{short} ({count})",
                short=short(label, LONGEST_IN_LEGEND),
                count=numeral(has.sum(), ","),
            )
            layers.append(Points(x[has], y[has], shape, 0.8, colour=colour, label=text))
    lost = np.zeros_like(seed) if survey.unlinked is None else survey.unlinked[people]
    for label, colour, has in (
        (tr("Seed"), INK, seed & ~lost),
        (tr("Recruiter not found"), PURPLE, lost),
    ):
        if has.any():
            text = tr("{label} ({count})", label=label, count=numeral(has.sum(), ","))
            layers.append(Points(x[has], y[has], "frame", 1.15, colour=colour, label=text))
    title = (
        tr("Recruitment trees by {colour_by}", colour_by=colour_by)
        if colour_by
        else tr("Recruitment trees")
    )
    return TreeFigure(title, layers, is_map=True, shows_answers=colour_by is not None)
