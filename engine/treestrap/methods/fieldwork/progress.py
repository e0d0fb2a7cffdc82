"""How far each site has come, and where it is heading."""

from dataclasses import dataclass, replace

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import quoted
from treestrap.core.work import Work, stage
from treestrap.data.columns.doubts import Doubt, require_settled
from treestrap.data.rounds import rounds_in
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.fieldwork.interviewers import Interviewer, interviewers_of, measures_of
from treestrap.methods.fieldwork.records import Records, records_of
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.methods.fieldwork.undisputed import left_out, undisputed
from treestrap.methods.simulation.forecast import Forecast, forecasting

RISKY = 0.15  # a chance of dying out that calls for more seeds
MORE_SEEDS = 3
_FEWEST_RETURNED = 5  # coupons; with fewer, a forecast would be little but its prior
_BESIDE_THE_POINT: tuple[str, ...] = ("guessed-encoding", "join-shared-key", "new-category")
_BESIDE_THE_POINT += ("many-unlinked", "many-without-degree")  # it reports these itself


@dataclass(frozen=True)
class Seed:
    person: int
    recruits: int  # everyone who descends from them
    waves: int
    outstanding: int  # coupons, in the whole tree
    last_day: float


@dataclass(frozen=True, eq=False)
class SiteProgress:
    name: str | None
    people: Ints
    target: int | None
    seeds: list[Seed]  # the most fruitful first
    interviewers: list[Interviewer]
    forecast: Forecast | None = None
    risk_with_more_seeds: float | None = None


@dataclass(frozen=True, eq=False)
class Fieldwork:
    survey: Survey
    settings: FieldSettings  # with its columns guessed
    records: Records
    degree: Floats  # NaN where there is no usable one
    sites: list[SiteProgress]
    messages: tuple[Message, ...]

    def only(self, site: SiteProgress) -> "Fieldwork":
        return replace(self, sites=[site])

    def of_site(self, name: str | None) -> "Fieldwork":
        """None keeps them all."""
        if name is None:
            return self
        for site in self.sites:
            if (site.name or "").casefold() == name.casefold():
                return self.only(site)
        raise InputError("unknown-site", "There is no site called “{site}”.", site=name)

    @property
    def warnings_of_data(self) -> list[Message]:
        return [each for each in self.survey.messages if each.severity != "note"]

    @property
    def people(self) -> Ints:
        return np.concatenate([site.people for site in self.sites])


def monitoring(survey: Survey, settings: FieldSettings) -> Work[Fieldwork]:
    """`settings` have their guesses made. Of several rounds, it is about the latest."""
    require_settled(doubt for doubt in survey.doubts if _bears(survey, doubt))
    forest_of(survey)
    latest = next(reversed(rounds_in(survey)), None)
    places = [s for s in sites_of(survey) if s.labels.get(survey.design.round or "") == latest]
    counted = np.zeros(len(survey), bool)
    counted[np.concatenate([place.people for place in places])] = True
    records, degree = records_of(survey, settings, counted), _degrees(survey)
    measures = measures_of(survey, settings, degree) if settings.interviewer else {}
    sites = []
    for at, place in enumerate(places):
        name, people = place.labels.get(survey.design.site or ""), place.people
        staff = []
        if settings.interviewer:
            staff = interviewers_of(survey, settings.interviewer, people, measures)
        seeds = _seeds(survey, records, people)
        site = SiteProgress(name, people, settings.target_of(name), seeds, staff)
        work = _with_forecast(site, survey, records, settings)
        sites.append((yield from stage(work, *(100 * n // len(places) for n in (at, at + 1)))))
    used = filter(None, [survey.design.degree, *(settings.follow or ())])
    messages = (*records.messages, *left_out([survey.column(name) for name in used]))
    return Fieldwork(
        survey, settings, records, degree, sites, (*messages, *_remarks(survey, settings, sites))
    )


def _bears(survey: Survey, doubt: Doubt) -> bool:
    design = survey.design
    if doubt.column:
        return doubt.column in (design.site, design.round, design.is_seed)
    return doubt.code not in _BESIDE_THE_POINT


def _remarks(survey: Survey, settings: FieldSettings, sites: list[SiteProgress]) -> list[Message]:
    said = []
    if not survey.included.all():
        said.append(note("unfiltered", "Everyone is counted here, whatever the filters."))
    named = dict(settings.target) if isinstance(settings.target, tuple) else {}
    present = {(site.name or "").casefold() for site in sites}
    if absent := [name for name in named if name.casefold() not in present]:
        said.append(
            warning(
                "target-without-site",
                "There is a target for {sites}, where nobody is enrolled.",
                sites=quoted(absent),
            )
        )
    return said


def _degrees(survey: Survey) -> Floats:
    if not survey.design.degree:
        return np.full(len(survey), np.nan)
    column = survey.column(survey.design.degree)
    return np.where(undisputed(column) & (column.numbers > 0), column.numbers, np.nan)


def _seeds(survey: Survey, records: Records, people: Ints) -> list[Seed]:
    forest, outstanding, seeds = forest_of(survey), records.outstanding, []
    for person in people[forest.recruiter[people] < 0].tolist():
        if survey.unlinked is None or not survey.unlinked[person]:
            tree = forest.tree == forest.tree[person]
            recruits, waves = int(tree.sum()) - 1, int(forest.wave[tree].max())
            last = float(np.fmax.reduce(records.day[tree]))
            seeds.append(Seed(person, recruits, waves, int(outstanding[tree].sum()), last))
    return sorted(seeds, key=lambda seed: forest.tree[seed.person])


def _with_forecast(
    site: SiteProgress, survey: Survey, records: Records, settings: FieldSettings
) -> Work[SiteProgress]:
    # In an order that does not depend on whether the design names the date.
    order, target = forest_of(survey).order, site.target
    people = order[np.isin(order, site.people)]
    timed = people[np.isfinite(records.day[people])]
    if not target or records.returned[timed].sum() < _FEWEST_RETURNED:
        return site
    place = np.full(len(survey) + 1, -1)  # the last entry serves those without a recruiter
    place[people] = np.arange(len(people))
    recruiter, issued = place[forest_of(survey).recruiter[people]], records.issued[people]
    dates, today = records.day[people].astype("M8[D]"), np.datetime64(int(records.today), "D")

    def with_seeds(count: int, coupons: int) -> Work[Forecast]:
        # A guessed validity is not passed on: it would cut off the delays not yet seen.
        return forecasting(
            np.append(dates, np.full(count, today)),
            np.append(recruiter, np.full(count, -1)),
            np.append(issued, np.full(count, coupons)),
            today,
            target,
            settings.valid_days,
        )

    forecast = yield from with_seeds(0, 0)
    if forecast.dying_out < RISKY:
        return replace(site, forecast=forecast)
    helped = yield from with_seeds(MORE_SEEDS, int(issued.max()))
    return replace(site, forecast=forecast, risk_with_more_seeds=helped.dying_out)
