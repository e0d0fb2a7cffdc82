"""The change between two rounds of a survey, which are samples of their own."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.composite import plain
from treestrap.core.messages import InputError, few
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.request import Analysis


def change(survey: Survey, analysis: Analysis) -> Plan:
    """Each round is weighted and resampled by itself, whether or not the design names rounds."""
    assert analysis.between
    name, design = analysis.between[0], survey.design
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
                "“{column}” cannot hold survey rounds, because the people in rows {lines} differ "
                "in it from their recruiters. To compare groups, ask for a proportion or a mean.",
                rows=survey.lines(crossed),
                column=name,
                lines=few(survey.lines(crossed)),
            )
    site = None if design.site == name else design.site
    rounds = replace(survey, design=design.changed(round=name, site=site))
    return Plan([Estimator(rounds, plain(survey, analysis))])
