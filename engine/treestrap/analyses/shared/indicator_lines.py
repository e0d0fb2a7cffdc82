"""What the lines of a table of indicators are called, and in which order they stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from treestrap.analyses.base import Result
from treestrap.analyses.shared.entries import TableEntry
from treestrap.analyses.shared.grid import Line
from treestrap.analyses.shared.numbers import Digits, decimals_for
from treestrap.core.text import column_words, joined, tr
from treestrap.data.columns.answer_words import POSITIVE, bare, is_no_answer, is_yes
from treestrap.data.formulas.domain import among_words
from treestrap.data.labels import section_words
from treestrap.data.table import find_name
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import Factor

Answers = dict[Factor, dict[tuple[Factor, ...], int]]  # each answer's row in each group


def indicator_lines(result: Result, entries: Sequence[TableEntry]) -> list[Line]:
    listed = dict.fromkeys(entry.column for entry in entries)
    found: dict[tuple[str | None, frozenset[str | None]], Answers] = {}
    common = result.analysis.among or ""
    chosen = {entry.among for entry in entries}  # a trend may add a condition of its own
    for at, row in enumerate(result.rows):
        about = row.about
        if about.outcome and about.role == "estimate":
            own = frozenset({*chosen.intersection(about.among), common, ""})
            key = find_name(about.outcome.column, listed), own
            found.setdefault(key, {}).setdefault(about.outcome, {})[about.groups] = at
    digits, lines = Digits(result.rows), []
    for entry in entries:
        answers = found.get((entry.column, frozenset({entry.among, common, ""})), {})
        for line in _lines(result, entry, answers):
            rows = [result.rows[at] for at in line.rows.values()]
            if line.decimals is None and rows[0].scale == "number":  # alike along the line
                line = replace(line, decimals=_decimals(rows, digits))
            lines.append(line)
    return _in_sections(lines, is_asked=any(entry.heading for entry in entries))


def _decimals(rows: Sequence[Row], digits: Digits) -> int:
    """Three digits, as in a mean age of 27.3, unless the interval is too narrow for so few."""
    if all(v % 1 == 0 for row in rows for v in (row.estimate, row.low, row.high) if v):
        return 0
    first = rows[0]
    decimals = digits.decimals(first)
    if first.estimate and first.low is not None and first.high and first.high > first.low:
        enough = decimals_for(abs(first.estimate), 3), decimals_for((first.high - first.low) / 2, 1)
        decimals = min(decimals, max(enough))
    return max(decimals, 0)


def _lines(result: Result, entry: TableEntry, answers: Answers) -> Iterator[Line]:
    # "Don't know" and "Indeterminate" come last.
    for outcome in sorted(answers, key=lambda each: is_no_answer(each.level or "")):
        section = entry.heading or section_words(result.basis.sections.get(outcome.column, ""))
        line = Line("", answers[outcome], section=section, decimals=entry.decimals)
        is_skipped = outcome.column in result.basis.skipped
        name = _label(entry, column_words(outcome.column), is_skipped)
        if len(answers) > 1:
            yield replace(line, label=outcome.answer, under=name)
        elif outcome.level is not None:
            yield replace(line, label=_label(entry, answer_label(outcome), is_skipped))
        elif entry.summary == "median":
            measure = tr("the median of “{indicator}”", indicator=name)
            yield replace(line, label=tr("{indicator} (median)", indicator=name), measure=measure)
        else:
            measure = tr("the mean of “{indicator}”", indicator=name)
            yield replace(line, label=tr("{indicator} (mean)", indicator=name), measure=measure)


def answer_label(outcome: Factor) -> str:
    """A plain yes goes without saying."""
    name = column_words(outcome.column)
    if is_yes(str(outcome.level)) and bare(str(outcome.level)) not in POSITIVE:
        return name
    return joined(": ", [name, outcome.answer])


def _label(entry: TableEntry, usual: str, is_skipped: bool) -> str:
    """84% on treatment is not of everyone, if only those with a diagnosis were asked."""
    if is_skipped and not entry.among:
        usual = tr("{indicator} (of those asked)", indicator=usual)
    return entry.label or joined(", ", [usual, entry.among and among_words(entry.among)])


def _in_sections(lines: list[Line], is_asked: bool) -> list[Line]:
    """Each section's lines together. A form's heading over the whole table would say nothing."""
    order = list(dict.fromkeys(line.section for line in lines))
    if len(order) == 1 and not is_asked:
        return [replace(line, section="") for line in lines]
    # Those without a section come first, or they would seem to be in the one above.
    lines = sorted(lines, key=lambda line: order.index(line.section) if line.section else -1)
    if is_asked:
        return lines
    return [replace(line, section=line.section or tr("General")) for line in lines]
