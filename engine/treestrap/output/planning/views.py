"""The table and the figure of the simulated surveys, and the protocol that holds them."""

from math import isfinite
from pathlib import Path

import numpy as np

from treestrap.core.figure import VERMILLION, Axis, Figure, Layer, Lines, Points, Rule
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, Style, tr, worded
from treestrap.output.planning.cautions import chance
from treestrap.output.planning.words import (
    ADDED_SEEDS,
    choice_words,
    paragraph,
)
from treestrap.output.writers.document import Block, Report, Section
from treestrap.output.writers.files import pick_format, write_whole
from treestrap.study.planning.plan import AIMS, SurveyPlan
from treestrap.study.planning.trials import Trials

_WAYS = {
    "planned": tr("As planned"),
    "more seeds": tr("More seeds"),
    "more people": tr("More people"),
}


def _unit(plan: SurveyPlan) -> str:
    return tr("Margin (%)") if plan.aim == "multiplier" else tr("Margin (points)")


def _margin(margin: float) -> Number | None:
    return Number(100 * margin, 1) if isfinite(margin) else None


def trials_sheet(plan: SurveyPlan, trials: Trials) -> Sheet:
    success = tr("Power") if plan.aim == "change" else tr("Narrow enough")
    header = [tr("Scenario"), tr("People"), tr("Seeds"), _unit(plan), success]
    header += [tr("Dies out"), tr("Holds the truth")]
    rows: list[list[Cell]] = [
        [
            *(_WAYS[each.name], each.people, each.seeds, _margin(each.margin())),
            *(chance(each.share(measure)) for measure in ("succeeds", "died", "holds")),
        ]
        for each in trials
    ]
    return Sheet(tr("Simulated surveys"), header, rows, [ADDED_SEEDS])


def trials_figure(plan: SurveyPlan, trials: Trials) -> Figure:
    """Each design's typical margin, within those of eight surveys in ten."""
    margins = 100 * np.array([[each.margin(q) for q in (0.1, 0.5, 0.9)] for each in trials])
    wanted = 100 * (abs(plan.later - plan.prevalence) if plan.aim == "change" else plan.margin)
    edge = 1.1 * margins[np.isfinite(margins)].max(initial=wanted)
    places = np.arange(len(trials), dtype=float)
    ends = np.column_stack([margins[:, [0, 2]].clip(0, edge), np.full(len(trials), np.nan)])
    given = np.isfinite(margins[:, 1])
    rule = tr("The change") if plan.aim == "change" else tr("Wanted")
    layers: list[Layer] = [
        Rule(wanted, rule, dashed=True, colour=VERMILLION, before=True, along=0.1),
        Lines(ends.ravel(), places.repeat(3), width=2, label=tr("Eight surveys in ten")),
        Points(margins[given, 1], places[given], "square", 9, label=tr("Typical")),
    ]
    names = [(float(at), _WAYS[each.name]) for at, each in enumerate(trials)]
    rows = Axis(ticks=names, limits=(-0.7, len(trials) - 0.5), downwards=True)
    return Figure(
        tr("The margins of simulated surveys"), layers, Axis(_unit(plan), limits=(0, edge)), rows
    )


def save_protocol(plan: SurveyPlan, trials: Trials, path: Path, style: Style) -> None:
    """The paragraph, and the table if there is one, for Word. They hold nothing of anyone's."""
    from treestrap.output.writers.word import as_docx

    pick_format(path, ["docx"])
    parts: list[Block | Section] = [
        Section(worded(tr("Sample size"), style), [worded(paragraph(plan, trials), style)])
    ]
    if trials:
        sheet = trials_sheet(plan, trials).in_style(style)
        lead = worded(choice_words(trials), style)
        label = worded(tr("Table {number}", number=1), style)
        parts.append(Block(label, sheet.title, sheet, lead, sheet.notes))
    title, aim = worded(tr("Survey plan"), style), worded(AIMS[plan.aim], style)
    report = Report(title, aim, parts, Sheet("", (), ()), style=style)
    write_whole(path, as_docx(report))
