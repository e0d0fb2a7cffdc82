"""The change between two rounds of a survey, which are samples of their own."""

from dataclasses import replace
from typing import Annotated

import numpy as np

from treestrap.analyses.share_or_mean import OfShareOrMean
from treestrap.analyses.shared.options import By, Counting, Outcome, Pair
from treestrap.core.messages import InputError
from treestrap.core.options import Option
from treestrap.core.text import in_rows, tr
from treestrap.data.columns.column import Column
from treestrap.data.common_sites import at_common_sites
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan

_ROUNDS = Option(
    tr("Later and earlier round"),
    "between",
    "category",
    tr("The change is the first of these minus the second."),
)


class Change(OfShareOrMean):
    statistic = "change"
    label = tr("Change between rounds")
    question = tr("What changed since the last round?")
    explanation = tr("A share or mean in two rounds, each weighted by itself, and the change.")
    topic = "compare"
    search_words = tr("before and after, baseline, endline, difference, follow-up")

    of: Outcome = None
    level: Counting = None
    between: Annotated[Pair, _ROUNDS] = None
    by: By = None

    def averages(self, column: Column) -> bool:
        """A few numbers get a share each."""
        return column.kind == "number" and not column.has_categories

    def planned(self, survey: Survey) -> Plan:
        """Each round is weighted and resampled by itself, even if the design names no rounds."""
        assert self.between
        name, design = self.between[0], survey.design
        if design.round not in (None, name):
            raise InputError(
                "not-rounds",
                "The rounds are in “{rounds}”, not in “{column}”.",
                rounds=design.round,
                column=name,
            )
        if forest := survey.forest:
            own = survey.column(name).codes
            theirs = np.where(forest.recruiter < 0, -1, own[forest.recruiter])
            if (crossed := (own != theirs) & (own >= 0) & (theirs >= 0)).any():
                raise InputError(
                    "not-rounds",
                    "“{column}” cannot hold survey rounds, because the people in {lines} differ "
                    "in it from their recruiters. To compare groups, ask for a "
                    "proportion or a "
                    "mean.",
                    rows=survey.lines(crossed),
                    column=name,
                    lines=in_rows(survey.lines(crossed)),
                )
        site = None if design.site == name else design.site
        rounds = replace(survey, design=design.changed(round=name, site=site))
        if self.by is None or survey.column(self.by).name != site:
            when = survey.column(name)
            both = np.isin(when.codes, list(map(when.code_of, self.between[1:])))
            rounds = at_common_sites(rounds, rounds, survey.column(str(self.of)), both)
        return Plan([self.plain(survey, str(self.of)).estimator(rounds)])
