"""A result in one plain sentence."""

from treestrap.analyses.shared.numbers import RATIOS, level
from treestrap.analyses.shared.roles import Role, roles
from treestrap.analyses.shared.survey_sentences import SURVEY_WORDINGS, association
from treestrap.analyses.shared.wording import Facts, Wording, describes, plain, setting, subgroups
from treestrap.methods.bootstrap.row import Result
from treestrap.methods.request import ALL_ROUNDS


def _is(term: str) -> str:
    """From "hiv = positive" to "hiv is “positive”"."""
    name, _, value = term.partition(" = ")
    return f"{plain(name)} is “{value}”" if value else plain(name)


def _comparison(facts: Facts) -> str:
    assert facts.analysis.between
    name, first, second = facts.analysis.between
    here, there = f"where {plain(name)} is “{first}”", f"where it is “{second}”"
    if facts.analysis.compare == "difference":
        return (
            f"{facts.subject} is {facts.size} {facts.direction} {here} than {there} "
            f"{facts.interval(' for the difference')}"
        )
    odds = facts.analysis.compare == "odds-ratio"
    subject = f"the odds that {_is(facts.row.term)} are" if odds else f"{facts.subject} is"
    return f"{subject} {facts.value} times as high {here} as {there} {facts.interval()}"


def _correlation(facts: Facts) -> str:
    if not facts.limits:
        return describes(facts)
    meaning = "it is not clear that they move together"
    if (facts.row.low or 0) > 0:
        meaning = "they tend to rise together"
    elif (facts.row.high or 0) < 0:
        meaning = "one tends to fall as the other rises"
    return f"{describes(facts)}: {meaning}"


def _quantile(facts: Facts) -> str:
    share, name = level(facts.analysis.q or 0), plain(facts.row.term)
    return f"for {share} of people, {name} is at most {facts.value} {facts.interval()}"


def _contrast(facts: Facts, than: str) -> str | None:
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


def _effect(facts: Facts) -> str:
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


def _intercept(facts: Facts) -> str:
    return (
        f"with every predictor at 0 or at its reference, {_modelled(facts)} {facts.value} "
        f"{facts.interval()}"
    )


def _modelled(facts: Facts) -> str:
    of = facts.analysis.of
    if facts.row.scale != "log-odds":
        return f"the average {plain(of)} is"
    chosen = (each.values["level"] for each in facts.result.messages if each.code == "level-chosen")
    return f"the odds that {plain(of)} is “{next(chosen, facts.analysis.level)}” are"


def _two_means(facts: Facts) -> str:
    return ", and ".join(describes(each) for each in facts.everything)


def _curve(facts: Facts) -> str:
    if not facts.is_headline:
        return f"where {facts.row.term}, {_modelled(facts)} {facts.value} {facts.interval()}"
    first, last = facts.everything[0], facts.everything[-1]
    return (
        f"as {plain(facts.analysis.on[0])} goes from {first.row.at:,.6g} to {last.row.at:,.6g}, "
        f"the average {plain(facts.analysis.of)} goes from {first.value} {first.interval()} "
        f"to {last.value} {last.interval()}"
    )


_BY_ROLE: dict[Role, Wording] = {
    "comparison": _comparison,
    "effect": _effect,
    "intercept": _intercept,
}
# Any other question is worded by `describes`.
_BY_QUESTION: dict[str, Wording] = {
    "correlation": _correlation,
    "spearman": _correlation,
    "quantile": _quantile,
    "means": _two_means,
    "curve": _curve,
    **SURVEY_WORDINGS,
}


def sentence(result: Result, index: int | None = None) -> str:
    """About one row, by default the one that answers the question."""
    index = result.headline if index is None else index
    facts = Facts(result, result.rows[index], roles(result)[index])
    wording = _BY_ROLE.get(facts.role) or _BY_QUESTION.get(result.analysis.statistic, describes)
    lacking = f"the comparison of {facts.subject}" if facts.role == "comparison" else facts.row.term
    text = wording(facts) if facts.value else f"there is no estimate for {lacking}"
    text = setting(facts) + text
    return f"{association(facts)}{text[0].upper()}{text[1:]}. {denominator(facts)}".rstrip()


def denominator(facts: Facts) -> str:
    """Whom the row counts: the round, the filters, the subgroup and the answers."""
    analysis, row, basis = facts.analysis, facts.row, facts.result.basis
    if not row.n or not row.of:
        return ""
    answers = basis.answers.get(row.of)
    if answers:
        *others, last = (f"“{answer}”" for answer in answers)
        listed = f"{', '.join(others)} or {last}" if others else last
        whom = f"with {listed} for {plain(row.of)}"
    else:
        whom = f"with a value for {plain(row.of)}"
    if others := [plain(name) for name in (analysis.minus, analysis.over) if name]:
        whom += f" and {others[0]}"
    elif analysis.on:
        whom += " and every other column used"
    places = [*basis.filters, *subgroups(facts)]
    if analysis.between and facts.role == "comparison":
        name, first, second = analysis.between
        places.append(f"{plain(name)} is “{first}” or “{second}”")
    if analysis.in_round not in (None, ALL_ROUNDS):
        places.insert(0, f"the round is “{analysis.in_round}”")
    where = f", where {' and '.join(places)}" if places else ""
    return f"This counts the {row.n:,} {'person' if row.n == 1 else 'people'} {whom}{where}."
