"""Cautions that concern some cells of a table. Each stands once, and the cells carry its mark."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Self

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import target_text
from treestrap.analyses.shared.roles import peers
from treestrap.core.messages import Message, note
from treestrap.core.text import tr

SMALL_DENOMINATOR = 25
_SMALL = tr("Rests on fewer than {few} answers, so read it with caution.", few=SMALL_DENOMINATOR)
_RESAMPLES = tr("Some resamples could not estimate it, so its interval may be too narrow.")
_CHAINS = tr("The answers follow the recruitment chains closely. Its interval may be too narrow.")
_ONE_TREE = tr("Nearly all come from one recruitment tree, so it may describe only that tree.")
# Each code has a fixed mark, so that a gap in the marks tells nothing of what is withheld.
_MARKS = {
    "few-observations": ("*", _SMALL),
    "seed-pull": ("†", tr("The choice of seeds has pulled it. Its interval allows for this.")),
    "strong-dependence": ("‡", _CHAINS),
    "dominant-tree": ("#", _ONE_TREE),
    "one-tree": ("#", _ONE_TREE),
    "bottleneck": ("◊", tr("The recruitment trees disagree, so the seeds may sway the estimate.")),
    "invalid-replicates": ("§", _RESAMPLES),
    "no-interval": ("¶", tr("It has no interval: there are too few independent answers.")),
}
# A table's counts show these, or one note stands for them all.
_SHOWN_BY_COUNTS = (
    "missing-values",
    "among-unknown",
    "empty-group",
    "not-asked",
    "multiple-choice",
)


def _against_target(result: Result) -> dict[tuple[str, str], set[int]]:
    if result.analysis.target is None:
        return {}
    target, judged = target_text(result, result.headline), peers(result, result.headline)
    marks = {
        "above": ("▲", tr("The whole interval lies above the target of {target}.", target=target)),
        "below": ("▼", tr("The whole interval lies below the target of {target}.", target=target)),
    }
    rows = result.rows
    return {mark: {at for at in judged if rows[at].verdict == side} for side, mark in marks.items()}


class Marks:
    def __init__(self, result: Result, codes: Collection[str] = _MARKS) -> None:
        """Messages of these codes become marks."""
        self._marked: dict[tuple[str, str], set[int]] = {}
        self._others = []
        self._estimated = {at for at, row in enumerate(result.rows) if row.estimate is not None}
        for message in result.messages:
            if message.code in codes and message.about:
                self._marked.setdefault(_MARKS[message.code], set()).update(message.about)
            else:
                self._others.append(message)

    @classmethod
    def of_repeated(cls, result: Result) -> Self:
        """For a long table, whose other messages name their rows."""
        counts = Counter(message.code for message in result.messages)
        return cls(result, [code for code in _MARKS if counts[code] > 1])

    @classmethod
    def of_grid(cls, result: Result) -> Self:
        """Small denominators and the target have marks too."""
        marks, few = cls(result), _MARKS["few-observations"]
        sizes = enumerate(row.fewest or row.n for row in result.rows)
        small = {at for at, size in sizes if 0 < size < SMALL_DENOMINATOR}
        marks._marked = marks._marked | {few: small} | _against_target(result)
        marks._others = [each for each in marks._others if each.code not in _SHOWN_BY_COUNTS]
        return marks

    def of(self, index: int) -> str:
        return "".join(mark for (mark, _), rows in self._marked.items() if index in rows)

    def notes(self, shown: Iterable[int]) -> list[Message]:
        """For a table that has the estimates of these rows."""
        shown, said = self._estimated.intersection(shown), []
        for (mark, words), rows in self._marked.items():
            if about := tuple(sorted(rows & shown)):
                message = note("mark", "{mark} {words}", mark=mark, words=words)
                said.append(replace(message, about=about))
        return [*said, *self._others]
