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
    """Everyone by date, or by wave without dates. Nobody comes before their recruiter."""
    forest, date = survey.forest, survey.design.date
    if not forest:
        return np.arange(len(survey))
    time = forest.wave.astype(float)
    if date:
        time = np.nan_to_num(survey.column(date).numbers, nan=-np.inf)
    texts, recruits = forest.ids.astype(str), np.flatnonzero(forest.recruiter >= 0)
    turn = np.argsort(np.lexsort((texts, np.strings.str_len(texts))))
    # IDs break ties. Unless they were given out in turn they may follow the answers, which would
    # bias HCG, so then recruits first follow the order of their recruiters.
    in_turn = (turn[recruits] > turn[forest.recruiter[recruits]]).sum() >= 0.9 * len(recruits)
    for wave in forest.waves[1:]:
        recruiter = forest.recruiter[wave]
        time[wave] = np.maximum(time[wave], time[recruiter])
        if in_turn:
            turn[wave] = np.maximum(turn[wave], turn[recruiter])
        else:
            turn[wave] = (
                turn[recruiter].max() + 1 + np.argsort(np.argsort(turn[recruiter], stable=True))
            )
    return forest.order[np.lexsort((turn[forest.order], time[forest.order]))]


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
