"""Treestrap from Python. The command line uses these too."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import pandas as pd

from treestrap.analyses.base import Result
from treestrap.analyses.catalogue import analysis_of
from treestrap.core.drafting import DRAFTING
from treestrap.core.messages import InputError, Message
from treestrap.core.spec import Spec
from treestrap.core.text import tr
from treestrap.core.work import finish
from treestrap.data.choices import Choices
from treestrap.data.columns.cells import written
from treestrap.data.design import Design
from treestrap.data.readers.read import adding, from_frame, reading
from treestrap.data.readers.rounds import ROUND
from treestrap.data.readers.source import FormFile, Join, Source
from treestrap.data.steps import (
    Combine,
    Compute,
    Confirm,
    DeclareMissing,
    DeclareReal,
    Label,
    ReadingStep,
    Replace,
    SetMarks,
    SetOrder,
    SetType,
)
from treestrap.data.steps.compute import named_formulas
from treestrap.data.survey import Survey
from treestrap.data.table import Table, find_name, missing_column
from treestrap.methods.fieldwork.settings import FieldSettings
from treestrap.study.field_keywords import FIELD_KEYWORDS
from treestrap.study.keywords import DATA_KEYWORDS, analysis_keywords, taking
from treestrap.study.report_plan import ReportPlan
from treestrap.study.scripts import Script
from treestrap.study.speaking import errors_in, messages_in
from treestrap.study.study import Study

if TYPE_CHECKING:
    from treestrap.output.fieldwork.monitor import Monitor

Data = str | PathLike[str] | pd.DataFrame
S = TypeVar("S", bound=Spec)
_READING_OPTIONS = ("missing", "real", "replace", "numbers_from", "type", "order")


@dataclass(frozen=True)
class Audit:
    respondents: int
    trees: int
    tree_sizes: list[int]
    waves: int
    seeds: int  # as declared
    unlinked: int  # people who start a tree only because their recruiter was not found
    messages: tuple[Message, ...]

    @classmethod
    def of(cls, survey: Survey, language: str | None) -> Self:
        forest = survey.forest
        sizes = forest.tree_sizes.tolist() if forest else []
        waves = int(forest.wave.max()) if forest else 0
        starts = (survey.seed_count, survey.unlinked_count)
        messages = messages_in(language, survey.audit)
        return cls(len(survey), len(sizes), sizes, waves, *starts, messages)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"messages": [message.as_json() for message in self.messages]}


def open_study(data: Data, options: dict[str, Any]) -> tuple[Study, Table]:
    """Read the data. Takes the options about the file and its design out of `options`."""
    design, choices = _taken(Design, options), _taken(Choices, options)
    reading_options = {name: options.pop(name, None) for name in _READING_OPTIONS}
    keep_totals = options.pop("keep_totals", False)
    plan = ReportPlan().in_language(options.pop("language", None))
    formulas = named_formulas(options.pop("compute", None))
    labels, sets = options.pop("label", None), options.pop("combine", None)
    links = options.pop("links", None)
    rounds = _listed(options.pop("add_round", ()))
    # The other files are likely to come from the same office.
    alike = dict(choices.changed(sheet=None, header_row=None))
    source = Source(
        path="" if isinstance(data, pd.DataFrame) else _path(data),
        links=None
        if isinstance(links, pd.DataFrame | None)
        else Source(path=_path(links), **alike),
        rounds=tuple(Source(path=_path(path), **alike) for path in rounds),
        form=_form(options),
        **dict(choices),
    )
    joined = options.pop("join", None)
    files = [joined] if isinstance(joined, pd.DataFrame) else _listed(joined or ())
    source = _with_joins(source, options, files)
    frames = [from_frame(f, tr("The joined table")) for f in files if isinstance(f, pd.DataFrame)]
    if isinstance(data, pd.DataFrame):
        table = from_frame(data, choices=choices)
    else:
        table = finish(reading(Source(path=source.path, **dict(choices))))
    table = finish(adding(table, source, frames))
    if isinstance(links, pd.DataFrame):
        table = replace(table, links=from_frame(links, tr("The table of links")))
    if rounds:
        design = design.changed(round=design.round or ROUND)
    steps = _steps(reading_options, table)
    for name in (*design.columns, *(step.columns[0] for step in steps)):
        _present(name, table.all_names, table)
    combined = [
        Combine.parse(name=name, columns=[_present(str(n), table.all_names, table) for n in ticks])
        for name, ticks in _by_column("combine", sets, table)
    ]
    names = [*table.all_names, *(step.name for step in combined), *(name for name, _ in formulas)]
    design = design.changed(personal=[_present(name, names, table) for name in design.personal])
    labelled = [
        Label.parse(columns=_present(name, names, table), label=words[0])
        for name, words in _by_column("label", labels, table)
    ]
    totals = (said for said in table.messages if keep_totals and said.code == "may-be-total")
    kept = (Confirm(code=said.code, rows=said.rows) for said in totals)
    made = (Compute.on(table, name, formula) for name, formula in formulas)
    return Study(source=source, design=design, report=plan).with_steps(
        *steps, *kept, *combined, *made, *labelled
    ), table


def open_script(data: Data, options: dict[str, Any], statistic: str | None = None) -> Script:
    """With a statistic, the options that are left describe the study's one analysis."""
    accept = bool(options.pop("accept", False))
    study, table = open_study(data, options)
    if statistic is not None:
        study = study.changed(analyses=[analysis_of(statistic, **options)])
    return Script(study, table, accept)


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
        Design.parse(**options)  # refuses whatever options are left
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
    from treestrap.project.reporting import messages_of, write_draft

    options |= {"key_indicators": key_indicators, "all_questions": all_questions}
    options |= {"title": title, "authors": authors, "dated": dated, "word_template": word_template}
    options |= {"out_decimal": out_decimal, "show_ids": show_ids}
    options |= {"show_small_groups": show_small_groups}
    with errors_in(language := options.get("language")):
        project = write_draft(open_script(data, options), Path(out), options, finish)
    return list(messages_in(language, messages_of(project)))


