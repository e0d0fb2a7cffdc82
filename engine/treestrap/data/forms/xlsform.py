"""The sheets of an XLSForm, as KoboToolbox, ODK and SurveyCTO take it."""

import re

from treestrap.data.columns.cells import as_key
from treestrap.data.forms.form import Form, Labels, Question, QuestionKind
from treestrap.data.labels import language_code

Record = dict[str, str]  # a row of a sheet, by the names of its columns

_KINDS: dict[str, QuestionKind] = {
    "select_one": "one",
    "select_multiple": "several",
    **dict.fromkeys(("integer", "decimal", "range"), "number"),
    **dict.fromkeys(("date", "today"), "date"),
    **dict.fromkeys(("deviceid", "subscriberid", "simserial", "phonenumber"), "device"),
}
_TWO_WORDS = re.compile(r"^(begin|end|select) (?=group|repeat|one|multiple)")
_ALLOWED = re.compile(r"\.\s*=\s*['\"]?(-?\d+(?:\.\d+)?)")
_LABEL = re.compile(r"label\s*(?::+\s*(.*))?", re.IGNORECASE)


def xlsform(name: str, survey: list[Record], choices: list[Record], settings: Record) -> Form:
    languages = list(dict.fromkeys(each for row in survey for each in _labels(row))) or [""]
    default = language_code(_cell(settings, "default_language"))
    languages.sort(key=lambda language: language_code(language) != default)
    lists: dict[str, dict[str, Labels]] = {}
    for row in choices:
        if code := as_key(_cell(row, "name", "value")):
            lists.setdefault(_cell(row, "list_name", "list name"), {})[code] = _answer_labels(
                row, languages
            )
    questions: list[Question] = []
    groups: list[Question] = []
    open_repeats = 0  # their questions are exported to files of their own
    for row in survey:
        words = _TWO_WORDS.sub(r"\1_", _cell(row, "type")).split()
        kind = words[0].lower() if words else "note"
        answers = lists.get(words[1], {}) if len(words) > 1 else {}
        conditions = [each for group in groups[-1:] for each in group.conditions]
        conditions += filter(None, [_cell(row, "relevant", "relevance")])
        question = Question(
            _cell(row, "name"),
            _KINDS.get(kind, "other"),
            _labels(row),
            answers,
            tuple(conditions),
            tuple(groups),
            _exceptions(_cell(row, "constraint")),
        )
        if kind == "begin_group":
            groups.append(question)
        elif kind == "end_group":
            groups = groups[:-1]
        elif kind == "begin_repeat":
            open_repeats += 1
        elif kind == "end_repeat":
            open_repeats -= 1
        elif kind != "note" and question.name and not open_repeats:
            questions.append(question)
    return Form(name, tuple(questions), tuple(languages))


def _exceptions(constraint: str) -> tuple[str, ...]:
    """The 99 of ". < 90 or . = 99"."""
    return tuple(_ALLOWED.findall(constraint)) if re.search("[<>]", constraint) else ()


def _cell(row: Record, *names: str) -> str:
    """The programs spell some headings in more than one way."""
    return next((cell for heading, cell in row.items() if heading.lower() in names and cell), "")


def _answer_labels(row: Record, languages: list[str]) -> Labels:
    """The sheet of choices may spell a language otherwise than the survey's does, or name none."""
    own = _labels(row)
    by_code = {language_code(language): label for language, label in own.items()}
    found = {each: own.get(each) or by_code.get(language_code(each), "") for each in languages}
    found[languages[0]] = found[languages[0]] or next(iter(own.values()), "")
    return {language: label for language, label in found.items() if label}


def _labels(row: Record) -> Labels:
    labels = {}
    for heading, cell in row.items():
        if cell and (found := _LABEL.fullmatch(heading)):
            labels[found[1] or ""] = " ".join(cell.split())
    return labels
