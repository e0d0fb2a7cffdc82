"""A few lost links or degrees are usual. Where many are lost, a column may be the wrong one."""

from collections.abc import Iterator

from treestrap.core.arrays import Bools
from treestrap.core.messages import warning
from treestrap.data.links.findings import Finding
from treestrap.data.survey import Survey

_FEWEST, _USUAL_SHARE = 10, 0.25


def large_gaps(survey: Survey) -> Iterator[Finding]:
    if survey.unlinked is not None and _are_many(survey.unlinked):
        said = warning(
            "many-unlinked",
            "No recruiter is found for {count} of {total} people. Each starts a tree, so intervals "
            "may be too narrow. Check the columns of the links, and whether the file is whole.",
            rows=survey.lines(survey.unlinked),
            count=survey.unlinked_count,
            total=len(survey),
        )
        yield Finding(said, answers=("go-on",))
    if survey.design.degree:
        column = survey.table[survey.design.degree]
        has_row = survey.table.lines > 0
        unusable = ~(column.numbers > 0)
        if _are_many(unusable[has_row]) and not unusable.all():
            said = warning(
                "many-without-degree",
                "{count} of {total} people have no usable degree in “{column}”. Each gets the "
                "median, so the weights do little for them. Check that this is the right column.",
                rows=survey.lines(unusable),
                count=int(unusable[has_row].sum()),
                total=int(has_row.sum()),
                column=column.name,
            )
            yield Finding(said, bears_on_results=False, answers=("go-on",))


def _are_many(people: Bools) -> bool:
    return bool(people.sum() >= _FEWEST and people.mean() > _USUAL_SHARE)
