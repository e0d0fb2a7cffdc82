"""The methods text's account of the sample, as STROBE-RDS asks for it."""

from collections.abc import Iterator

import numpy as np

from treestrap.core.text import answer_words, column_words, few, numeral, tr, tr_count
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey
from treestrap.methods.catalogue.references import RDS

_MOST_WAVES, MOST_SITES = 25, 12  # that are listed one by one


def about_rounds(survey: Survey, in_round: str | None) -> Iterator[str]:
    name = str(survey.design.round)
    if len(rounds := [answer_words(name, each) for each in rounds_in(survey)]) > 1:
        yield tr(
            "The survey was carried out in the rounds {rounds}.", rounds=few(rounds, len(rounds))
        )
        if in_round:
            yield tr(
                "Unless another round is named, this report describes that of {round}.",
                round=answer_words(name, in_round),
            )


def about_sample(survey: Survey) -> Iterator[str]:
    design = survey.design
    if survey.forest:
        yield from _recruitment(survey)
    elif len(survey):
        yield tr_count(
            "The analysis rests on {count} record, from the file {file}.",
            "The analysis rests on {count} records, from the file {file}.",
            len(survey),
            file=survey.table.name,
        )
    if design.counts:
        total = round(np.nansum(survey.column(design.counts).numbers))
        yield tr(
            "Each stands for the number of people in “{column}”, {total} in all.",
            column=column_words(design.counts),
            total=total,
        )
    if design.strata:
        yield tr_count(
            "The sample was stratified by “{column}” ({count} group).",
            "The sample was stratified by “{column}” ({count} groups).",
            len(survey.column(design.strata).levels),
            column=column_words(design.strata),
        )
    if design.cluster:
        column = column_words(design.cluster)
        yield tr("The records fall into clusters, given by “{column}”.", column=column)
    if sites := site_names(survey):
        yield tr_count(
            "The survey covered {count} site: {sites}.",
            "The survey covered {count} sites: {sites}.",
            len(sites),
            sites=few(sites, MOST_SITES),
        )


def site_names(survey: Survey) -> list[str]:
    name = survey.design.site
    return [answer_words(name, level) for level in survey.column(name).levels] if name else []


def _recruitment(survey: Survey) -> Iterator[str]:
    yield tr("Participants were found by respondent-driven sampling ({source}).", source=RDS.cited)
    if survey.design.coupon:
        yield tr("Coupon codes linked each recruit to their recruiter.")
    else:
        yield tr("Each recruit was linked to their recruiter by the recruiter’s ID.")


def about_trees(survey: Survey) -> Iterator[str]:
    """How recruitment went."""
    if not (forest := survey.forest):
        return
    sizes, last = forest.tree_sizes, int(forest.wave.max())
    people = [
        tr_count("{count} seed", "{count} seeds", survey.seed_count),
        tr_count("{count} recruit", "{count} recruits", int((forest.recruiter >= 0).sum())),
    ]
    if lost := survey.unlinked_count:
        people.append(tr("{count} whose recruiter could not be found", count=lost))
    yield tr("In all, {count} people took part: {people}.", count=len(survey), people=few(people))
    if len(sizes) == 1:
        yield tr("They form one recruitment tree.")
    else:
        yield tr_count(
            "They form {count} recruitment tree, of {least} to {most} people (median {median}).",
            "They form {count} recruitment trees, of {least} to {most} people (median {median}).",
            len(sizes),
            least=int(sizes.min()),
            most=int(sizes.max()),
            median=numeral(np.median(sizes), ",.10g"),
        )
    yield tr("Recruitment reached wave {wave}, counting the seeds as wave 0.", wave=last)
    if 0 < last < _MOST_WAVES:
        waves = few((numeral(len(wave), ",") for wave in forest.waves), _MOST_WAVES)
        yield tr("In turn, the waves held {sizes} people.", sizes=waves)
    yield tr_count(
        "Of the participants, {count} recruited someone, and none recruited more than {most}.",
        "Of the participants, {count} recruited someone, and none recruited more than {most}.",
        int((forest.recruit_counts > 0).sum()),
        most=int(forest.recruit_counts.max()),
    )
