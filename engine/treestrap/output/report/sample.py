"""The methods text's account of the sample, as STROBE-RDS asks for it."""

from collections.abc import Iterator

import numpy as np

from treestrap.core.text import answer_words, column_words, few, numeral, tr, tr_count
from treestrap.data.links.forest import Forest
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey
from treestrap.methods.catalogue.references import RDS

_MOST_WAVES, _MOST_SITES = 25, 12  # that are listed one by one


def about_rounds(survey: Survey, in_round: str | None) -> Iterator[str]:
    name = str(survey.design.round)
    if len(rounds := [answer_words(name, each) for each in rounds_in(survey)]) > 1:
        yield tr("The survey has the rounds {rounds}.", rounds=few(rounds, len(rounds)))
        if in_round:
            yield tr(
                "The sample described here is that of {round}.", round=answer_words(name, in_round)
            )


def about_sample(survey: Survey) -> Iterator[str]:
    design = survey.design
    if survey.forest:
        yield from _recruitment(survey, survey.forest)
    elif len(survey):
        yield tr_count(
            "The data ({file}) hold {count} record.",
            "The data ({file}) hold {count} records.",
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
        yield tr("Records that share a value of “{column}” form a cluster.", column=column)
    yield from about_sites(survey)


def about_sites(survey: Survey) -> Iterator[str]:
    if name := survey.design.site:
        sites = [answer_words(name, level) for level in survey.column(name).levels]
        yield tr_count(
            "The survey has {count} site: {sites}.",
            "The survey has {count} sites: {sites}.",
            len(sites),
            sites=few(sites, _MOST_SITES),
        )


def _recruitment(survey: Survey, forest: Forest) -> Iterator[str]:
    sizes, last = forest.tree_sizes, int(forest.wave.max())
    people = [
        tr_count("{count} seed", "{count} seeds", survey.seed_count),
        tr_count("{count} recruit", "{count} recruits", int((forest.recruiter >= 0).sum())),
    ]
    if lost := survey.unlinked_count:
        people.append(tr("{count} whose recruiter could not be found", count=lost))
    yield tr(
        "The respondent-driven sample ({source}) has {count} people: {people}.",
        source=RDS.cited,
        count=len(survey),
        people=few(people),
    )
    if survey.design.coupon:
        yield tr(
            "Recruitment was tracked by coupon codes, and reached wave {wave}, with seeds at wave "
            "0.",
            wave=last,
        )
    else:
        yield tr(
            "Recruitment was tracked by the recruiter’s ID, and reached wave {wave}, with seeds at "
            "wave 0.",
            wave=last,
        )
    yield tr_count(
        "There is one recruitment tree.",
        "There are {count} recruitment trees, of {least} to {most} people (median {median}).",
        len(sizes),
        least=int(sizes.min()),
        most=int(sizes.max()),
        median=numeral(np.median(sizes), ",.10g"),
    )
    if 0 < last < _MOST_WAVES:
        waves = few((numeral(len(wave), ",") for wave in forest.waves), _MOST_WAVES)
        yield tr("From wave 0 on, the waves hold {sizes} people.", sizes=waves)
    yield tr_count(
        "{count} participant recruited someone, and none recruited more than {most}.",
        "{count} participants recruited someone, and none recruited more than {most}.",
        int((forest.recruit_counts > 0).sum()),
        most=int(forest.recruit_counts.max()),
    )
