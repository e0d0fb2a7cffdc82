"""The few things that the team should do next."""

from collections.abc import Iterator

import numpy as np

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import Number, few, private, tr
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.fieldwork.interviewers import Interviewer, Measure
from treestrap.methods.fieldwork.progress import MORE_SEEDS, Fieldwork, SiteProgress
from treestrap.methods.fieldwork.records import WEEK, day_words
from treestrap.methods.simulation.forecast import Forecast

MOST_ADVICE = 5
_DOMINANT, _FEWEST_FOR_DOMINANCE = 0.6, 50
_EARLY, _CLEAR_RISK = 50, 0.75  # people enrolled, and a chance of dying out
_HARDLY_LOWER = 0.75  # the part of that chance that more seeds leave
# Forms that were not sent look like chains that die, so a quiet site comes before adding seeds.
_MOST_URGENT_FIRST = (
    "target-met", "stop-now", "quiet-site", "add-seeds", "no-coupons", "interviewer-apart",
    "mend-links", "set-target", "watch-returns", "stop-later", "one-seed", "idle-seeds", "expiring",
)  # fmt: skip


def advice(fieldwork: Fieldwork) -> list[Message]:
    """The most urgent, of all its sites together."""
    several, said = len(fieldwork.sites) > 1, []
    for site in fieldwork.sites:
        for check in (_pace, _chains, _interviews):
            own = check(fieldwork, site)
            said += [each.at(site.name) if several and site.name else each for each in own]
    lacking = (site.target is None for site in fieldwork.sites)
    if any(lacking):
        said.append(note("set-target", "Give each site's target, to get a forecast."))
    return sorted(said, key=lambda each: _MOST_URGENT_FIRST.index(each.code))[:MOST_ADVICE]


def chance_words(chance: float) -> str:
    """Simulation cannot show that anything is certain."""
    if chance < 0.01:
        return tr("under {share}", share=Number(0.01, 0, percent=True))
    if chance > 0.99:
        return tr("over {share}", share=Number(0.99, 0, percent=True))
    return Number(chance, 0, percent=True).words


def seed_name(survey: Survey, person: int) -> str:
    """Its ID and coupon, or for a reader who may not see them the number of its tree."""
    forest, coupon = forest_of(survey), survey.design.coupon
    name, code = str(forest.ids[person]), survey.column(coupon).cell(person) if coupon else ""
    if code and code != name and survey.column(str(coupon)).holds(code).sum() == 1:
        name = tr("{name} ({code})", name=name, code=code)
    return private("ids", name, tr("Tree {tree}", tree=int(forest.tree[person]) + 1))


def _pace(fieldwork: Fieldwork, site: SiteProgress) -> Iterator[Message]:
    forecast, enrolled = site.forecast, len(site.people)
    if site.target and enrolled >= site.target:
        yield warning(
            "target-met", "Stop issuing coupons: the target of {count} is met.", count=site.target
        )
    elif forecast and forecast.stop_at == enrolled:
        yield warning(
            "stop-now",
            "Stop issuing coupons now. Those that are out should bring about {count} more people, "
            "and {needed} are needed.",
            count=forecast.still_to_come[1],
            needed=forecast.target - enrolled,
        )
    elif forecast and site.risk_with_more_seeds is not None:
        yield _against_dying_out(forecast, site.risk_with_more_seeds)
    elif forecast and forecast.stop_at and forecast.stop_on is not None:
        yield note(
            "stop-later",
            "Stop issuing coupons once {count} people are enrolled, on about {date}.",
            count=forecast.stop_at,
            date=day_words(forecast.stop_on.astype(int)),
        )


def _against_dying_out(forecast: Forecast, with_more_seeds: float) -> Message:
    risk = forecast.dying_out
    if not forecast.coupons_each:
        return warning(
            "no-coupons", "Issue coupons again. Those that are out may not fill the target."
        )
    # In the first weeks the risk is mostly doubt about the return rate, which seeds cannot remove.
    if forecast.enrolled < _EARLY and risk < _CLEAR_RISK and with_more_seeds > _HARDLY_LOWER * risk:
        return note(
            "watch-returns",
            "Watch whether coupons come back. The chance that the chains die before the target is "
            "{risk}, and a few more seeds would hardly lower it.",
            risk=chance_words(risk),
        )
    return warning(
        "add-seeds",
        "Add seeds, and find out why coupons do not come back. The chance that the chains die "
        "before the target is {risk}; with {count} more seeds it is {helped}.",
        risk=chance_words(risk),
        count=MORE_SEEDS,
        helped=chance_words(min(with_more_seeds, risk)),
    )


def _chains(fieldwork: Fieldwork, site: SiteProgress) -> Iterator[Message]:
    survey, records, people = fieldwork.survey, fieldwork.records, site.people
    if survey.unlinked is not None and (lost := people[survey.unlinked[people]]).size:
        yield warning(
            "mend-links",
            "Check the coupons of those whose recruiter was not found: {count}.",
            rows=survey.lines(lost),
            count=len(lost),
        )
    if site.target and len(people) >= site.target:
        return
    last = float(np.fmax.reduce(records.day[people]))
    if records.today - last > WEEK:
        yield warning(
            "quiet-site",
            "Ask whether the site is open and sends its forms. Its last interview was on {date}.",
            date=day_words(last),
        )
    if site.forecast and site.forecast.stop_at == len(people):
        return
    largest = max((seed.recruits + 1 for seed in site.seeds), default=0)
    if len(people) >= _FEWEST_FOR_DOMINANCE and largest > _DOMINANT * len(people):
        yield note(
            "one-seed",
            "Add a seed from another part of the population. One tree holds {share} of the people.",
            share=Number(largest / len(people), 0, percent=True),
        )
    idle = [s for s in site.seeds if not s.recruits and records.today - s.last_day > WEEK]
    if idle:
        yield note(
            "idle-seeds",
            "Call or replace the seeds who have brought nobody in over a week: {seeds}.",
            seeds=few(seed_name(survey, seed.person) for seed in idle),
        )
    if expiring := int(records.outstanding[people][records.days_left[people] < WEEK].sum()):
        yield note(
            "expiring",
            "Coupons that expire within a week: {count}. Remind their holders.",
            count=expiring,
        )


def _interviews(fieldwork: Fieldwork, site: SiteProgress) -> Iterator[Message]:
    for interviewer in site.interviewers:
        if interviewer.apart:
            yield warning(
                "interviewer-apart",
                "Sit in on an interview by {name}, who stands apart in {findings}.",
                name=interviewer.name,
                findings=few(_finding(interviewer, measure) for measure in interviewer.apart),
            )


def _finding(interviewer: Interviewer, measure: Measure) -> str:
    own, others = (shown(measure, each[measure]) for each in (interviewer.usual, interviewer.apart))
    if measure == "minutes":
        return tr("duration ({own} minutes against {others})", own=own, others=others)
    if measure == "refusals":
        return tr("refusals ({own} of answers against {others})", own=own, others=others)
    return tr("network size ({own} against {others})", own=own, others=others)


def shown(measure: Measure, value: float) -> Number | None:
    if np.isnan(value):
        return None
    return Number(value, 0 if measure == "minutes" else 1, percent=measure == "refusals")
