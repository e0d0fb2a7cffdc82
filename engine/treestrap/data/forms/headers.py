"""Which column of an export holds which question. Its headers may be names or labels."""

from collections import Counter
from dataclasses import dataclass

from treestrap.data.columns.meaning import fold
from treestrap.data.forms.form import Form, Question
from treestrap.data.table import Table

_GROUP_SIGNS = "/-.:_"  # KoboToolbox puts / after a group, ODK Central and SurveyCTO put -


@dataclass(frozen=True)
class Place:
    question: Question
    column: str | None  # None for multiple choice that is exported only as 0/1 columns
    ticks: dict[str, str]  # of multiple choice: each code's 0/1 column
    is_by_label: bool


def places_in(table: Table, form: Form) -> list[Place]:
    """A header that could be either of two questions is given to neither."""
    folded = Counter(map(fold, table.columns))
    headers = {fold(name): name for name in table.columns if folded[fold(name)] == 1}
    # An export has names throughout, or else labels in one language.
    ways = [_places(form, headers, language) for language in (None, *form.languages)]
    return max(ways, key=len)


def _places(form: Form, headers: dict[str, str], language: str | None) -> list[Place]:
    spellings = [_spellings(question, language) for question in form.questions]
    uses = Counter(each for own in spellings for each in own)
    places = []
    for question, own in zip(form.questions, spellings, strict=True):
        stems = [each for each in own if uses[each] == 1]
        column = next((headers[stem] for stem in stems if stem in headers), None)
        ticks = {}
        if question.kind == "several":
            for code, labels in question.answers.items():
                answer = code if language is None else labels.get(language, code)
                for header in (each for stem in stems for each in _tick_headers(stem, answer)):
                    if header in headers and header not in uses:
                        ticks[code] = headers[header]
        if column or ticks:
            places.append(Place(question, column, ticks, language is not None))
    return places


def _spellings(question: Question, language: str | None) -> list[str]:
    """With its groups in front, and then without."""
    path = [*question.groups, question]
    parts = [each.name for each in path]
    if language is not None:
        parts = [each.labels.get(language) or each.name for each in path]
    spellings = [*(sign.join(parts) for sign in _GROUP_SIGNS), parts[-1]]
    return list(dict.fromkeys(map(fold, spellings)))


def _tick_headers(stem: str, answer: str) -> list[str]:
    """As KoboToolbox and ODK Central, SurveyCTO, and REDCap with names or labels write them."""
    plain = answer.replace("-", "_").replace(".", "_")
    ends = [sign + answer for sign in _GROUP_SIGNS]
    ends += (f"_{plain}", f"___{plain}", f" (choice={answer})", f" (choice='{answer}')")
    return [fold(stem + end) for end in ends]
