"""What a lesson's last step drew, in words and tables."""

import numpy as np

from treestrap.analyses.shared.lesson import Lesson, PopulationLesson, Steps
from treestrap.analyses.shared.numbers import PERCENTAGES, RATIOS, as_quoted, decimals_for
from treestrap.analyses.shared.scales import stretch
from treestrap.core.arrays import Ints
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, capitalised, in_quotes, joined, tr, tr_count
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
    return tr("people") if lesson.survey.forest else tr("rows")


def commentary(steps: Steps) -> str:
    lesson = steps.lesson
    if isinstance(lesson, PopulationLesson):
        return _about_population(steps, lesson)
    own = as_quoted(lesson.row, lesson.row.estimate)
    if not len(steps):
        scheme = SCHEMES[lesson.part.resample]
        return tr(
            "Your sample gives {own}. How much might another differ? The bootstrap imitates other "
            "samples by drawing from yours at random, and putting back what it draws. {method}. "
            "{explanation}",
            own=own,
            method=scheme.label,
            explanation=scheme.explanation,
        )
    times = steps.times[_one_of_each_unit(lesson)]
    value = as_quoted(lesson.row, steps.values[-1, 0]) or tr("no value")
    values = {"number": len(steps), "value": value, "own": own}
    if isinstance(lesson.units, Simulated):
        return tr(
            "Simulated survey {number} gives {value}, where your sample gives {own}. This method "
            "recruits new people from a model of the population, so the picture is only a "
            "likeness: each is shown as one of your respondents with the same answer and degree.",
            **values,
        )
    people = tr_count("{count} person", "{count} people", int(steps.times.sum()))
    return tr(
        "Resample {number}: of the {total} {units}, it left out {never}, drew {once} once and "
        "{more} more than once. It holds {people} and gives {value}, where your sample "
        "gives {own}. The interval comes from the spread of thousands of such values.",
        total=len(times),
        units=unit_name(lesson),
        never=int((times == 0).sum()),
        once=int((times == 1).sum()),
        more=int((times > 1).sum()),
        people=people,
        **values,
    )


def _about_population(steps: Steps, lesson: PopulationLesson) -> str:
    row = lesson.row
    start = tr(
        "Suppose your file were the population: the truth is {truth}. A study of {size} {units} "
        "drew one sample, and found {found}.",
        truth=as_quoted(row, row.estimate),
        size=lesson.size,
        units=unit_name(lesson),
        found=as_quoted(row, lesson.first_value) or tr("no value"),
    )
    finite = [values[np.abs(values) < _LARGEST] for values in steps.values.T]
    if min(map(len, finite)) < _FEWEST_TO_COMPARE:
        rest = tr(
            "Each step draws a fresh sample, which no real study can do, and a resample of the "
            "study's sample, which is what the bootstrap does."
        )
        return joined(" ", [start, rest])
    spreads = [float(values.std(ddof=1)) * stretch(row.scale) for values in finite]
    true, imitated = (Number(size, decimals_for(max(spreads) or 1, 2)).words for size in spreads)
    if row.scale in PERCENTAGES:
        true = tr_count("{count} percentage point", "{count} percentage points", true)
    elif row.scale in RATIOS:
        true = tr("{name} (log scale)", name=true)
    rest = tr(
        "Fresh samples have a standard deviation of {true}, and resamples of the study's sample "
        "{imitated}. The bootstrap estimates the spread; it centres on the sample, not on the "
        "truth.",
        true=true,
        imitated=imitated,
    )
    return joined(" ", [start, rest])


def _one_of_each_unit(lesson: Lesson) -> Ints:
    people = lesson.people
    if lesson.draws_groups:
        return people[np.unique(lesson.units.of[people], return_index=True)[1]]
    return people


def units_sheet(steps: Steps) -> Sheet:
    """How often each row, or each tree, block or cluster, was drawn."""
    lesson, survey = steps.lesson, steps.lesson.survey
    analysis, design, people = lesson.part.sample.request, survey.design, _one_of_each_unit(lesson)
    if survey.forest and lesson.draws_groups:
        people = people[np.argsort(survey.forest.tree[people], kind="stable")]
    title = capitalised(tr("{units} drawn", units=unit_name(lesson)))
    if len(people) > MOST_ROWS:
        title = tr("{title} (the first {count})", title=title, count=MOST_ROWS)
    people = people[:MOST_ROWS]
    sizes: list[int] = [1] * len(people)
    columns: dict[str, list[Cell]] = {}
    if not lesson.draws_groups:
        columns[tr("Row")] = [int(line) or None for line in survey.table.lines[people]]
        if analysis.of:
            columns[in_quotes(analysis.of)] = [survey.column(analysis.of).cell(at) for at in people]
    else:
        sizes = np.bincount(lesson.units.of[lesson.people])[lesson.units.of[people]].tolist()
        if lesson.part.resample != "trees":
            columns[tr("Number")] = list(range(1, len(people) + 1))
        cluster = lesson.part.sample.sampling.cluster
        if cluster and survey.column(cluster).name not in design.identifiers:
            columns[tr("Cluster")] = [survey.column(cluster).cell(at) for at in people]
        elif survey.forest:
            columns[tr("Tree")] = (survey.forest.tree[people] + 1).tolist()
        columns[tr("People")] = list(sizes)
    columns[tr("Times drawn")] = steps.times[people].tolist()
    return Sheet(title, list(columns), list(zip(*columns.values(), strict=True)), people=sizes)


def status_sheet(steps: Steps) -> Sheet:
    """How many people of each status the data hold, and the last step."""
    lesson = steps.lesson
    name = lesson.part.sample.request.of
    status = statuses(lesson.survey, name)
    labels, codes = [tr("Missing"), *status.labels], status.codes[lesson.people] + 1
    own = np.bincount(codes, minlength=len(labels))
    drawn = np.bincount(codes, steps.times[lesson.people], len(labels)).astype(int)
    rows = [
        (labels[code], int(own[code]), int(drawn[code]) if len(steps) else None)
        for code in np.roll(np.arange(len(labels)), -1)
        if own[code]
    ]
    rows.append((tr("Everyone"), int(own.sum()), int(drawn.sum()) if len(steps) else None))
    last = tr("This sample") if isinstance(lesson, PopulationLesson) else tr("This resample")
    header = (name or tr("Status"), tr("Your data"), last)
    groups = [[answers_of(lesson.survey, name, lesson.people)]] * len(rows) if name else []
    people = [row[1] for row in rows]
    return Sheet(tr("People of each status"), header, rows, people=people, groups=groups)
