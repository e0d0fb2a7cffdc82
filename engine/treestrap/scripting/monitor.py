"""The fieldwork as scripts get it."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from treestrap.core.messages import Message
from treestrap.core.work import finish
from treestrap.methods.diagnostics.indicator import forest_of
from treestrap.methods.fieldwork.advice import advice
from treestrap.methods.fieldwork.progress import Fieldwork, SiteProgress
from treestrap.methods.fieldwork.records import date_of
from treestrap.methods.simulation.forecast import Forecast
from treestrap.output.fieldwork.reached import followed, periods
from treestrap.output.fieldwork.tables import coupon_counts
from treestrap.output.fieldwork.weekly import weekly_report
from treestrap.output.privacy.export_filter import ExportFilter
from treestrap.output.report.report import writer_for
from treestrap.output.writers.files import pick_format, spare_inputs, write_whole
from treestrap.scripting.speaking import messages_in
from treestrap.study.study import Study


@dataclass(frozen=True)
class Monitor:
    """How a survey in the field is going.

    Attributes
    ----------
    sites : list of dict
        Each site's counts, `forecast`, `weeks`, `seed_list`, `interviewers` and `to_do`.
    table : pandas.DataFrame
        The counts and the forecast, with a row for each site.
    to_do : list of Message
        The five most urgent things, of all the sites together.
    """

    fieldwork: Fieldwork
    study: Study

    @property
    def sites(self) -> list[dict[str, Any]]:
        return [
            _site(self.fieldwork.only(site), site, self.study.report.language)
            for site in self.fieldwork.sites
        ]

    @property
    def table(self) -> pd.DataFrame:
        rows = []
        for site in self.sites:
            forecast = site.pop("forecast") or {}
            rows.append({n: v for n, v in site.items() if not isinstance(v, list)} | forecast)
        return pd.DataFrame(rows)

    @property
    def to_do(self) -> list[Message]:
        return list(messages_in(self.study.report.language, advice(self.fieldwork)))

    @property
    def messages(self) -> list[Message]:
        said = [*self.fieldwork.messages, *self.fieldwork.warnings_of_data]
        return list(messages_in(self.study.report.language, said))

    def as_json(self) -> dict[str, Any]:
        return {
            "date": _date(self.fieldwork.records.today),
            "valid_days": self.fieldwork.records.valid_days,
            "sites": self.sites,
            "to_do": [each.as_json() for each in self.to_do],
            "messages": [each.as_json() for each in self.messages],
        }

    def save(self, path: str | PathLike[str], **plan: Any) -> None:
        """Write the weekly report as .docx or .html.

        It takes `show_ids`, `show_small_groups` and `decimal`.
        """
        path = Path(path)
        pick_format(path, ("docx", "html"))
        spare_inputs(path, self.study.files)
        export_filter = ExportFilter(self.fieldwork.survey, self.study.report.changed(**plan))
        write_whole(path, writer_for(path)(finish(weekly_report(self.fieldwork, export_filter))))


def _date(day: float) -> str | None:
    return None if np.isnan(day) else date_of(day)


def _number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _forecast(forecast: Forecast) -> dict[str, Any]:
    dates = {n: getattr(forecast, n) for n in ("finish", "earliest", "latest", "stop_on")}
    return {name: None if date is None else str(date) for name, date in dates.items()} | {
        name: getattr(forecast, name) for name in ("dying_out", "stop_at", "return_rate", "delay")
    }


def _reached(fieldwork: Fieldwork) -> list[dict[str, Any]]:
    """A level of None goes with a median."""
    return [
        {"week": week, "column": each.column.name, "level": each.level, "value": found.value}
        for each in followed(fieldwork)
        for week, people in periods(fieldwork)
        if (found := each.among(people))
    ]


def _site(fieldwork: Fieldwork, site: SiteProgress, language: str | None) -> dict[str, Any]:
    records, forest = fieldwork.records, forest_of(fieldwork.survey)
    week = records.week_of(records.day[site.people])
    last_week = int(records.week_of(records.today)) if records.has_dates else 0
    waves = pd.Series(fieldwork.degree[site.people]).groupby(forest.wave[site.people])
    return {
        "site": site.name,
        "enrolled": len(site.people),
        "seeds": len(site.seeds),
        **coupon_counts(fieldwork, site),
        "target": site.target,
        "forecast": site.forecast and _forecast(site.forecast),
        "weeks": [int((week == each + 1).sum()) for each in range(last_week)],
        "seed_list": [
            {
                "id": str(forest.ids[seed.person]),
                "recruits": seed.recruits,
                "waves": seed.waves,
                "outstanding": seed.outstanding,
                "last_activity": _date(seed.last_day),
            }
            for seed in site.seeds
        ],
        "reached": _reached(fieldwork),
        "degree_by_wave": [_number(median) for median in waves.median()],
        "interviewers": [
            {"name": each.name, "n": each.count, "apart": list(each.apart)}
            | {measure: _number(value) for measure, value in each.usual.items()}
            for each in site.interviewers
        ],
        "to_do": [each.as_json() for each in messages_in(language, advice(fieldwork))],
    }