def _present(name: str, names: list[str], table: Table) -> str:
    if found := find_name(name, names):
        return found
    raise missing_column(name, table.name, names)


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
    from treestrap.output.fieldwork.monitor import Monitor

    with errors_in(options.get("language")):
        settings, site = _taken(FieldSettings, options), options.pop("only_site", None)
        script = open_script(data, options)
        Design.parse(**options)  # refuses whatever options are left
        found = script.do(
            lambda _, survey: finish(monitoring(survey, settings.with_guesses(survey)))
        )
        return Monitor(found.of_site(site), script.study)


def _taken(kind: type[S], options: dict[str, Any]) -> S:
    given = {name: options.pop(name) for name in kind.model_fields & options.keys()}
    return kind.parse(**{name: value for name, value in given.items() if value is not None})


def _with_joins(source: Source, options: dict[str, Any], files: list[Data]) -> Source:
    keys = _listed(options.pop("join_on", None) or ())
    rounds = _listed(options.pop("join_to", None) or ())
    repeats = options.pop("join_repeats", None)
    if len(keys) == 1 and files:
        keys *= len(files)
    if len(keys) != len(files):
        raise InputError("bad-option", "Give one --join-on for each --join, or one for them all.")
    if rounds and len(rounds) != len(files):
        raise InputError("bad-option", "Give one --join-to for each --join.")
    alike = dict(source.choices.changed(sheet=None, header_row=None))
    paths = [each.path for each in (source, *source.rounds)]
    for at, (file, key) in enumerate(zip(files, keys, strict=True)):
        own, _, theirs = str(key).partition("=")
        other = Source(path="" if isinstance(file, pd.DataFrame) else _path(file), **alike)
        target = _path(rounds[at]) if rounds else source.path
        if target not in paths or (target != source.path and not other.path):
            raise InputError(
                "bad-option", "--join-to joins a file to the data's file, or to one of --add-round."
            )
        join = Join.parse(source=other, own_key=own, their_key=theirs or own, repeats=repeats)
        source = source.with_join(join, paths.index(target))
    return source


