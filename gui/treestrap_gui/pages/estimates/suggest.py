"""Which columns fit a question, and a first analysis to start from."""

from typing import Any

from treestrap.analysis import Analysis
from treestrap.catalog import Input, Question
from treestrap.survey import RECRUITER, Survey


def fitting_columns(survey: Survey, given: Input) -> list[str]:
    design = survey.design
    links = {design.id, design.recruiter, design.coupon, *design.issued}

    def fits(name: str) -> bool:
        own = name if name in survey.table.columns else name.removeprefix(RECRUITER)
        column = survey.column(own)
        is_number = column.kind == "number" and own != "tree"
        kinds = {"number": is_number, "category": column.has_categories}
        return own not in links and kinds.get(given.fits, any(kinds.values()))

    return list(filter(fits, survey.names))


def first_analysis(survey: Survey, question: Question, recruiter: bool = False) -> Analysis:
    """Fill in what the question needs with the first columns that fit."""
    fields: dict[str, Any] = {"statistic": question.name}
    for given in question.inputs:
        free = [name for name in fitting_columns(survey, given) if name != fields.get("of")]
        if given.kind == "level" and "of" in fields and question.name != "proportion":
            fields["level"] = survey.column(fields["of"]).levels[0]
        elif given.optional or not free:
            continue
        elif given.field == "on" and recruiter and "of" in fields:
            fields["on"] = (RECRUITER + fields["of"],)
        elif given.kind in ("column", "columns"):
            fields[given.field] = free[0]
    return Analysis.parse(**fields)
