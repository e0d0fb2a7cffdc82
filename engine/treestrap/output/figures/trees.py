"""The recruitment trees: site by site, and coloured, sized and labelled by columns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from treestrap.analyses.shared.scales import LONGEST_IN_LEGEND, short
from treestrap.core.arrays import Bools, Floats, Ints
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
    Texts,
)
from treestrap.core.messages import warning
from treestrap.core.text import answer_words, column_words, joined, numeral, tr
from treestrap.data.links.layout import lay_out
from treestrap.data.survey import Survey
from treestrap.output.tables.trees import statuses

_LONGEST_LABEL = 14  # characters beside a person
_SIZE, _SIZES, _UNKNOWN_SIZE = 0.8, (0.45, 1.0), 0.25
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
    headings: Texts | None = None  # of the sites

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


def people_by_site(survey: Survey) -> dict[str, Ints]:
    """For each round and site. A whole tree goes with the person at its top."""
    forest, design = survey.forest, survey.design
    assert forest
    columns = [survey.column(name) for name in (design.round, design.site) if name]
    if columns[1:] and len(set(columns[0].codes.tolist())) == 1:  # the only round needs no name
        columns = columns[1:]
    tops = np.flatnonzero(forest.recruiter < 0)
    trees: dict[tuple[int, ...], list[int]] = {}
    for top in tops:
        trees.setdefault(tuple(each.codes[top] for each in columns), []).append(forest.tree[top])
    found: dict[str, Ints] = {}
    for codes in sorted(trees):
        levels = (
            answer_words(column.name, column.levels[code]) if code >= 0 else tr("Missing")
            for column, code in zip(columns, codes, strict=True)
        )
        found[joined(", ", levels)] = np.flatnonzero(np.isin(forest.tree, trees[codes]))
    return found


def map_sites(survey: Survey, sites: Mapping[str, Ints], aspect: float = 1.5) -> TreeMap:
    """Each site under its name, in as many columns as suit the shape."""
    assert survey.forest
    across = max(round(np.sqrt(len(sites) * aspect / 2)), 1)
    if (site := survey.design.site) and survey.design.round:
        count = len(survey.column(site).levels)
        if 1 < count < len(sites) and len(sites) % count == 0:
            across = count  # a line for each round
    down = -(-len(sites) // across)
    laid = [lay_out(survey.forest, each, aspect * down / across) for each in sites.values()]
    width, height = (max(np.ptp(each[side]) for each in laid) for side in (0, 1))
    gap = 2 + 0.05 * max(across * width / aspect, down * height)  # room for a line of text
    corners = [
        (at % across * (width + gap), at // across * (height + gap)) for at in range(len(laid))
    ]
    x = np.concatenate(
        [x - x.min() + left for (x, _), (left, _) in zip(laid, corners, strict=True)]
    )
    y = np.concatenate([y - y.min() + top for (_, y), (_, top) in zip(laid, corners, strict=True)])
    lefts, tops = np.transpose(corners)
    headings = Texts(lefts - 1, 0.4 * gap - tops, list(sites), "right", colour=INK)
    people = np.concatenate(list(sites.values()))
    order = np.argsort(people)
    return TreeMap(people[order], x[order], -y[order], headings)


def tree_figure(
    survey: Survey,
    places: TreeMap,
    colour_by: str | None,
    size_by: str | None = None,
    label_by: str | None = None,
) -> TreeFigure:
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
            plain = has & (size_by is None)  # sized marks need this layer for the legend alone
            layers.append(Points(x[plain], y[plain], shape, _SIZE, colour=colour, label=text))
            for size, of_size in _sizes(survey, size_by, people):
                layers.append(
                    Points(x[has & of_size], y[has & of_size], shape, size, colour=colour)
                )
    lost = np.zeros_like(seed) if survey.unlinked is None else survey.unlinked[people]
    for label, colour, has in (
        (tr("Seed"), INK, seed & ~lost),
        (tr("Recruiter not found"), PURPLE, lost),
    ):
        if has.any():
            text = tr("{label} ({count})", label=label, count=numeral(has.sum(), ","))
            layers.append(Points(x[has], y[has], "frame", 1.15, colour=colour, label=text))
    if size_by:
        said = tr(
            "Larger marks: higher {column}. Tiny marks: missing", column=column_words(size_by)
        )
        layers.append(Points(x[:0], y[:0], colour=GREY, label=said))
    if label_by:
        layers.append(Texts(x, y + 0.25, _labels(survey, label_by, people), "above", colour=INK))
    title = tr("Recruitment trees")
    if colour_by:
        title = tr("Recruitment trees by {colour_by}", colour_by=column_words(colour_by))
    layers += filter(None, [places.headings])
    return TreeFigure(title, layers, is_map=True, shows_answers=any((colour_by, size_by, label_by)))


def _sizes(survey: Survey, name: str | None, people: Ints) -> Iterator[tuple[float, Bools]]:
    """A few sizes by rank, so that one huge value does not shrink all the others."""
    if name:
        status = statuses(survey, name)
        yield _UNKNOWN_SIZE, status.codes[people] < 0
        for code, size in enumerate(np.linspace(*_SIZES, len(status.labels))):
            yield float(size), status.codes[people] == code


def _labels(survey: Survey, name: str, people: Ints) -> list[str]:
    column = survey.column(name)
    words = [short(answer_words(name, level), _LONGEST_LABEL) for level in column.levels]
    return [words[code] if code >= 0 else "" for code in column.codes[people]]
