"""Draft a whole survey report: the analyses that it needs, from the form and the key indicators."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from treestrap.analyses.base import Analysis
from treestrap.analyses.catalogue import analysis_of
from treestrap.analyses.shared.entries import OfEntries, TableEntry
from treestrap.analyses.shared.indicator_parts import OfIndicators
from treestrap.core.messages import InputError
from treestrap.data.columns.column import Column
from treestrap.data.links.edge_list import words
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import question_names
from treestrap.methods.request import Method
from treestrap.study.display import Display, Entry
from treestrap.study.report_plan import Pick, analysis_key
from treestrap.study.study import Study

# A draft estimates as the study's own descriptive analyses do.
_METHODS = {"weights", "missing_degree", "without_seeds", "confidence", "replicates", "seed"}
_DESCRIPTIVE = ("indicators", "cascade", "proportion", "mean")
_FEWEST_FOR_A_TREND = 3  # rounds
_FEWEST_OF_A_SCALE, _MOST_ANSWERS = 4, 7
_AMOUNTS = frozenset({"size", "age", "count", "number", "days", "years", "taille", "âge", "edad"})


def drafted(
    study: Study,
    survey: Survey,
    by: str | None = None,
    all_questions: bool = False,
    like: Analysis | None = None,
    **methods: Any,
) -> Study:
    """With a table for each theme, and a trend. They replace those of an earlier draft.

    The tables are by site, or `by` another column or none (""). The study's other analyses stay.
    Each indicator has the answers and the denominator that it has in the table `like`, or in them.
    """
    names = list(dict.fromkeys(survey.column(name).name for name in study.key_indicators))
    if not names:
        raise InputError("no-key-indicators", "Choose at least one key indicator for the report.")
    earlier = study.report.drafted or ()
    own = [each for each in study.entries if analysis_key(each.analysis) not in earlier]
    methods = _methods_of(study.analyses) | methods
    rounds, groups = rounds_in(survey), survey.design.site if by is None else by
    latest = methods.pop("in_round", rounds[-1] if len(rounds) > 1 else None)
    # A cascade shows its steps, each among the right people.
    steps = {name for each in own for name in each.analysis.get("steps") or ()}
    others = question_names(survey) if all_questions else ()
    listed = [*names, *(name for name in others if not _repeats(survey, name, names))]
    tabled = [name for name in dict.fromkeys(listed) if name not in steps and name != groups]
    sources = [*filter(None, [like]), *(each.analysis for each in own), *study.analyses]
    chosen = {name: _entries_for(name, sources) or [_usual(survey.column(name))] for name in tabled}
    themes = _themes(survey, chosen)

    def analysis(statistic: str, columns: Iterable[str], **options: Any) -> Analysis:
        blank = analysis_of(statistic, **methods, **options)
        assert isinstance(blank, OfEntries)
        return blank.changed(**blank.pairs_for(e for name in columns for e in chosen[name]))

    breakdowns = [survey.column(groups).name] if groups else []
    new = [
        Entry(
            analysis("indicators", part, breakdowns=breakdowns, in_round=latest),
            Display(group=theme),
        )
        for theme, columns in themes.items()
        for part in _with_scales_apart(survey, columns)
    ]
    in_order = (name for columns in themes.values() for name in columns if name in names)
    followed = [name for name in in_order if _is_in_enough_rounds(survey, name)]
    if followed and not any(each.analysis.statistic == "trend" for each in own):
        new.append(Entry(analysis("trend", followed)))
    displays = {analysis_key(each.analysis): each.display for each in study.entries}
    new = [Entry(each, displays.get(analysis_key(each), shown)) for each, shown in new]
    keys = [analysis_key(each.analysis) for each in new]
    own = [each for each in own if analysis_key(each.analysis) not in keys]
    repeated = [each.analysis for each in own if _is_repeated(each.analysis, new, steps)]
    report = study.report.changed(
        drafted=keys,
        picks=_unticked(study.report.picks, repeated),
        is_arranged=study.report.is_arranged and bool(earlier),
    )
    return study.with_entries([*new, *own]).changed(key_indicators=names, report=report)


def _repeats(survey: Survey, name: str, key: list[str]) -> bool:
    """Whether a key indicator was made of this column, and only gives its answers other names."""
    codes = survey.column(name).codes
    for made in map(survey.column, key):
        if not (made.is_derived and made.has_categories):
            continue
        pairs = np.unique([codes, made.codes], axis=1)
        if pairs.shape[1] == len(np.unique(codes)) == len(np.unique(made.codes)):
            return True
    return False


def _methods_of(analyses: Iterable[Analysis]) -> dict[str, Any]:
    alike = (each for each in analyses if each.statistic in _DESCRIPTIVE)
    first = next((each for each in alike if isinstance(each, Method)), None)
    return first.model_dump(include=_METHODS) if first else {}


def _entries_for(name: str, analyses: Iterable[Analysis]) -> list[TableEntry]:
    """With the answers and the denominator that the user has given the column before."""
    for analysis in analyses:
        entries = []
        if isinstance(analysis, OfIndicators):
            entries = [entry for entry in analysis.entries() if entry.column == name]
        elif analysis.statistic == "proportion" and analysis.get("of") == name:
            entries = [TableEntry(name, answers=tuple(filter(None, [analysis.get("level")])))]
        if entries and (entries != [TableEntry(name)] or analysis.among):
            return [replace(each, among=all_of([analysis.among, each.among])) for each in entries]
    return []


def _usual(column: Column) -> TableEntry:
    """Eleven sizes of household would fill a page. Numbers that may be codes keep their shares."""
    is_amount = column.notation.kind == "number" or bool(_AMOUNTS.intersection(words(column.name)))
    has_many = column.kind == "number" and len(column.levels) > _MOST_ANSWERS
    is_mean = is_amount and has_many and column.has_categories
    return TableEntry(column.name, summary="mean" if is_mean else None)


def _with_scales_apart(survey: Survey, names: list[str]) -> list[list[str]]:
    """Questions that share their answers get a table of their own, and so a stacked chart."""
    alike: dict[frozenset[str], list[str]] = {}
    for column in map(survey.column, names):
        if column.kind == "category" and _FEWEST_OF_A_SCALE <= len(column.levels) <= _MOST_ANSWERS:
            alike.setdefault(frozenset(column.levels), []).append(column.name)
    scales = [own for own in alike.values() if len(own) > 1]
    others = [name for name in names if not any(name in scale for scale in scales)]
    return list(filter(None, [others, *scales]))


def all_of(conditions: Iterable[str | None]) -> str:
    """One condition that holds where all of these do."""
    given = list(filter(None, conditions))
    if len(given) == 1:
        return given[0]
    return " and ".join(f"({each})" if re.search(r"(?i)\bor\b", each) else each for each in given)


def _themes(survey: Survey, chosen: dict[str, list[TableEntry]]) -> dict[str, list[str]]:
    """The form's sections, in its order. Columns without one come first, together."""
    places = {name: at for at, name in enumerate(survey.names)}
    themes: dict[str, list[str]] = {}
    for name in chosen:
        theme = chosen[name][0].heading or survey.column(name).notation.section
        themes.setdefault(theme, []).append(name)

    def place(theme: str) -> tuple[bool, int]:
        return bool(theme), min(places[name] for name in themes[theme])

    return {theme: themes[theme] for theme in sorted(themes, key=place)}


