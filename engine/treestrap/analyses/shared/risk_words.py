"""What a risk-factor table says."""

from collections.abc import Sequence

from treestrap.analyses.base import Result
from treestrap.analyses.shared.decisions import side_of
from treestrap.analyses.shared.entries import TableEntry
from treestrap.analyses.shared.indicator_lines import answer_label
from treestrap.analyses.shared.numbers import in_digits
from treestrap.analyses.shared.wording import (
    Facts,
    answer,
    column_and_level,
    in_its_setting,
    is_level,
    plain,
)
from treestrap.core.text import few, joined, tr
from treestrap.data.table import find_name
from treestrap.methods.subject import Factor

_MOST_NAMED = 8


def effect_words(facts: Facts, entries: Sequence[TableEntry]) -> str:
    row, (factor,) = facts.row, facts.row.about.predictors
    step = next(entry.per for entry in entries if find_name(entry.column, [factor.column]))
    if factor.level is None:
        contrast = tr(
            "for each step up of {step} in {column}",
            step=in_digits(step or 1),
            column=plain(factor.column),
        )
    elif factor.reference is None:
        contrast = tr("when {first} as when it is not", first=is_level(factor))
    else:
        sides = {"first": is_level(factor), "second": factor.reference_answer}
        contrast = tr("when {first} as when it is “{second}”", **sides)
    if row.adjusted and len(entries) > 1:
        contrast = tr("{contrast}, other predictors being equal", contrast=contrast)
    values = {"ratio": facts.value, "contrast": contrast, "interval": facts.interval}
    if row.scale == "log-odds":
        return tr(
            "the odds that {column} is “{level}” are {ratio} times as high {contrast} {interval}",
            **column_and_level(row.about.outcome),
            **values,
        )
    return tr(
        "the share with {answer} is {ratio} times as high {contrast} {interval}",
        answer=answer(row),
        **values,
    )


def findings(result: Result, is_adjusted: bool) -> str:
    """Which factors go with more of the outcome, which with less, and which are unclear."""
    rows = [row for row in result.rows if row.adjusted and row.estimate is not None]
    if not rows or (len(rows) == 1 and not is_adjusted):
        return ""
    sides: dict[str | None, list[Factor]] = {}
    for row in rows:
        sides.setdefault(side_of(row, 0), []).extend(row.about.predictors)
    clear = {factor.column for side in ("above", "below") for factor in sides.get(side, ())}
    unclear = dict.fromkeys(f.column for f in sides.get("unclear", ()) if f.column not in clear)
    assert rows[0].about.outcome
    said, outcome = [], answer_label(rows[0].about.outcome)
    if "above" in sides:
        more = tr(
            "the outcome “{outcome}” is more common where {places}",
            outcome=outcome,
            places=_places(sides["above"]),
        )
        said.append(in_its_setting(rows[0], more))
    if "below" in sides:
        less = tr(
            "the outcome “{outcome}” is less common where {places}",
            outcome=outcome,
            places=_places(sides["below"]),
        )
        said.append(in_its_setting(rows[0], less))
    if unclear:
        names = few(map(plain, unclear), _MOST_NAMED)
        untold = tr(
            "these data cannot tell whether there is an association of “{outcome}” with {factors}",
            outcome=outcome,
            factors=names,
        )
        said.append(in_its_setting(rows[0], untold))
    if said and is_adjusted:
        said.append(tr("Each factor is judged with the others held fixed."))
    return joined(" ", said)


def _places(factors: list[Factor]) -> str:
    def place(factor: Factor) -> str:
        if factor.level is None:
            return tr("{column} is higher", column=plain(factor.column))
        if factor.reference is None:
            return is_level(factor)
        return tr("{first} (vs “{second}”)", first=is_level(factor), second=factor.reference_answer)

    # "A is higher and B is yes" would read as both at once.
    first, *others = map(place, factors)
    return few([first, *(tr("where {place}", place=each) for each in others)], _MOST_NAMED)
