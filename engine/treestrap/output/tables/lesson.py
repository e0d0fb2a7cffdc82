"""What a lesson's last step drew, in words and tables."""

import numpy as np

from treestrap.analyses.shared.numbers import RATIOS, decimals_for, quoted, unit_of
from treestrap.core.arrays import Ints
from treestrap.core.sheet import Cell, Number, Sheet
from treestrap.methods.bootstrap.lesson import Lesson, PopulationLesson, Steps
from treestrap.methods.catalogue import SCHEMES
from treestrap.methods.weights.shares import Simulated
from treestrap.output.privacy.ledger import answers_of
from treestrap.output.tables.trees import statuses

MOST_ROWS = 2000  # listed or drawn one by one
_FEWEST_TO_COMPARE = 20
_LARGEST = 1e100  # its square is still a number


def unit_name(lesson: Lesson) -> str:
    if lesson.draws_groups:
        return lesson.part.scheme.unit_name
    return "people" if lesson.survey.forest else "rows"


def commentary(steps: Steps) -> str:
    lesson = steps.lesson
    if isinstance(lesson, PopulationLesson):
        return _about_population(steps, lesson)
    own = quoted(lesson.row, lesson.row.estimate)
    if not len(steps):
        scheme = SCHEMES[lesson.part.resample]
        return (
            f"Your sample gives {own}. How much might another differ? The bootstrap imitates "
            "other samples by drawing from yours at random, and putting back what it draws. "
            f"{scheme.label}: {scheme.explanation[0].lower()}{scheme.explanation[1:]}"
        )
    times = steps.times[_one_of_each_unit(lesson)]
    value = quoted(lesson.row, steps.values[-1, 0]) or "no value"
    if isinstance(lesson.units, Simulated):
        return (
            f"Simulated survey {len(steps):,} gives {value}, where your sample gives {own}. This "
            "method recruits new people from a model of the population, so the picture is only a "
            "likeness: each is shown as one of your respondents with the same answer and degree."
        )
    return (
        f"Resample {len(steps):,}: of the {len(times):,} {unit_name(lesson)}, it left out "
        f"{(times == 0).sum():,}, drew {(times == 1).sum():,} once and {(times > 1).sum():,} "
        f"more than once. It holds {steps.times.sum():,} people and gives {value}, where your "
        f"sample gives {own}. The interval comes from the spread of thousands of such values."
    )


def _about_population(steps: Steps, lesson: PopulationLesson) -> str:
    row = lesson.row
    text = (
        f"Suppose your file were the population: the truth is {quoted(row, row.estimate)}. A study "
        f"of {lesson.size:,} {unit_name(lesson)} drew one sample, and found "
        f"{quoted(row, lesson.first_value) or 'no value'}. "
    )
    finite = [values[np.abs(values) < _LARGEST] for values in steps.values.T]
    if min(map(len, finite)) < _FEWEST_TO_COMPARE:
        return text + (
            "Each step draws a fresh sample, which no real study can do, and a resample of the "
            "study's sample, which is what the bootstrap does."
        )
    spreads = [float(values.std(ddof=1)) * (100 if unit_of(row.scale) else 1) for values in finite]
    true, imitated = (Number(size, decimals_for(max(spreads) or 1, 2)) for size in spreads)
    unit = " percentage points" if unit_of(row.scale) else " (log scale)" * (row.scale in RATIOS)
    return text + (
        f"Fresh samples have a standard deviation of {true}{unit}, and resamples of the study's "
        f"sample {imitated}. The bootstrap estimates the spread; it centres on the sample, not on "
        "the truth."
    )


def _one_of_each_unit(lesson: Lesson) -> Ints:
    people = lesson.people
    if lesson.draws_groups:
        return people[np.unique(lesson.units.of[people], return_index=True)[1]]
    return people


def units_sheet(steps: Steps) -> Sheet:
    """How often each row, or each tree, block or cluster, was drawn."""
    lesson, survey = steps.lesson, steps.lesson.survey
    analysis, design, people = lesson.part.sample.analysis, survey.design, _one_of_each_unit(lesson)
    if survey.forest and lesson.draws_groups:
        people = people[np.argsort(survey.forest.tree[people], kind="stable")]
    title = f"{unit_name(lesson).capitalize()} drawn"
    title += f" (the first {MOST_ROWS:,})" * (len(people) > MOST_ROWS)
    people = people[:MOST_ROWS]
    sizes: list[int] = [1] * len(people)
    columns: dict[str, list[Cell]] = {}
    if not lesson.draws_groups:
        columns["Row"] = [int(line) or None for line in survey.table.lines[people]]
        if analysis.of:
            columns[f"“{analysis.of}”"] = [survey.column(analysis.of).cell(at) for at in people]
    else:
        sizes = np.bincount(lesson.units.of[lesson.people])[lesson.units.of[people]].tolist()
        if lesson.part.resample != "trees":
            columns["Number"] = list(range(1, len(people) + 1))
        cluster = lesson.part.sample.sampling.cluster
        if cluster and survey.column(cluster).name not in design.identifiers:
            columns["Cluster"] = [survey.column(cluster).cell(at) for at in people]
        elif survey.forest:
            columns["Tree"] = (survey.forest.tree[people] + 1).tolist()
        columns["People"] = list(sizes)
    columns["Times drawn"] = steps.times[people].tolist()
    return Sheet(title, list(columns), list(zip(*columns.values(), strict=True)), people=sizes)


def status_sheet(steps: Steps) -> Sheet:
    """How many people of each status the data hold, and the last step."""
    lesson = steps.lesson
    name = lesson.part.sample.analysis.of
    status = statuses(lesson.survey, name)
    labels, codes = ["Missing", *status.labels], status.codes[lesson.people] + 1
    own = np.bincount(codes, minlength=len(labels))
    drawn = np.bincount(codes, steps.times[lesson.people], len(labels)).astype(int)
    rows = [
        (labels[code], int(own[code]), int(drawn[code]) if len(steps) else None)
        for code in np.roll(np.arange(len(labels)), -1)
        if own[code]
    ]
    rows.append(("Everyone", int(own.sum()), int(drawn.sum()) if len(steps) else None))
    last = "This sample" if isinstance(lesson, PopulationLesson) else "This resample"
    header = (name or "Status", "Your data", last)
    groups = [[answers_of(lesson.survey, name, lesson.people)]] * len(rows) if name else []
    people = [row[1] for row in rows]
    return Sheet("People of each status", header, rows, people=people, groups=groups)
