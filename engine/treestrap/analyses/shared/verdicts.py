"""Which of a result's groups lie above its target, which below, and which are unclear."""

from collections.abc import Sequence
from itertools import chain, starmap

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import side_of, target_text
from treestrap.analyses.shared.roles import alike, no_effect, peers
from treestrap.core.text import few, joined, tr
from treestrap.methods.bootstrap.row import Row

_MOST_NAMED = 12


def verdicts(result: Result) -> str:
    """Empty where one row is all there is to judge. Comparisons are judged without a target too."""
    index, rows = result.headline, result.rows
    if rows[index].at is not None:  # the points of a curve are not groups
        return ""
    if result.analysis.target is not None:
        judged = [rows[at] for at in peers(result, index) if rows[at].verdict]
        # Of one column's several answers, the target is about the headline's.
        judged = [row for row in judged if row.of != rows[index].of or _is_like(row, rows[index])]
        sides = _named(judged, [row.verdict for row in judged])
        return _against_target(sides, target_text(result, index)) if len(judged) > 1 else ""
    nothing, judged = no_effect(result, index), [rows[at] for at in alike(result, index)]
    if rows[index].about.role != "comparison" or nothing is None or len(judged) < 2:
        return ""
    found = [side_of(row, nothing) for row in judged]
    sides = _named(judged, ["apart" if side in ("above", "below") else side for side in found])
    said = {
        "apart": tr("These data tell the groups apart for {names}.", names=sides.get("apart")),
        "unclear": tr("They cannot be told apart for {names}.", names=sides.get("unclear")),
    }
    if "apart" not in sides:
        return tr("These data cannot tell the groups apart in any comparison.") if sides else ""
    return joined(" ", (words for side, words in said.items() if side in sides))


def _is_like(row: Row, other: Row) -> bool:
    return row.about.outcome == other.about.outcome


def _against_target(sides: dict[str, str], target: str) -> str:
    said = {
        "above": tr(
            "Above the target of {target}: {names}.", target=target, names=sides.get("above")
        ),
        "below": tr(
            "Below the target of {target}: {names}.", target=target, names=sides.get("below")
        ),
        "unclear": tr(
            "Unclear, as the interval includes {target}: {names}.",
            target=target,
            names=sides.get("unclear"),
        ),
    }
    return joined(" ", (words for side, words in said.items() if side in sides))


def _named(rows: Sequence[Row], sides: Sequence[str | None]) -> dict[str, str]:
    """The rows on each side, each named by what sets it apart from the others."""
    has_terms = len({row.term for row in rows}) > 1
    has_pairs = len({row.about.compared for row in rows}) > 1
    groups: dict[str, dict[str, list[str]]] = {}  # on each side, those of each term
    for row, side in zip(rows, sides, strict=True):
        about = row.about
        levels = [g.label if str(g.level).isdecimal() else g.answer for g in about.groups]
        group = joined(", ", [*levels, about.comparison if has_pairs else ""])
        if side:
            own = groups.setdefault(side, {}).setdefault(row.term, [])
            own.append(group or ("" if has_terms or about.among else about.part) or tr("All"))
    if not has_terms:
        return {side: few(chain(*own.values()), _MOST_NAMED) for side, own in groups.items()}
    if not any(row.about.groups for row in rows):
        return {side: few(own, _MOST_NAMED) for side, own in groups.items()}
    return {side: few(starmap(_in_groups, own.items())) for side, own in groups.items()}


def _in_groups(term: str, groups: list[str]) -> str:
    return tr("{term} ({group})", term=term, group=few(groups, _MOST_NAMED))
