"""A result in one plain sentence."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result, Row
from treestrap.catalog import QUESTIONS
from treestrap.presentation.numbers import RATIOS, level, reading, unit_of
from treestrap.presentation.roles import Role, roles
from treestrap.presentation.sheet import Number
from treestrap.survey import RECRUITER


@dataclass(frozen=True)
class _Facts:
    """One row, with its numbers in words."""

    result: Result
    row: Row
    role: Role

    @property
    def analysis(self) -> Analysis:
        return self.result.analysis

    @property
    def value(self) -> str:
        return str(reading(self.row)[0])

    @property
    def size(self) -> str:
        """The estimate without its sign."""
        return self._worded(reading(self.row)[0]).removeprefix("-") + unit_of(self.row.scale)

    @property
    def direction(self) -> str:
        return "lower" if (self.row.estimate or 0) < 0 else "higher"

    def interval(self, of: str = "") -> str:
        _, low, high = reading(self.row)
        if low is None or high is None:
            return "(no interval)"
        shown = [self._worded(limit) + "%" * (self.row.scale == "share") for limit in (low, high)]
        return f"({level(self.analysis.confidence)} interval{of} {' to '.join(shown)})"

    def _worded(self, value: Number | None) -> str:
        return str(value).removesuffix("%")


def plain(column: str | None) -> str:
    """A column's name as it stands in a sentence."""
    name = column or ""
    return f"the recruiter's {name.removeprefix(RECRUITER)}" if name.startswith(RECRUITER) else name


def statistic_name(analysis: Analysis) -> str:
    if analysis.statistic == "quantile" and analysis.q is not None:
        return f"{level(analysis.q)} quantile"
    return QUESTIONS[analysis.statistic].label


def _is(term: str) -> str:
    """From "hiv = positive" to "hiv is “positive”"."""
    name, _, value = term.partition(" = ")
    return f"{plain(name)} is “{value}”" if value else plain(name)


def _answer(term: str) -> str:
    """From "hiv = positive" to "“positive” for hiv"."""
    name, _, value = term.partition(" = ")
    return f"“{value}” for {plain(name)}"


def _subject(facts: _Facts) -> str:
    if facts.analysis.statistic in ("correlation", "spearman"):
        kind = statistic_name(facts.analysis).lower()
        return f"the {kind} between {plain(facts.analysis.of)} and {plain(facts.analysis.on[0])}"
    if facts.analysis.over:
        return (
            f"the ratio of total {plain(facts.analysis.of)} to total {plain(facts.analysis.over)}"
        )
    if " = " in facts.row.term and "share" in QUESTIONS[facts.analysis.statistic].gives:
        return f"the share with {_answer(facts.row.term)}"
    return f"the {statistic_name(facts.analysis).lower()} of {plain(facts.row.term)}"


def _describes(facts: _Facts) -> str:
    return f"{_subject(facts)} is {facts.value} {facts.interval()}"


def _share(facts: _Facts) -> str:
    return f"an estimated {facts.value} of people have {_answer(facts.row.term)} {facts.interval()}"


def _comparison(facts: _Facts) -> str:
    assert facts.analysis.between
    name, first, second = facts.analysis.between
    here, there = f"where {plain(name)} is “{first}”", f"where it is “{second}”"
    if facts.analysis.compare == "difference":
        return (
            f"{_subject(facts)} is {facts.size} {facts.direction} {here} than {there} "
            f"{facts.interval(' for the difference')}"
        )
    odds = facts.analysis.compare == "odds-ratio"
    subject = f"the odds that {_is(facts.row.term)} are" if odds else f"{_subject(facts)} is"
    return f"{subject} {facts.value} times as high {here} as {there} {facts.interval()}"


def _correlation(facts: _Facts) -> str:
    meaning = "it is not clear that they move together"
    if (facts.row.low or 0) > 0:
        meaning = "they tend to rise together"
    elif (facts.row.high or 0) < 0:
        meaning = "one tends to fall as the other rises"
    return f"{_describes(facts)}: {meaning}"


def _quantile(facts: _Facts) -> str:
    share, name = level(facts.analysis.q or 0), plain(facts.row.term)
    return f"for {share} of people, {name} is at most {facts.value} {facts.interval()}"


