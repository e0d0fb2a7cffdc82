"""A survey's sites. Each is a survey of its own, with its own degrees and population."""

from dataclasses import dataclass, replace

import numpy as np

from treestrap.arrays import Ints
from treestrap.messages import InputError, Message
from treestrap.survey import Survey


@dataclass(frozen=True, eq=False)
class Site:
    name: str | None  # None where the survey has no sites
    people: Ints  # in the order of recruitment
    population: float | None

    def about(self, message: Message) -> Message:
        """The message, saying which site it concerns."""
        if self.name is None:
            return message
        template, values = "{site}: " + message.template, message.values | {"site": self.name}
        return replace(message, template=template, values=values)

    def check_population(self) -> None:
        if self.population is not None and self.population < len(self.people):
            raise InputError(
                "population-too-small",
                "The population size ({population}) is smaller than the sample ({sample}). "
                "Correct the population size.",
                population=round(self.population),
                sample=len(self.people),
            )


def recruitment_order(survey: Survey) -> Ints:
    """Everyone by date, then wave, then ID. Nobody comes before their recruiter."""
    forest = survey.forest
    if not forest:
        return np.arange(len(survey))
    if not survey.design.date:
        return forest.order
    # Someone with no date, or one before their recruiter's, comes straight after the recruiter.
    time = np.nan_to_num(survey.column(survey.design.date).numbers, nan=-np.inf)
    for wave in forest.waves[1:]:
        time[wave] = np.maximum(time[wave], time[forest.recruiter[wave]])
    return forest.order[np.argsort(time[forest.order], kind="stable")]


def sites_of(survey: Survey) -> list[Site]:
    order, name, given = recruitment_order(survey), survey.design.site, survey.design.population
    total = given if isinstance(given, int) else None
    if not name:
        return [Site(None, order, total)]
    column, forest = survey.column(name), survey.forest
    codes = column.codes.copy()
    for wave in forest.waves[1:] if forest else []:
        assert forest
        codes[wave] = np.where(codes[wave] < 0, codes[forest.recruiter[wave]], codes[wave])
    pairs = given if isinstance(given, tuple) else ()
    sizes = {column.code_of(site): size for site, size in pairs}
    sites = []
    for code in np.unique(codes):
        people = order[codes[order] == code]
        # One size for all the sites is shared out as the sample is.
        size = total * len(people) / len(order) if total else sizes.get(code)
        sites.append(Site(column.levels[code] if code >= 0 else "(no site)", people, size))
    return sites
