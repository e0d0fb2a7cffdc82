"""A denominator: the people who meet a condition, within the design of the whole survey."""

from dataclasses import replace

from treestrap.core.messages import InputError, note
from treestrap.core.text import column_words, quoted, tr
from treestrap.data.columns.doubts import require_settled
from treestrap.data.formulas.evaluating import computed
from treestrap.data.formulas.spelling import in_words, said_yes_to
from treestrap.data.links.findings import Finding
from treestrap.data.survey import Survey


def among_words(condition: str) -> str:
    match said_yes_to(condition):
        case [name]:
            return tr("in the group “{column}”", column=column_words(name))
        case [_, *_] as names:
            groups = quoted(map(column_words, names), len(names))
            return tr("among those with a yes for {columns}", columns=groups)
    return tr("among those where {condition}", condition=in_words(condition))


def among(survey: Survey, condition: str | None) -> Survey:
    """The others keep their weights and their places in trees, clusters and strata."""
    if not condition or condition in survey.among:
        return survey
    column = computed(survey, condition, condition, is_condition=True)
    require_settled(column.doubts)
    meets = survey.included & column.holding(["yes"])
    if not meets.any():
        raise InputError(
            "nobody-among",
            "There is nobody where {condition}, so there is no denominator.",
            condition=in_words(condition),
        )
    messages = list(column.messages)
    if (unknown := survey.included & ~column.known).any():
        said = note(
            "among-unknown",
            "For {count} of the rows, a missing value leaves open whether {condition}. They are "
            "not in the denominator.",
            rows=survey.lines(unknown),
            count=int(unknown.sum()),
            condition=in_words(condition),
        )
        messages.append(said)

    def narrowing(code: int) -> Survey:
        return among(survey.one_round(code), condition)

    return replace(
        survey,
        included=meets,
        among=(*survey.among, condition),
        whole=survey.whole or survey,
        findings=(*survey.findings, *map(Finding, messages)),
        narrowing=survey.narrowing and narrowing,
    )