def _form(options: dict[str, Any]) -> FormFile | None:
    file, language = options.pop("form", None), options.pop("form_language", None)
    if file is None and language:
        raise InputError("bad-option", "--form-language needs --form.")
    return None if file is None else FormFile.parse(path=_path(file), language=language)


def _path(data: object) -> str:
    if not isinstance(data, str | PathLike):
        raise InputError(
            "bad-data",
            "Give the path of a file or a DataFrame, not {kind}.",
            kind=type(data).__name__,
        )
    return str(Path(data).absolute())  # so that a project knows its files from any folder


def _listed(values: Any) -> list[Any]:
    return (
        list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    )


def _by_column(option: str, given: Any, table: Table) -> Iterator[tuple[str, list[Any]]]:
    """From {"age": [98, 99]}, or from "age=98,99" as the command line has it."""
    if isinstance(given, Mapping):
        yield from ((str(name), _listed(values)) for name, values in given.items())
        return
    for text in map(str, _listed(given or ())):
        # Both a name and a value may hold an equals sign.
        splits = [
            (text[: at.start()], text[at.end() :]) for at in re.finditer("(?<=.)=(?=.)", text)
        ]
        if not splits:
            raise InputError(
                "bad-option",
                "Write the option {option} as COLUMN=VALUE, not as {value}.",
                option=option,
                value=repr(given),
            )
        name, value = next((s for s in splits[::-1] if find_name(s[0], table.all_names)), splits[0])
        is_one = option in ("replace", "label") or _is_cell(value, table, name)
        yield name, [value] if is_one else value.split(",")


def _is_cell(value: str, table: Table, name: str) -> bool:
    """Whether a value with a comma is one cell's text, rather than a list."""
    found = find_name(name, table.columns)
    if not found or "," not in value:
        return False
    column = table[found]
    texts = {*map(str.strip, column.written.texts), *dict(column.notation.labels).values()}
    return value in texts and not texts.issuperset(value.split(","))


def _texts(values: Iterable[Any]) -> tuple[str, ...]:
    return tuple(written(value).strip() for value in values)


def _replacements(given: Any, table: Table) -> Iterator[Replace]:
    """From {"load": {"TND": 0}}, or from "load=TND:0"."""
    for name, values in _by_column("replace", given, table):
        if isinstance(given, Mapping) and isinstance(own := given.get(name), Mapping):
            pairs = [_texts(pair) for pair in own.items()]
        else:
            pairs = [_texts(str(value).rsplit(":", 1)) for value in values]
        if not all(len(pair) == 2 and all(pair) for pair in pairs):
            raise InputError(
                "bad-option",
                "Write the option replace as COLUMN=OLD:NEW, not as {value}.",
                value=repr(given),
            )
        yield Replace.parse(columns=name, pairs=pairs)


def _steps(options: dict[str, Any], table: Table) -> list[ReadingStep]:
    """From the options that say how to read columns."""

    def taken(option: str) -> list[tuple[str, list[Any]]]:
        return list(_by_column(option, options[option], table))

    return [
        *(DeclareMissing(columns=(name,), codes=_texts(codes)) for name, codes in taken("missing")),
        *(DeclareReal(columns=(name,), values=_texts(values)) for name, values in taken("real")),
        *_replacements(options["replace"], table),
        *(SetMarks.parse(columns=n, numbers_from=each[-1]) for n, each in taken("numbers_from")),
        *(SetType.parse(columns=name, kind=kinds[-1]) for name, kinds in taken("type")),
        *(SetOrder(columns=(name,), order=_texts(order)) for name, order in taken("order")),
    ]
