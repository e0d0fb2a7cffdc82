"""Whose answers a reader has been given the sum of, and what more they may be given.

A share or a mean is a sum over some people, so a reader can work out any linear combination of
those on show. A number may go out unless some such combination would then involve too few people.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Bools, Floats, Ints
from treestrap.core.sheet import Group
from treestrap.data.survey import RECRUITER, Survey

_MOST_ENTRIES, _MOST_TRIALS = 4_000_000, 2000  # what would be slower to check is withheld
_ROUNDING = 1e-9


def answers_of(survey: Survey, name: str, people: Ints) -> Group:
    """Those of the people who have a value. A recruiter's value is the recruiter's own answer."""
    column = survey.column(name)
    if survey.forest and column.name not in survey.table.columns and name.startswith(RECRUITER):
        recruiters = np.unique(survey.forest.recruiter[people])
        return answers_of(survey, name.removeprefix(RECRUITER), recruiters[recruiters >= 0])
    return Group(column.name, people[column.known[people]])


def without_gaps(codes: Ints, asked: Bools) -> Ints:
    """Each person's group, with those who were asked and did not say counted in the largest.

    No reader knows who they are. As a group of their own, two blanks would withhold half a table.
    """
    largest = np.bincount(codes[asked & (codes >= 0)], minlength=1).argmax()
    return np.where(asked & (codes < 0), largest, codes)


@dataclass
class _Sums:
    """An orthonormal basis of one column's sums. People whom no sum tells apart share a cell."""

    cell: Ints
    sizes: Ints
    basis: Floats  # sums × cells

    def add(self, people: Ints, against: Ints) -> None:
        self._cut(people)
        self._cut(against)
        rest = np.zeros(len(self.sizes))
        rest[self.cell[people]] = 1
        rest[self.cell[against]] = -len(people) / max(len(against), 1)
        for _ in range(2):  # the second pass removes the rounding error of the first
            rest = rest - self.basis @ (rest * self.sizes) @ self.basis
        if (square := rest**2 @ self.sizes) > _ROUNDING:
            self.basis = np.vstack([self.basis, rest / np.sqrt(square)])

    def isolates(self, most: int) -> bool:
        """Whether some combination involves only `most` people or fewer, or it is hard to tell."""
        small = self.sizes <= most
        sizes = self.sizes[small].astype(float)
        trials = _trials(self.basis[:, small] * np.sqrt(sizes), sizes, most)
        return any(found or count > _MOST_TRIALS for count, found in enumerate(trials))

    def _cut(self, people: Ints) -> None:
        """Cut in two any cell that the people only partly fill."""
        own, count = self.cell[people], len(self.sizes)
        inside = np.bincount(own, minlength=count)
        cut = np.flatnonzero((inside > 0) & (inside < self.sizes))
        if len(cut):
            moved = np.arange(count)
            moved[cut] = count + np.arange(len(cut))
            self.cell[people] = moved[own]
            self.sizes[cut] -= inside[cut]
            self.sizes = np.append(self.sizes, inside[cut])
            self.basis = np.hstack([self.basis, self.basis[:, cut]])


def _trials(basis: Floats, sizes: Floats, most: float) -> Iterator[bool]:
    """For each cell that could be part of a combination of `most` people, whether it ends one.

    The leverages of those in a combination add up to 1 or more, so one has at least 1 / `most`.
    Leaving that cell out of the data leaves a combination of the others, which is sought likewise.
    """
    leverage, sizes = np.einsum("sc,sc->c", basis, basis), sizes.copy()
    for cell in np.flatnonzero((sizes <= most) & (leverage * most > sizes - _ROUNDING)):
        yield bool(leverage[cell] > 1 - _ROUNDING)
        others, sizes[cell] = most - sizes[cell], np.inf  # so that it is not tried again
        if others:
            gain = basis[:, cell] @ basis / np.sqrt(1 - leverage[cell])
            yield from _trials(np.vstack([basis, gain]), sizes, others)


class Ledger:
    def __init__(self, size: int, fewest: int) -> None:
        """For a survey of `size` people, of whom any `fewest` together may be described."""
        self.size, self.fewest = size, fewest
        self._columns: dict[str, _Sums] = {}

    def admits(self, *groups: Group) -> bool:
        """Whether one more number, made of these sums, may go out. If so, it now counts as out."""
        if any(0 < len(group.people) < self.fewest for group in groups):
            return False
        touched = [self._sums(name) for name in {group.column for group in groups}]
        if any(sums.basis.size > _MOST_ENTRIES for sums in touched):
            return False
        before = [len(sums.basis) for sums in touched]
        for group in groups:
            self._sums(group.column).add(group.people, group.against)
        grown = (s for s, count in zip(touched, before, strict=True) if len(s.basis) > count)
        if not any(sums.isolates(self.fewest - 1) for sums in grown):
            return True
        for sums, count in zip(touched, before, strict=True):
            sums.basis = sums.basis[:count]
        return False

    def _sums(self, column: str) -> _Sums:
        if column not in self._columns:
            everyone = np.zeros(self.size, np.intp)
            self._columns[column] = _Sums(everyone, np.array([self.size]), np.zeros((0, 1)))
        return self._columns[column]
