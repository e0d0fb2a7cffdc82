"""A survey's sites. Each is a survey of its own, with its own degrees and population."""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from treestrap.core.arrays import Ints, patterns
from treestrap.core.messages import InputError, Message, error
from treestrap.core.text import answer_words, joined, tr
from treestrap.data.survey import Survey

_sites: WeakKeyDictionary[Survey, list["Site"]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Site:
    labels: dict[str, str]  # its value in the round and the site column, where there are such
    people: Ints  # in the order of recruitment
    population: float | None

    @property
    def name(self) -> str | None:
        return ", ".join(self.labels.values()) or None

    @property
    def words(self) -> str:
        """Its name, which a reader sees with the labels of its round and its site."""
        return joined(", ", [answer_words(column, level) for column, level in self.labels.items()])

    def about(self, message: Message) -> Message:
        """The message, saying which site it concerns."""
        if self.name is None or "site" in message.values or self.name in message.places:
            return message
        return message.at(self.words)

    def check_population(self) -> None:
        if self.population is not None and self.population < len(self.people):
            problem = error(
                "population-too-small",
                "The population size ({population}) is smaller than the sample ({sample}). "
                "Correct the population size.",
                population=round(self.population),
                sample=len(self.people),
            )
            raise InputError(self.about(problem))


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
    # IDs break ties. Unless they were given out in turn they may follow the answers, and across a
    # whole wave that biases HCG, so then recruits first follow the order of their recruiters.
    in_turn = (turn[recruits] > turn[forest.recruiter[recruits]]).sum() >= 0.9 * len(recruits)
    for wave in forest.waves[1:]:
        recruiter = forest.recruiter[wave]
        time[wave] = np.maximum(time[wave], time[recruiter])
        if date or in_turn:
            turn[wave] = np.maximum(turn[wave], turn[recruiter])
        else:
            turn[wave] = (
                turn[recruiter].max() + 1 + np.argsort(np.argsort(turn[recruiter], stable=True))
            )
    return forest.order[np.lexsort((turn[forest.order], time[forest.order]))]


def sites_of(survey: Survey) -> list[Site]:
    """Each site in each round."""
    if survey not in _sites:
        _sites[survey] = _find_sites(survey)
    return _sites[survey]


def population_errors(survey: Survey) -> Iterator[Message]:
    if not survey.design.population:
        return
    try:
        for site in sites_of(survey):
            site.check_population()
    except InputError as problem:
        yield problem.message


def _level(survey: Survey, name: str, code: int) -> str:
    return survey.column(name).levels[code] if code >= 0 else tr("(no {column})", column=name)


def _find_sites(survey: Survey) -> list[Site]:
    order, design = recruitment_order(survey), survey.design
    names = [name for name in dict.fromkeys([design.round, design.site]) if name]
    codes = {name: inherited(survey, name)[order] for name in names}
    which, examples = patterns([np.zeros(len(order)), *codes.values()])
    sizes, sites = _named_sizes(survey, names), []
    for index, example in enumerate(examples):
        labels = {name: _level(survey, name, each[example]) for name, each in codes.items()}
        people = order[which == index]
        size: float | None
        if isinstance(design.population, int):
            # One size holds for each round, and is shared between its sites as the sample is.
            rounds = codes.get(design.round or "", np.zeros(len(order)))
            size = design.population * len(people) / (rounds == rounds[example]).sum()
        else:
            # A size is given for "ROUND, SITE", or else for the site or the round alone.
            own = list(labels.values())
            size = sizes.get(", ".join(own)) or sizes.get("".join(own[-1:]))
        sites.append(Site(labels, people, size))
    return sites


def inherited(survey: Survey, name: str) -> Ints:
    """The column's codes. Someone with no value has a recruit's, or else their recruiter's."""
    codes = survey.column(name).codes.copy()
    if forest := survey.forest:
        for wave in forest.waves[:0:-1]:
            recruits = wave[codes[forest.recruiter[wave]] < 0]
            np.maximum.at(codes, forest.recruiter[recruits], codes[recruits])
        for wave in forest.waves[1:]:
            codes[wave] = np.where(codes[wave] < 0, codes[forest.recruiter[wave]], codes[wave])
    return codes


def _named_sizes(survey: Survey, names: list[str]) -> dict[str, int]:
    """The sizes given by name, under the names as the data spell them."""
    given = survey.design.population
    if not isinstance(given, tuple):
        return {}
    if not names:
        raise InputError("no-sites", "Population sizes are given by site, but no site column is.")

    def spelled(name: str, text: str) -> str:
        return survey.column(name).levels[survey.column(name).code_of(text)]

    sizes = {}
    for key, size in given:
        first, comma, rest = key.partition(",")
        is_pair = comma and len(names) == 2 and key not in survey.column(names[1]).levels
        parts = zip(names, (first, rest), strict=True) if is_pair else [(names[-1], key)]
        sizes[", ".join(spelled(*part) for part in parts)] = size
    return sizes