def _contrast(facts: _Facts, than: str) -> str | None:
    """What a regression's term sets against what; None for a term of an interaction."""
    term, predictors = facts.row.term, facts.analysis.on
    name, _, value = term.partition(" = ")
    if name not in predictors or any(name in each.split("*") for each in predictors if "*" in each):
        return None
    if not value:
        return f"for each step up of 1 in {plain(name)}"
    value, _, reference = value.removesuffix(")" * (" (vs " in value)).partition(" (vs ")
    other = f"“{reference}”" if reference else "not"
    return f"when {plain(name)} is “{value}” {than} when it is {other}"


def _effect(facts: _Facts) -> str:
    analysis, scale = facts.analysis, facts.row.scale
    contrast = _contrast(facts, "as" if scale in RATIOS else "than")
    if contrast is None:
        kind = RATIOS.get(scale, "Coefficient").lower()
        return (
            f"the {kind} for {facts.row.term} is {facts.value} {facts.interval()}; read it "
            "together with the other terms of its interaction"
        )
    contrast += ", other predictors being equal" * (len(analysis.on) > 1)
    if scale in RATIOS:
        return f"{_modelled(facts)} {facts.value} times as high {contrast} {facts.interval()}"
    change = facts.interval(" for the change")
    return f"{_modelled(facts)} {facts.size} {facts.direction} {contrast} {change}"


def _intercept(facts: _Facts) -> str:
    return (
        f"with every predictor at 0 or at its reference, {_modelled(facts)} {facts.value} "
        f"{facts.interval()}"
    )


def _modelled(facts: _Facts) -> str:
    of, yes = facts.analysis.of, facts.analysis.level
    if facts.row.scale != "log-odds":
        return f"the average {plain(of)} is"
    return f"the odds that {plain(of)} is {'a yes' if yes is None else f'“{yes}”'} are"


def _alongside(facts: _Facts) -> list[_Facts]:
    """The rows of the same group that have an estimate."""
    rows = [row for row in facts.result.rows if row.group == facts.row.group]
    return [replace(facts, row=row) for row in rows if row.estimate is not None]


def _two_means(facts: _Facts) -> str:
    return ", and ".join(
        f"the mean of {plain(each.row.term)} is {each.value} {each.interval()}"
        for each in _alongside(facts)
    )


def _curve(facts: _Facts) -> str:
    along = _alongside(facts)
    first, last = along[0], along[-1]
    return (
        f"as {plain(facts.analysis.on[0])} goes from {first.row.at:.4g} to {last.row.at:.4g}, the "
        f"average {plain(facts.analysis.of)} goes from {first.value} {first.interval()} to "
        f"{last.value} {last.interval()}"
    )


def _any_row(facts: _Facts) -> str:
    if facts.row.scale == "share" and " = " in facts.row.term:
        return _share(facts)
    return f"the estimate for {facts.row.term} is {facts.value} {facts.interval()}"


Wording = Callable[[_Facts], str]
_BY_ROLE: dict[Role, Wording] = {
    "comparison": _comparison,
    "effect": _effect,
    "intercept": _intercept,
}
# A question that is not here is worded by _any_row.
_BY_QUESTION: dict[str, Wording] = {
    **dict.fromkeys(["mean", "median", "sd", "ratio"], _describes),
    **dict.fromkeys(["correlation", "spearman"], _correlation),
    "quantile": _quantile,
    "means": _two_means,
    "curve": _curve,
}


def _setting(facts: _Facts) -> str:
    """Whom the row describes, as the start of a sentence."""
    analysis, group = facts.analysis, facts.row.group
    if not group or QUESTIONS[analysis.statistic].composite:
        return f"for {group}, " if group else ""
    columns = [analysis.by] * bool(analysis.by)
    if analysis.between and facts.role == "comparison":
        group = group.partition(": ")[0]
    elif analysis.between:
        columns.append(analysis.between[0])
    values = group.split(": ", len(columns) - 1)
    places = [f"{plain(name)} is “{value}”" for name, value in zip(columns, values, strict=False)]
    return f"where {' and '.join(places)}, " if places else ""


def sentence(result: Result, index: int | None = None) -> str:
    """About one row, by default the one that answers the question."""
    index = result.headline if index is None else index
    facts = _Facts(result, result.rows[index], roles(result)[index])
    if reading(facts.row)[0] is None:
        text = f"there is no estimate for {facts.row.term}"
    else:
        wording = _BY_QUESTION.get(result.analysis.statistic, _any_row)
        text = _BY_ROLE.get(facts.role, wording)(facts)
    text = _setting(facts) + text
    return f"{text[0].upper()}{text[1:]}."