def _is_in_enough_rounds(survey: Survey, name: str) -> bool:
    if not survey.design.round:
        return False
    rounds = survey.column(survey.design.round).codes[survey.included & survey.column(name).known]
    return len(set(rounds.tolist())) >= _FEWEST_FOR_A_TREND


def _is_repeated(analysis: Analysis, new: Sequence[Entry], steps: set[str]) -> bool:
    """Whether it is a table of which the draft gives every number again."""
    if analysis.statistic != "indicators" or analysis.get("target") is not None:
        return False
    given = [
        each
        for each, _ in new
        if each.statistic == "indicators"
        and each.in_round == analysis.in_round
        and set(analysis.get("breakdowns")) <= set(each.get("breakdowns"))
    ]
    names = {name for each in given for name in each.get("indicators")}
    return bool(given) and set(analysis.get("indicators")) <= names | steps


def _unticked(picks: Sequence[Pick], analyses: Iterable[Analysis]) -> Iterator[Pick]:
    starts = tuple(f"{analysis_key(each)}/" for each in analyses)
    for pick in picks:
        yield pick.changed(included=False) if pick.key.startswith(starts) else pick
    tables = {f"{start}1/table" for start in starts} - {pick.key for pick in picks}
    yield from (Pick(key=key, included=False) for key in sorted(tables))
