"""A REDCap data dictionary."""

import re
from dataclasses import replace

from treestrap.data.forms.form import Form, Labels, Question, QuestionKind
from treestrap.data.forms.xlsform import Record

# Each heading begins so, as downloaded or as the API writes it.
_HEADINGS = {
    "name": ("variable", "field_name"),
    "type": ("field type", "field_type"),
    "label": ("field label", "field_label"),
    "choices": ("choices", "select_choices"),
    "validation": ("text validation", "text_validation_type"),  # before its min and max
    "condition": ("branching",),
    "instrument": ("form name", "form_name"),
    "section": ("section header", "section_header"),
}
_FIXED_CHOICES = {"yesno": "1, Yes | 0, No", "truefalse": "1, True | 0, False"}
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def is_dictionary(rows: list[Record]) -> bool:
    return bool(rows and _cell(rows[0], "name") and _cell(rows[0], "type"))


def dictionary(name: str, rows: list[Record]) -> Form:
    questions = []
    instrument, heading = "", ""
    for row in rows:
        # A section's header stands only on its first field, and holds to the instrument's end.
        if _cell(row, "instrument") != instrument:
            instrument = _cell(row, "instrument")
            heading = instrument.replace("_", " ").capitalize()
        heading = _cell(row, "section") or heading
        if _cell(row, "name") and _cell(row, "type") != "descriptive":
            section = Question(instrument, "other", _labels(heading), {})
            questions.append(replace(_question(row), groups=(section,) if heading else ()))
    return Form(name, tuple(questions))


def _question(row: Record) -> Question:
    kind = _kind(_cell(row, "type"), _cell(row, "validation"))
    answers: dict[str, Labels] = {}
    if kind in ("one", "several"):
        for choice in _FIXED_CHOICES.get(_cell(row, "type"), _cell(row, "choices")).split("|"):
            code, _, label = choice.partition(",")
            if code.strip():
                answers[code.strip()] = _labels(label)
    conditions = tuple(filter(None, [_cell(row, "condition")]))
    return Question(_cell(row, "name"), kind, _labels(_cell(row, "label")), answers, conditions)


def _kind(field: str, validation: str) -> QuestionKind:
    if field in ("radio", "dropdown", *_FIXED_CHOICES):
        return "one"
    if field == "checkbox":
        return "several"
    if field == "slider" or validation.startswith(("integer", "number")):
        return "number"
    return "date" if validation.startswith("date_") else "other"


def _labels(label: str) -> Labels:
    return {"": " ".join(_TAG.sub(" ", label).split())}


def _cell(row: Record, part: str) -> str:
    starts = _HEADINGS[part]
    return next((cell for heading, cell in row.items() if heading.lower().startswith(starts)), "")
