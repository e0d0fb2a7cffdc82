"""Which of a result's groups lie above its target, which below, and which are unclear."""

from collections.abc import Sequence
from itertools import chain, starmap

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import no_difference, side_of, target_text
from treestrap.analyses.shared.roles import alike, is_contrast, no_effect, peers
from treestrap.core.text import few, in_quotes, joined, tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.subject import Factor

_MOST_NAMED, _MOST_UNCLEAR = 12, 3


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
    own, nothing, judged = rows[index], no_effect(result, index), _contrasts(result, index)
    if nothing is None or len(judged) < 2:
        return ""
    found = [side_of(row, nothing) for row in judged]
    if not own.about.compared:
        return _of_effects(no_difference(own, nothing), judged, found)
    if not {"above", "below"} & set(found):
        return (
            tr("These data cannot tell the groups apart in any comparison.") if any(found) else ""
        )
    if len({row.about.compared for row in judged}) > 1:
        return _against(in_quotes(own.about.compared.reference_answer), _named(judged, found))
    sides = _named(judged, ["apart" if side in ("above", "below") else side for side in found])
    said = {
        "apart": tr("These data tell the groups apart for {names}.", names=sides.get("apart")),
        "unclear": tr("They cannot be told apart for {names}.", names=sides.get("unclear")),
    }
    return joined(" ", (words for side, words in said.items() if side in sides))


def _contrasts(result: Result, index: int) -> list[Row]:
    """The comparisons or effects that answer the question together with this one."""
    own, rows = result.rows[index].about, [result.rows[at] for at in peers(result, index)]
    if not is_contrast(result, index):
        return []
    if own.role == "effect":
        # The terms of an interaction mean little one by one.
        is_joint = any(len(row.about.predictors) > 1 for row in rows)
        return [] if is_joint else [row for row in rows if row.about.measure == own.measure]
    # A test's specificity matters as much as its sensitivity, but a no only repeats the yes.
    return rows if own.measure else [result.rows[at] for at in alike(result, index)]


def _of_effects(nothing: str, rows: Sequence[Row], found: list[str | None]) -> str:
    """A model has many terms, and the unclear ones would bury the others."""
    sides = _named(rows, found)
    if all(found) and found.count("unclear") > _MOST_UNCLEAR:
        sides["unclear"] = tr("the other terms") if len(sides) > 1 else tr("every term")
    return _against(nothing, sides)


def _against(reference: str, sides: dict[str, str]) -> str:
    said = {
        "above": tr("Clearly above {what}: {names}.", what=reference, names=sides.get("above")),
        "below": tr("Clearly below {what}: {names}.", what=reference, names=sides.get("below")),
        "unclear": tr(
            "Cannot be told apart from {what}: {names}.", what=reference, names=sides.get("unclear")
        ),
    }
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
    has_arms = len({row.about.compared for row in rows}) > 1
    groups: dict[str, dict[str, list[str]]] = {}  # on each side, those of each arm and term
    for row, side in zip(rows, sides, strict=True):
        about = row.about
        arm = _level(about.compared) if about.compared and has_arms else ""
        name = joined(": ", [arm, row.term if has_terms else ""])
        part = "" if name or about.among else about.part
        if side:
            own = groups.setdefault(side, {}).setdefault(name, [])
            own.append(joined(", ", map(_level, about.groups)) or part or tr("All"))
    if not has_terms and not has_arms:
        return {side: few(chain(*own.values()), _MOST_NAMED) for side, own in groups.items()}
    if not any(row.about.groups for row in rows):
        return {side: few(own, _MOST_NAMED) for side, own in groups.items()}
    return {side: few(starmap(_in_groups, own.items())) for side, own in groups.items()}


def _level(factor: Factor) -> str:
    """A bare code gets its column's name."""
    return (
        Factor(factor.column, factor.level).label
        if str(factor.level).isdecimal()
        else factor.answer
    )


def _in_groups(term: str, groups: list[str]) -> str:
    return tr("{term} ({group})", term=term, group=few(groups, _MOST_NAMED))
