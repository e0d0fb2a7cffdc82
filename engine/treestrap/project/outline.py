"""What a study's data looked like, without anyone's answers, so that a change is noticed."""

from collections.abc import Iterator
from typing import Self

from treestrap.analyses.base import Analysis
from treestrap.core.messages import Message, note, warning
from treestrap.core.spec import Spec
from treestrap.core.text import quoted
from treestrap.data.formulas.spelling import columns_in
from treestrap.data.steps import Compute, Recheck
from treestrap.data.survey import RECRUITER, Survey
from treestrap.data.table import Table, find_name
from treestrap.study.study import Study

_MOST_CATEGORIES = 50  # a column with more may well hold names or IDs


class Outline(Spec):
    columns: tuple[str, ...]  # as the file names them
    categories: dict[str, tuple[str, ...]]  # of the columns that analyses use as categories

    @classmethod
    def of(cls, study: Study, table: Table, survey: Survey) -> Self:
        private = set(study.design.identifiers)
        used = {name for each in study.analyses for name in _as_categories(each, survey)}
        used |= set(_in_formulas(study, survey))
        categories = {
            name: column.levels
            for name, column in survey.table.columns.items()
            if name in used - private
            and column.has_categories
            and len(column.levels) <= _MOST_CATEGORIES
        }
        return cls(columns=tuple(table.columns), categories=categories)

    def column_changes(self, table: Table) -> list[Message]:
        gone = [name for name in self.columns if not find_name(name, table.columns)]
        new = [name for name in table.columns if not find_name(name, self.columns)]
        names = {"gone": quoted(gone, 10), "new": quoted(new, 10), "file": table.name}
        if gone and new:
            return [
                warning(
                    "columns-changed",
                    "{file} no longer has {gone}, and has {new} instead. If a column was renamed, "
                    "give it its old name again.",
                    (),
                    **names,
                )
            ]
        if gone:
            return [warning("columns-changed", "{file} no longer has {gone}.", (), **names)]
        return [note("columns-added", "{file} now also has {new}.", (), **names)] if new else []

    def category_changes(self, survey: Survey) -> Iterator[Message]:
        for name, before in self.categories.items():
            now = survey.column(name).levels if name in survey.names else before
            if new := [level for level in now if not find_name(level, before)]:
                yield warning(
                    "new-category",
                    "“{column}” has a new category: {levels}. Check that it is not another "
                    "spelling of an old one.",
                    column=name,
                    levels=quoted(new, 10),
                )
            if gone := [level for level in before if not find_name(level, now)]:
                yield warning(
                    "category-gone",
                    "Nobody has {levels} for “{column}” any more.",
                    column=name,
                    levels=quoted(gone, 10),
                )


def rechecks(
    outline: Outline, study: Study, survey: Survey, old: Table | None
) -> Iterator[Recheck]:
    """For what newer data may have made the study's formulas and numbers mean otherwise."""
    in_formulas = set(_in_formulas(study, survey))
    for name, before in outline.categories.items():
        if (column := survey.table.columns.get(name)) is None or column.is_derived:
            continue
        labels = old[name].notation.labels if old is not None and name in old.columns else ()
        codes = {label: code for code, label in labels}
        if any(codes.get(label, code) != code for code, label in column.notation.labels):
            yield Recheck(columns=(name,), changed_in="codes")
        is_new = not all(find_name(level, before) for level in column.levels)
        is_place = name in (study.design.round, study.design.site)
        if is_new and name in in_formulas and not column.notation.labels and not is_place:
            yield Recheck(columns=(name,), changed_in="categories")


def _in_formulas(study: Study, survey: Survey) -> Iterator[str]:
    """A formula would count a new category as a no."""
    shareable = study.as_template()
    formulas = [step.formula for step in shareable.steps if isinstance(step, Compute)]
    formulas += (condition for each in shareable.analyses for condition in each.conditions())
    for name in filter(survey.has, (name for each in formulas for name in columns_in(each))):
        if (column := survey.column(name)).kind == "category":
            yield column.name


def _as_categories(analysis: Analysis, survey: Survey) -> Iterator[str]:
    """Groups, and those outcomes and predictors that are not measurements."""
    yield from filter(None, [survey.design.strata])
    for option in analysis.inputs().values():
        parts = (
            part for name in analysis.names_in(option) for part in survey.predictor_parts(name)
        )
        for name in (part.removeprefix(RECRUITER) for part in parts):
            column = survey.table.columns.get(name)
            if option.fits == "category" or (column is not None and column.kind == "category"):
                yield name
