"""Give a table's columns the types, labels, order and skip logic of its form."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import column_words, quoted
from treestrap.data.columns.cells import Cells
from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import BLANKS, NOT_ASKED, fold
from treestrap.data.columns.notation import Kind, Translation
from treestrap.data.columns.ticks import NONE_TICKED
from treestrap.data.forms.codes import coded
from treestrap.data.forms.form import Form, Question, for_readers
from treestrap.data.forms.headers import Place, places_in
from treestrap.data.forms.skips import holds
from treestrap.data.labels import language_code
from treestrap.data.table import Table

_KINDS: dict[str, Kind] = {"number": "number", "date": "date", "device": "text"}
_MOST_SLIPS = 0.1  # the share of those whom a question skips who may have answered it anyway
_MARKED = ("one", "several", "number")  # the kinds of question whose skips are marked


def with_form(table: Table, form: Form, wanted_language: str | None = None) -> Table:
    language, places = form.language(wanted_language), places_in(table, form)
    if not places:
        raise InputError(
            "form-matches-nothing",
            "No question of {form} is a column of {file}.",
            form=form.name,
            file=table.name,
        )
    answers = {place.question.name: coded(table, place, form.languages) for place in places}
    messages = list(_coverage(table, form, places))
    not_understood, contradicted = [], []
    for place in places:
        question = place.question
        column = _described(table, place, answers[question.name], language)
        if section := form.section_of(question):
            column = column.noted(section=for_readers(section.labels.get(language) or section.name))
        others = (each for each in form.languages if each and each != language)
        translations = [_translation(question, section, language, other) for other in others]
        column = column.noted(translations=translations)
        messages += _unforeseen(column, question)
        if question.conditions and question.kind in _MARKED:
            asked = _asked(question, answers, len(table))
            is_empty = _is_empty(column)
            if asked is None:
                not_understood.append(column.name)
            elif (~asked & ~is_empty).sum() > _MOST_SLIPS * (~asked).sum():
                # The interviews followed some other rule, so this one tells nothing.
                contradicted.append(column.name)
            else:
                column = _marked(column, np.flatnonzero(~asked & is_empty))
            if column.name in (*not_understood, *contradicted):
                column = column.noted(are_skips_unknown=True)
            column = column.noted(missing=(*column.notation.missing, NOT_ASKED))
        ticks = (_as_tick(table[name], column, code) for code, name in place.ticks.items())
        table = table.with_columns(column, *ticks)
    return table.saying(*messages, *_unmarked(not_understood, contradicted))


def _described(table: Table, place: Place, cells: Cells, language: str) -> Column:
    question = place.question
    if place.column:
        column = table[place.column]
    else:
        name = question.name
        while name in table.columns:
            name += "_"
        column = Column(name, cells, lines=table.lines)
    label = question.labels.get(language) or next(iter(question.labels.values()), "")
    column = column.noted(label=for_readers(label) or column.notation.label)
    if not question.answers:
        return column.noted(
            kind=_KINDS.get(question.kind, column.notation.kind), exceptions=question.exceptions
        )
    labels = question.answer_labels(language)
    is_several = question.kind == "several"
    return replace(column, data=cells).noted(
        kind="multiple" if is_several else "category",
        separator=" " if is_several else None,
        labels=tuple(labels.items()),
        order=tuple(labels.values()),
        # A code such as NA is an answer where the form offers it.
        real=(*column.notation.real, *(code for code in labels if code in BLANKS)),
    )


def _as_tick(tick: Column, question: Column, code: str) -> Column:
    """One answer's 0/1 column is labelled with the question and the answer."""
    notation = question.notation
    answer = dict(notation.labels)[code]
    translations = tuple(
        each.changed(label=f"{each.label}: {dict(each.answers).get(answer, answer)}", answers=())
        for each in notation.translations
        if each.label
    )
    label = f"{notation.label or question.name}: {answer}"
    return tick.noted(label=label, section=notation.section, translations=translations)


def _translation(
    question: Question, section: Question | None, language: str, other: str
) -> Translation:
    levels, labels = question.answer_labels(language), question.answer_labels(other)
    given = (code for code, each in question.answers.items() if each.get(other))
    return Translation(
        language=language_code(other),
        label=for_readers(question.labels.get(other, "")),
        section=for_readers(section.labels.get(other, "")) if section else "",
        answers=tuple((levels[code], labels[code]) for code in given),
    )


def _asked(question: Question, answers: Mapping[str, Cells], size: int) -> Bools | None:
    asked = np.ones(size, bool)
    for condition in question.conditions:
        passes = holds(condition, answers, size)
        if passes is None:
            return None
        asked &= passes
    return asked


def _marked(column: Column, skipped: Ints) -> Column:
    if len(skipped) and not isinstance(column.data, Cells):
        # Its numbers now become text, with a point whatever the file's other columns have.
        column = column.noted(decimal=".", is_mark_firm=True)
    return column.corrected(skipped, np.full(len(skipped), NOT_ASKED, object))


def _is_empty(column: Column) -> Bools:
    """REDCap writes zeros for the boxes of a question that it did not show."""
    cells = column.written
    return np.take([key in BLANKS or key == NONE_TICKED for key in cells.keys], cells.index)


def _coverage(table: Table, form: Form, places: list[Place]) -> Iterator[Message]:
    yield note(
        "form",
        "{count} of the {total} questions of {form} are in {file}.",
        count=len(places),
        total=len(form.questions),
        form=form.name,
        file=table.name,
    )
    found = {place.question.name for place in places}
    if absent := [question.name for question in form.questions if question.name not in found]:
        yield note(
            "form-questions-absent",
            "No column of {file} could be matched to the question {questions}.",
            file=table.name,
            questions=quoted(absent, 10),
        )
    if gathered := [place.question.name for place in places if place.column is None]:
        yield note(
            "form-ticks",
            "The 0/1 columns of {questions} are gathered in one column of multiple choice. Someone "
            "with only zeros has “{none}” there, and counts as having answered.",
            questions=quoted(gathered, 10),
            none=NONE_TICKED,
        )


def _unforeseen(column: Column, question: Question) -> Iterator[Message]:
    if not question.answers:
        return
    given = [key for key in column.written.keys if key not in BLANKS]
    if question.kind == "several":
        given = [code for key in given for code in key.split()]
    offered = {NONE_TICKED, *map(fold, question.answers)}
    if others := [code for code in given if fold(code) not in offered]:
        yield warning(
            "form-other-answers",
            "“{column}” has {values}, which the form does not offer. Check that the form is the "
            "version that was used.",
            column=column.name,
            values=quoted(others),
        )


def _unmarked(not_understood: list[str], contradicted: list[str]) -> Iterator[Message]:
    if not_understood:
        yield note(
            "form-skips-unknown",
            "The skip logic of {columns} cannot be worked out, so there “not asked” is not told "
            "apart from “not answered”.",
            columns=quoted(map(column_words, not_understood), 10),
        )
    if contradicted:
        yield note(
            "form-skips-contradicted",
            "Some people answered {columns} although the form skips it for them, so there “not "
            "asked” is not told apart from “not answered”.",
            columns=quoted(map(column_words, contradicted), 10),
        )
