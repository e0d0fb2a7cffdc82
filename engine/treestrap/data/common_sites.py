"""A site that joins or leaves between rounds must not pass for a change."""

import numpy as np

from treestrap.core.arrays import Bools
from treestrap.core.messages import InputError, warning
from treestrap.core.text import answer_words, few
from treestrap.data.columns.column import Column
from treestrap.data.formulas.domain import among
from treestrap.data.formulas.spelling import written_name, written_text
from treestrap.data.links.findings import Finding
from treestrap.data.sites import inherited
from treestrap.data.survey import Survey

_MOST_NAMED = 8


def at_common_sites(survey: Survey, whole: Survey, column: Column, compared: Bools) -> Survey:
    """`survey` with only the sites that have answers in every round of `whole` that is compared."""
    site, rounds = whole.design.site, whole.design.round
    if not site or not rounds or site == rounds:
        return survey
    people = compared & whole.included & column.known
    sites, when = inherited(whole, site)[people], whole.column(rounds).codes[people]
    each = [set(sites[when == code].tolist()) - {-1} for code in np.unique(when)]
    if not each or (common := set.intersection(*each)) == set.union(*each):
        return survey
    if not common:
        raise InputError(
            "no-common-site",
            "No site has answers to “{column}” in every round. If sites were renamed, give them "
            "the same names. Otherwise compare each site by itself.",
            column=column.name,
        )
    names = [whole.column(site).levels[code] for code in sorted(common)]
    said = warning(
        "common-sites",
        "For “{column}”, the rounds are compared in {sites} only, as other sites lack a round.",
        column=column.name,
        sites=few((answer_words(site, name) for name in names), _MOST_NAMED),
    )
    condition = " or ".join(f"{written_name(site)} = {written_text(name)}" for name in names)
    if not (own := survey.column(site)).known.all():  # they have their recruiter's or a recruit's
        survey = survey.with_columns(own.as_categories(inherited(survey, site), own.levels))
    return among(survey, condition).noting(Finding(said))
