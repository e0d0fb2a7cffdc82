"""Enrolment, coupons, seeds and interviewers as tables."""

import numpy as np

from treestrap.core.messages import note
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, few, private, tr, tr_count
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.fieldwork.advice import chance_words, seed_name, shown
from treestrap.methods.fieldwork.interviewers import FEWEST_INTERVIEWS, Measure
from treestrap.methods.fieldwork.progress import Fieldwork, Seed, SiteProgress
from treestrap.methods.fieldwork.records import day_words

_MEASURES: dict[Measure, str] = {
    "minutes": tr("Minutes"),
    "refusals": tr("Refusals"),
    "degree": tr("Network size"),
}


def site_name(site: SiteProgress) -> str:
    return site.name or tr("All")


def _outlook(site: SiteProgress) -> list[Cell]:
    forecast = site.forecast
    if site.target and len(site.people) >= site.target:
        return [tr("target met"), None, None]
    if not forecast:
        return [tr("too early") if site.target else tr("no target"), None, None]
    dates = (forecast.finish, forecast.earliest, forecast.latest)
    finish, first, last = (
        tr("never") if each is None else day_words(each.astype(int)) for each in dates
    )
    span = None if forecast.earliest is None else tr("{low} to {high}", low=first, high=last)
    return [finish, span, chance_words(forecast.dying_out)]


def progress_sheet(fieldwork: Fieldwork) -> Sheet:
    header: list[str] = [tr("Site"), tr("Enrolled"), tr("Target")]
    rows: list[list[Cell]] = [[site_name(s), len(s.people), s.target] for s in fieldwork.sites]
    if fieldwork.records.has_dates:
        header += [tr("Expected finish"), tr("80% range"), tr("Chance of dying out")]
        rows = [[*row, *_outlook(site)] for row, site in zip(rows, fieldwork.sites, strict=True)]
    said = note(
        "forecast-supposes",
        "The forecast supposes that coupons are issued as now, and that no seed is added.",
    )
    notes = [said] if any(site.forecast for site in fieldwork.sites) else []
    return Sheet(tr("Progress"), header, rows, notes)


def coupon_counts(fieldwork: Fieldwork, site: SiteProgress) -> dict[str, int | None]:
    records, people = fieldwork.records, site.people
    return {
        "issued": int(records.issued[people].sum()),
        "returned": int(records.returned[people].sum()),
        "outstanding": int(records.outstanding[people].sum()),
        "expired": int(records.expired[people].sum()) if records.has_dates else None,
    }


def coupons_sheet(fieldwork: Fieldwork) -> Sheet:
    header = [tr("Site"), tr("Seeds"), tr("Waves"), tr("Issued"), tr("Returned")]
    header += [tr("Outstanding"), tr("Expired"), tr("Return rate")]
    wave = forest_of(fieldwork.survey).wave
    rows: list[list[Cell]] = [
        [
            site_name(site),
            len(site.seeds),
            int(wave[site.people].max()),
            *coupon_counts(fieldwork, site).values(),
            Number(site.forecast.return_rate, 0, percent=True) if site.forecast else None,
        ]
        for site in fieldwork.sites
    ]
    days = fieldwork.records.valid_days
    validity = tr_count(
        "Coupons expire after {count} day.", "Coupons expire after {count} days.", days
    )
    if not fieldwork.settings.valid_days:
        validity = tr_count(
            "Coupons are guessed to expire after {count} day.",
            "Coupons are guessed to expire after {count} days.",
            days,
        )
    notes = [note("validity", "{text}", text=validity)] if fieldwork.records.has_dates else []
    if not any(site.forecast for site in fieldwork.sites):
        return Sheet(tr("Coupons"), header[:-1], [row[:-1] for row in rows], notes)
    notes.append(note("return-rate", "The return rate allows for coupons too new to be back."))
    return Sheet(tr("Coupons"), header, rows, notes)


def _last_activity(fieldwork: Fieldwork, seed: Seed) -> Cell:
    """The day may be that of one person's visit, so a report gives the week."""
    if np.isnan(seed.last_day):
        return None
    week = int(fieldwork.records.week_of(seed.last_day))
    return private("records", day_words(seed.last_day), tr("week {week}", week=week))


def seeds_sheet(fieldwork: Fieldwork, most: int | None = None) -> Sheet:
    """Beyond the `most` rows, the smallest trees share the last."""
    several = len(fieldwork.sites) > 1
    seeds = [(site, seed) for site in fieldwork.sites for seed in site.seeds]
    cut = most - 1 if most and len(seeds) > most else len(seeds)
    rows: list[list[Cell]] = [
        [
            *[site_name(site)] * several,
            seed_name(fieldwork.survey, seed.person),
            seed.recruits,
            seed.waves,
            seed.outstanding,
            _last_activity(fieldwork, seed),
        ]
        for site, seed in seeds[:cut]
    ]
    if rest := [seed for _, seed in seeds[cut:]]:
        rows.append(
            [
                *[None] * several,
                tr("{count} more", count=len(rest)),
                sum(seed.recruits for seed in rest),
                max(seed.waves for seed in rest),
                sum(seed.outstanding for seed in rest),
                _last_activity(fieldwork, max(rest, key=lambda seed: seed.last_day)),
            ]
        )
    header = [tr("Seed"), tr("Recruits"), tr("Waves"), tr("Coupons out"), tr("Last activity")]
    return Sheet(tr("Seeds"), [*[tr("Site")] * several, *header], rows, naming=1 + several)


def interviewers_sheet(fieldwork: Fieldwork, most: int | None = None) -> Sheet:
    """Those who stand apart come first."""
    several = len(fieldwork.sites) > 1
    staff = [(site, each) for site in fieldwork.sites for each in site.interviewers]
    staff.sort(key=lambda pair: -len(pair[1].apart))
    measures = list(staff[0][1].usual) if staff else []
    rows: list[list[Cell]] = []
    for site, each in staff[:most]:
        verdict: str = few(_MEASURES[measure] for measure in each.apart)
        if not each.apart:
            verdict = tr("too few to judge") if each.count < FEWEST_INTERVIEWS else tr("nothing")
        usual = (shown(measure, each.usual[measure]) for measure in measures)
        rows.append([*[site_name(site)] * several, each.name, each.count, *usual, verdict])
    header: list[str] = [*[tr("Site")] * several, tr("Interviewer"), tr("n")]
    header += [*(_MEASURES[measure] for measure in measures), tr("Stands apart in")]
    said = note(
        "interviewer-measures",
        "Minutes and network size are medians. Refusals are the share of answers that are a "
        "refusal or “don't know”.",
    )
    more = note("more", "Left out for room: {count} more.", count=len(staff) - len(rows))
    notes = [said, more] if len(staff) > len(rows) else [said]
    return Sheet(tr("Interviewers"), header, rows, notes, naming=1 + several)
