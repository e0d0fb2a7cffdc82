"""The study once one or many of its columns have been changed."""

from collections.abc import Sequence

from treestrap.data.columns.column import Column
from treestrap.data.columns.meaning import NOT_ASKED
from treestrap.data.forms.not_asked import implied_answer
from treestrap.data.steps import BaseStep, DeclareMissing, DeclareReal, Label, Replace
from treestrap.study.study import Study


def with_label(study: Study, name: str, words: str, language: str = "") -> Study:
    """It takes the place of the label that was typed before."""
    new = Label(columns=(name,), label=" ".join(words.split()), language=language)
    for at, step in enumerate(study.steps):
        if isinstance(step, Label) and step.changed(label=new.label) == new:
            return study.changed(steps=(*study.steps[:at], new, *study.steps[at + 1 :]))
    return study.with_steps(new)


def with_personal(study: Study, names: Sequence[str], is_personal: bool) -> Study:
    others = [name for name in study.design.personal if name not in names]
    personal = [*others, *names] if is_personal else others
    return study.changed(design=study.design.changed(personal=personal))


def declared_missing(study: Study, names: Sequence[str]) -> list[str]:
    """The codes that the user has declared for every one of these columns."""
    columns: dict[str, set[str]] = {}
    for step in study.steps:
        for code in step.codes if isinstance(step, DeclareMissing) else ():
            columns.setdefault(code, set()).update(step.reads)
    return [code for code, own in columns.items() if own.issuperset(names)]


def with_missing(study: Study, names: Sequence[str], codes: Sequence[str]) -> Study:
    """`codes` take the place of those that the columns share. Each keeps its others."""
    before = declared_missing(study, names)
    dropped = tuple(code for code in before if code not in codes)
    steps: list[BaseStep] = []
    for step in study.steps:
        if not isinstance(step, DeclareMissing) or set(step.codes).isdisjoint(dropped):
            steps.append(step)
            continue
        if others := [name for name in step.columns if name not in names]:
            steps.append(step.changed(columns=others))
        own = [name for name in step.columns if name in names]
        if own and (kept := [code for code in step.codes if code not in dropped]):
            steps.append(step.changed(columns=own, codes=kept))
    # A code that the user has taken off the list is real, and is not asked about again.
    if dropped:
        steps.append(DeclareReal(columns=tuple(names), values=dropped))
    if added := tuple(code for code in codes if code not in before):
        steps.append(DeclareMissing(columns=tuple(names), codes=added))
    return study.changed(steps=tuple(steps))


def not_asked_steps(columns: Sequence[Column]) -> list[Replace]:
    """They count "not asked" as each column's own no."""
    names: dict[str, list[str]] = {}
    for column in columns:
        if column.not_asked.any() and (answer := implied_answer(column)):
            names.setdefault(answer, []).append(column.name)
    return [Replace(columns=tuple(own), pairs=((NOT_ASKED, no),)) for no, own in names.items()]
