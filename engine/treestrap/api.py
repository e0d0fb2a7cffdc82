"""Treestrap from Python: the public functions."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treestrap.analyses.base import Result
from treestrap.core.messages import Message
from treestrap.core.work import finish
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.scripting.audit import Audit
from treestrap.scripting.drafting_options import DRAFTING
from treestrap.scripting.field_keywords import FIELD_KEYWORDS
from treestrap.scripting.file_options import Data
from treestrap.scripting.keywords import DATA_KEYWORDS, analysis_keywords, taking
from treestrap.scripting.opening import open_script
from treestrap.scripting.options import refuse_unknown, spec_from
from treestrap.scripting.planning import PLAN_KEYWORDS, Planned, planned
from treestrap.scripting.speaking import errors_in, messages_in

if TYPE_CHECKING:
    from treestrap.scripting.monitor import Monitor


@taking(*analysis_keywords(), *DATA_KEYWORDS)
def estimate(data: Data, statistic: str, **options: Any) -> Result:
    """Estimate a statistic with its bootstrap confidence interval.

    Parameters
    ----------
    data : path or pandas.DataFrame
        A row for each person. Text, Excel, SPSS, Stata and SAS files are read.
    statistic : str
        The analysis, such as "proportion", "mean", "logistic" or "indicators".
    **options

    Returns
    -------
    Result
        Its `rows` and `table` have each estimate with its limits `low` and `high`.

    Raises
    ------
    InputError
        If the data or an option are wrong, or something about the data is still to be settled.
        The message says what, and how to mend it.

    Examples
    --------
    >>> import pandas as pd, treestrap
    >>> visits = pd.DataFrame({"cured": ["yes"] * 30 + ["no"] * 70})
    >>> row = treestrap.estimate(visits, "proportion", of="cured", level="yes").rows[0]
    >>> round(row.estimate, 2), round(row.low, 2), round(row.high, 2)
    (0.3, 0.22, 0.4)
    """
    with errors_in(language := options.get("language")):
        script = open_script(data, options, statistic)
        result = script.do(lambda study, survey: finish(study.analyses[0].analysing(survey)))
    return replace(result, messages=messages_in(language, result.messages), finished={})


@taking(*DATA_KEYWORDS)
def check(data: Data, **options: Any) -> Audit:
    """Audit a table and its recruitment links.

    Parameters
    ----------
    data : path or pandas.DataFrame
        A row for each person.
    **options

    Returns
    -------
    Audit
        The numbers of respondents, trees, seeds and waves, and `messages` with all that was found.

    Examples
    --------
    >>> import pandas as pd, treestrap
    >>> people = pd.DataFrame({"id": ["a", "b", "c"], "recruiter": ["", "a", "a"]})
    >>> treestrap.check(people, id="id", recruiter="recruiter").tree_sizes
    [3]
    """
    with errors_in(language := options.get("language")):
        script = open_script(data, options)
        refuse_unknown(options)
    return Audit.of(script.survey, language)


@taking(*(each for each in analysis_keywords() if each.name in DRAFTING), *DATA_KEYWORDS)
def report(
    data: Data,
    out: str | PathLike[str],
    key_indicators: Sequence[str],
    *,
    title: str = "",
    authors: str = "",
    dated: str = "",
    word_template: str | PathLike[str] | None = None,
    all_questions: bool = False,
    out_decimal: str | None = None,
    show_ids: bool = False,
    show_small_groups: bool = False,
    **options: Any,
) -> list[Message]:
    """Draft a whole survey report: recruitment, tables by theme and site, charts and checks.

    Parameters
    ----------
    data : path or pandas.DataFrame
        A row for each person.
    out : path
        A .docx, .html or .xlsx file to write.
    key_indicators : list of str
        The columns that the report is about.
    title, authors, dated : str
        For its first page.
    word_template : path
        A Word file whose styles, margins, header and footer are used.
    all_questions : bool
        Whether the tables also give every other question.
    out_decimal : "." or ","
        The report's decimal mark.
    show_ids, show_small_groups : bool
        Whether to lift the two privacy rules.
    **options

    Returns
    -------
    list of Message
        The notes and warnings for the analyst, whose advice the report leaves out.
    """
    from treestrap.scripting.reporting import messages_of, write_draft

    options |= {"key_indicators": key_indicators, "all_questions": all_questions}
    options |= {"title": title, "authors": authors, "dated": dated, "word_template": word_template}
    options |= {"out_decimal": out_decimal, "show_ids": show_ids}
    options |= {"show_small_groups": show_small_groups}
    with errors_in(language := options.get("language")):
        project = write_draft(open_script(data, options), Path(out), options, finish)
    return list(messages_in(language, messages_of(project)))


@taking(*FIELD_KEYWORDS, *DATA_KEYWORDS)
def monitor(data: Data, **options: Any) -> "Monitor":
    """Follow a respondent-driven survey that is still in the field.

    Parameters
    ----------
    data : path or pandas.DataFrame
        This week's export, with a row for each person.
    **options

    Returns
    -------
    Monitor
        Its `sites` have the counts and forecasts, and `save` writes the weekly report.

    Examples
    --------
    >>> import pandas as pd, treestrap
    >>> people = pd.DataFrame({"id": ["a", "b", "c"], "recruiter": ["", "a", "a"]})
    >>> site = treestrap.monitor(people, id="id", recruiter="recruiter", coupons=3).sites[0]
    >>> site["issued"], site["returned"]
    (9, 2)
    """
    from treestrap.methods.fieldwork.progress import monitoring
    from treestrap.scripting.monitor import Monitor

    with errors_in(options.get("language")):
        settings, site = spec_from(FieldSettings, options), options.pop("only_site", None)
        script = open_script(data, options)
        refuse_unknown(options)
        found = script.do(
            lambda _, survey: finish(monitoring(survey, settings.with_guesses(survey)))
        )
        return Monitor(found.of_site(site), script.study)


@taking(*PLAN_KEYWORDS)
def plan(earlier: Data | None = None, **options: Any) -> Planned:
    """Give the sample size of a respondent-driven survey, and simulate it.

    `later` makes the aim a change between rounds, `service_count` a multiplier, and `subgroup` a
    proportion within a subgroup.

    Parameters
    ----------
    earlier : path or pandas.DataFrame, optional
        An earlier round, from which to take whatever is not given. It needs `of`.
    **options

    Returns
    -------
    Planned
        Its `sample_size`, the `simulated` designs, and a `paragraph` for the protocol.

    Examples
    --------
    >>> import treestrap
    >>> treestrap.plan(prevalence=0.2, margin=0.05, design_effect=2).sample_size
    492
    """
    with errors_in(options.get("language")):
        return planned(earlier, options, finish)
