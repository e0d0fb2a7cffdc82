"""Turn a regression's predictors into named columns of numbers."""

from functools import reduce
from itertools import combinations

import numpy as np

from treestrap.core.arrays import Floats
from treestrap.core.messages import InputError
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import require_settled
from treestrap.data.survey import RECRUITER
from treestrap.methods.statistics.base import refuse_overlapping
from treestrap.methods.statistics.sample import Sample
from treestrap.methods.subject import Factor

MOST_COEFFICIENTS = 300
_MOST_CELLS = 50_000_000  # rows × coefficients; fitting so many takes about 2 GB
Coefficient = tuple[Factor, ...]  # several make an interaction
INTERCEPT: Coefficient = ()
Encoded = dict[Coefficient, Floats]


def model_effects(sample: Sample, yes: int | None) -> list[Encoded]:
    """The intercept's column, then each predictor's. `yes` is the outcome's level."""
    effects: dict[frozenset[str], tuple[str, ...]] = {}
    for predictor in sample.request.on:
        parts = sample.survey.predictor_parts(predictor)
        for size in range(1, len(parts) + 1):
            for names in combinations(parts, size):
                effects.setdefault(frozenset(names), names)
    coded: list[Encoded] = [{INTERCEPT: np.ones(len(sample))}]
    for names in effects.values():
        coded.append(reduce(_interact, (_encode(sample, name, yes) for name in names)))
        _refuse_too_many(sum(map(len, coded)), len(sample))
    return coded


def smallest_groups(effects: list[Encoded]) -> dict[Coefficient, int]:
    """For each coefficient that sets one group against another, the size of the smaller."""
    sizes: dict[Coefficient, int] = {}
    for effect in effects[1:]:
        marked = {name: x > x.min() for name, x in effect.items()}
        if all((x[marked[name]] == x.max()).all() for name, x in effect.items()):
            reference = int((~np.logical_or.reduce(list(marked.values()))).sum())
            sizes |= {name: min(int(has.sum()), reference) for name, has in marked.items()}
            sizes[INTERCEPT] = min(reference, sizes.get(INTERCEPT, reference))
    return sizes


def _refuse_too_many(count: int, rows: int) -> None:
    most = min(MOST_COEFFICIENTS, _MOST_CELLS // rows)
    if count > most:
        raise InputError(
            "too-many-coefficients",
            "These predictors need {count} coefficients or more; here the limit is {most}.",
            count=count,
            most=most,
        )


def _interact(first: Encoded, second: Encoded) -> Encoded:
    _refuse_too_many(len(first) * len(second), len(next(iter(first.values()))))
    return {(*a, *b): x * y for a, x in first.items() for b, y in second.items()}


def _encode(sample: Sample, name: str, yes: int | None) -> Encoded:
    column, outcome = sample.survey.column(name), sample.outcome
    refuse_overlapping(column)
    if column is outcome:
        raise InputError("outcome-as-predictor", "“{name}” cannot predict itself.", name=name)
    if yes is not None and _is_recruiters(sample, column):
        level = outcome.levels[yes]
        recruiters = sample.survey.column(RECRUITER + outcome.name)
        code = recruiters.levels.index(level) if level in recruiters.levels else -2
        return {(Factor(name, level),): (recruiters.codes[sample.people] == code).astype(float)}
    if column.kind == "number" and not sample.survey.is_tree(column):
        require_settled(column.doubts, "slope")
        return {(Factor(name),): sample.numbers(name)}
    reference, *others = sample.levels(column)
    _refuse_too_many(len(others), len(sample))
    if not others:
        raise InputError(
            "constant-predictor",
            "“{name}” is “{level}” for everyone in the analysis, so it cannot be a predictor.",
            name=name,
            level=column.levels[reference],
        )
    codes = column.codes[sample.people]
    against = column.levels[reference]
    return {
        (Factor(name, column.levels[code], against),): (codes == code).astype(float)
        for code in others
    }


def _is_recruiters(sample: Sample, column: Column) -> bool:
    """Whether the column is the recruiter's value of the outcome, under whatever name."""
    if not sample.survey.forest:
        return False
    recruiters = sample.survey.column(RECRUITER + sample.outcome.name)
    if column is recruiters:
        return True
    if not column.has_categories or not recruiters.known[sample.everyone].all():
        return False
    ours, theirs = (
        np.array([level.casefold() for level in c.levels])[c.codes[sample.everyone]]
        for c in (column, recruiters)
    )
    return bool((ours == theirs).all())
