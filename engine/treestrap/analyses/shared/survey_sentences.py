"""The sentences of the questions that take several statistics or methods to answer."""

from treestrap.analyses.shared.numbers import level
from treestrap.analyses.shared.wording import Facts, Wording, describes, plain


def _multiplier(facts: Facts) -> str:
    if facts.row.scale == "share":
        return describes(facts)
    return f"the population is an estimated {facts.value} people {facts.interval()}"


def _under(facts: Facts) -> str:
    return f"under “{facts.row.group}”, {describes(facts)}"


def _methods(facts: Facts) -> str:
    known = [each for each in facts.everything if None not in (each.row.low, each.row.high)]
    if len(known) < 2 or not facts.is_headline:
        return _under(facts)
    narrow, *_, wide = sorted(known, key=lambda each: (each.row.high or 0) - (each.row.low or 0))
    return (
        f"{facts.subject} is {facts.value}. Its {level(facts.analysis.confidence)} interval is "
        f"narrowest under “{narrow.row.group}” ({narrow.limits}) and widest under "
        f"“{wide.row.group}” ({wide.limits})"
    )


def _sensitivity(facts: Facts) -> str:
    if not facts.is_headline:
        return _under(facts)
    first, last = facts.everything[0], facts.everything[-1]
    return (
        f"as the assumed population goes from {first.row.at:,.0f} to {last.row.at:,.0f}, "
        f"{facts.subject} goes from {first.value} {first.interval()} to {last.value} "
        f"{last.interval()}"
    )


def association(facts: Facts) -> str:
    """The test of a two-way table, as a sentence of its own; empty where there is none."""
    p_value = next((row.p_value for row in facts.result.rows if row.p_value is not None), None)
    if p_value is None:
        return ""
    pair = f"{plain(facts.analysis.of)} and {plain(facts.analysis.by)}"
    p = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
    if p_value < 1 - facts.analysis.confidence:
        return f"The data show that {pair} go together ({p}). "
    return f"The data cannot tell whether {pair} go together ({p}). "


SURVEY_WORDINGS: dict[str, Wording] = {
    "multiplier": _multiplier,
    "methods": _methods,
    "sensitivity": _sensitivity,
}
