"""The trees as a table, and the statuses that colour them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treestrap.analyses.shared.profiles import is_no_outcome
from treestrap.core.arrays import Ints
from treestrap.core.messages import Message, note, warning
from treestrap.core.sheet import Sheet
from treestrap.core.text import answer_words, numeral, tr
from treestrap.data.columns.column import Column
from treestrap.data.survey import Survey
from treestrap.output.privacy.ledger import answers_of

MOST_STATUSES = 8


@dataclass(frozen=True)
class Statuses:
    codes: Ints  # each person's position in `labels`; -1 where it is missing
    labels: list[str]


def colouring_columns(survey: Survey) -> tuple[list[str], str | None]:
    """The columns that can colour the trees, statuses first, and the likeliest status."""
    design = survey.design
    links = {design.id, *design.link_columns}
    columns = [column for column in survey.table.columns.values() if column.name not in links]
    names = [c.name for c in columns if c.has_categories and 1 < len(c.levels) <= MOST_STATUSES]
    # In an edge list, the respondent's status is the one that everyone has.
    dull = {*design.columns, *design.personal, *filter(is_no_outcome, names)}
    names.sort(key=lambda name: ("recruiter" in name.casefold(), name in dull))
    everything = dict.fromkeys([*names, *(column.name for column in columns), "wave"])
    return list(everything), next(iter(names), None)


def statuses(survey: Survey, name: str | None) -> Statuses:
    """A column as few enough classes to tell apart by eye."""
    if name is None:
        return Statuses(np.zeros(len(survey), np.intp), [tr("People")])
    column = survey.column(name)
    if len(column.levels) <= MOST_STATUSES:
        return Statuses(column.codes, [answer_words(name, each) for each in column.levels])
    return _quarters(column) if column.kind == "number" else _commonest(column)


def _quarters(column: Column) -> Statuses:
    values = column.numbers[column.known]
    tops = np.unique(np.quantile(values, [0.25, 0.5, 0.75, 1], method="inverted_cdf"))
    codes = np.where(column.known, np.searchsorted(tops, column.numbers), -1)
    lows = [column.numbers[codes == code].min() for code in range(len(tops))]
    return Statuses(
        codes,
        [
            tr("{a} to {b}", a=numeral(a, "g"), b=numeral(b, "g"))
            for a, b in zip(lows, tops, strict=True)
        ],
    )


def _commonest(column: Column) -> Statuses:
    counts = np.bincount(column.codes[column.known])
    kept = np.sort(np.argsort(-counts, kind="stable")[: MOST_STATUSES - 1])
    place = np.full(len(column.levels), len(kept))
    place[kept] = np.arange(len(kept))
    labels = [*(answer_words(column.name, column.levels[code]) for code in kept), tr("All others")]
    return Statuses(np.where(column.known, place[column.codes], -1), labels)


def tree_notes(survey: Survey) -> Iterator[Message]:
    """What the picture of the trees does not show by itself."""
    if survey.unlinked is not None and survey.unlinked_count:
        yield warning(
            "unlinked-tops",
            "People at the top of a tree who are not seeds: {count}. Their recruiter was not "
            "found; the Data page says why. Declared seeds: {seeds}.",
            rows=survey.lines(survey.unlinked),
            count=survey.unlinked_count,
            seeds=survey.seed_count,
        )
    if left_out := int((~survey.included).sum()):
        yield note(
            "filtered-in-trees",
            "The trees show everyone, including the {count} whom filters leave out of analyses.",
            count=left_out,
        )


def tree_sheet(survey: Survey, name: str | None) -> Sheet:
    forest = survey.forest
    assert forest
    count = len(forest.tree_sizes)
    depth = np.zeros(count, int)
    np.maximum.at(depth, forest.tree, forest.wave)
    columns: list[tuple[str, Ints]] = [
        (tr("Tree"), np.arange(1, count + 1)),
        (tr("Size"), forest.tree_sizes),
        (tr("Depth"), depth),
    ]
    if name:
        status = statuses(survey, name)
        for code, label in [*enumerate(status.labels), (-1, tr("Missing"))]:
            if (people := status.codes == code).any():
                columns.append((label, np.bincount(forest.tree[people], minlength=count)))
    header, values = zip(*columns, strict=True)
    rows, sizes = np.column_stack(values).tolist(), forest.tree_sizes
    if not name:
        return Sheet(tr("Trees"), header, rows, people=sizes.tolist())
    members = np.split(np.argsort(forest.tree, kind="stable"), np.cumsum(sizes)[:-1])
    groups = [[answers_of(survey, name, people)] for people in members]
    return Sheet(tr("Trees"), header, rows, people=sizes.tolist(), groups=groups)
