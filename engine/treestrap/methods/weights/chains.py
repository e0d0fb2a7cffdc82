"""Who recruited whom, by answer: what RDS-I, HCG and the model-based bootstraps are built on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import few, tr
from treestrap.data.survey import Survey
from treestrap.methods.request import Request
from treestrap.methods.subject import Factor

MOST_GROUPS = 12


@dataclass(frozen=True, eq=False)
class Chains:
    """Each array has an entry for each of one site's people, in the order of recruitment."""

    people: Ints
    factors: list[Factor]  # one for each group
    group: Ints  # -1 where the answer is missing
    source: Ints  # the recruiter's group; -1 for seeds, and where that answer is missing
    is_seed: Bools

    @property
    def size(self) -> int:
        return len(self.factors)

    @property
    def names(self) -> list[str]:
        return [factor.label for factor in self.factors]

    @cached_property
    def known(self) -> Bools:
        return self.group >= 0

    @cached_property
    def paired(self) -> Bools:
        return self.known & (self.source >= 0)

    @cached_property
    def transitions(self) -> Floats:
        """How many recruits of each group (columns) each group (rows) brought in."""
        cells = (self.source * self.size + self.group)[self.paired]
        return np.bincount(cells, minlength=self.size**2).reshape(self.size, -1).astype(float)

    def totals(self, values: Floats) -> Floats:
        return np.bincount(self.group[self.known], values[self.known], self.size).astype(float)

    def named(self, groups: Bools) -> str:
        return few(f"“{self.names[group]}”" for group in np.flatnonzero(groups))

    def never_recruit(self) -> list[Message]:
        idle = self.transitions.sum(axis=1) == 0
        if self.size < 2 or not idle.any():
            return []
        return [
            warning(
                "never-recruits",
                "Nobody with {group} recruited anyone who answered, so this method has to guess "
                "whom "
                "they would recruit. Prefer a method that does not model recruitment.",
                group=self.named(idle),
            )
        ]


_THIRDS = (tr("lowest third"), tr("middle third"), tr("top third"))


def outcome_groups(survey: Survey, request: Request) -> tuple[Ints, list[Factor]]:
    """Each person's answer, or their third of the sample if the outcome is a measurement."""
    if not request.of:
        raise InputError("no-outcome", "This method needs an outcome column (the option of).")
    column = survey.column(request.of)
    is_share = request.level is not None or "share" in request.traits
    if column.kind != "number" or is_share or len(column.levels) <= 3:
        return column.codes, [Factor(column.name, level) for level in column.levels]
    cuts = np.quantile(column.numbers[column.known], [1 / 3, 2 / 3])
    thirds = np.where(column.known, np.searchsorted(cuts, column.numbers), -1)
    return thirds, [Factor(column.name, third) for third in _THIRDS]


def chains_of(survey: Survey, request: Request, people: Ints) -> Chains:
    assert survey.forest
    codes, names = outcome_groups(survey, request)
    present = np.unique(codes[people][codes[people] >= 0])
    if not 0 < len(present) <= MOST_GROUPS:
        raise InputError(
            "too-many-groups" if len(present) else "no-answers",
            "This method models recruitment between the answers of “{column}”, and needs from 1 "
            "to {most} different answers. There are {count}.",
            column=request.of,
            most=MOST_GROUPS,
            count=len(present),
        )
    number = np.full(len(names) + 1, -1)  # the last entry serves code -1
    number[present] = np.arange(len(present))
    recruiter = survey.forest.recruiter[people]
    source = np.where(recruiter < 0, -1, number[codes[recruiter]])
    return Chains(people, [names[c] for c in present], number[codes[people]], source, recruiter < 0)


def by_row(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


def tally(cells: Ints, count: int, values: Floats | Bools | None = None) -> Floats:
    """For each row of `cells`, how often each of `count` cells occurs, or their values' totals."""
    flat = (cells + np.arange(len(cells))[:, None] * count).ravel()
    weights = None if values is None else np.broadcast_to(values, cells.shape).ravel()
    return np.bincount(flat, weights, len(cells) * count).reshape(-1, count).astype(float)
