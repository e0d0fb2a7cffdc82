"""What a column holds, in a few words and a few bars."""

from dataclasses import dataclass

import numpy as np

from treestrap.core.text import numeral
from treestrap.data.columns.column import Column
from treestrap.data.columns.dates import date_text
from treestrap_gui.text import tr

_MOST_BARS = 12


@dataclass(frozen=True)
class Summary:
    known: int
    missing: int
    answers: list[tuple[str, int]]  # each level and how many gave it, if it has categories
    extent: str  # otherwise its range, or how many values it has
    bars: list[int]


def summary_of(column: Column) -> Summary:
    known = int(column.known.sum())
    answers: list[tuple[str, int]] = []
    extent, bars = "", []
    if column.options or column.has_categories:
        counts = np.bincount(column.codes + 1, minlength=len(column.levels) + 1)[1:]
        answers = list(zip(column.levels, counts.tolist(), strict=True))
        if column.options:
            answers = [(name, int(counts[own].sum())) for name, own in column.options.items()]
        bars = [count for _, count in answers] if len(answers) <= 2 * _MOST_BARS else []
    if known and column.kind in ("number", "date"):
        values = column.numbers[column.known]
        ends = (float(values.min()), float(values.max()))
        days = (date_text(np.floor(end)) for end in ends)
        numbers = (numeral(end, ".8g") for end in ends)
        extent = tr("{0} to {1}", *(days if column.kind == "date" else numbers))
        # Halved, so that the range cannot overflow.
        share = (values / 2 - ends[0] / 2) / ((ends[1] / 2 - ends[0] / 2) or 1)
        bars = bars or np.histogram(share, _MOST_BARS, (0, 1))[0].tolist()
    elif not bars and known:
        extent = tr("Different values: {0}", len(column.meaning.texts[column.meaning.texts != ""]))
    return Summary(known, len(column) - known, answers, extent, bars)
