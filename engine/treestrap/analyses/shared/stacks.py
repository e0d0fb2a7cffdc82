"""The answers of a scale, such as from "disagree" to "agree", stacked to 100%."""

import re
from collections.abc import Sequence

import numpy as np

from treestrap.analyses.base import Result
from treestrap.analyses.shared.forest import scoped
from treestrap.analyses.shared.series import NOT_SHOWN, group_name
from treestrap.core.figure import (
    BLUE,
    GREEN,
    ON_DARK,
    ON_LIGHT,
    ORANGE,
    PURPLE,
    SHAPES,
    SKY,
    VERMILLION,
    YELLOW,
    Axis,
    Bars,
    Figure,
    Layer,
    Points,
    Texts,
)
from treestrap.core.text import Number, column_words, joined, tr
from treestrap.methods.bootstrap.row import Row

STACKED = "Stacked"  # the key of its chart
_MOST_STACKS = 24
_MOST_CROSSED = 12  # of several questions in several groups, whose names are long
_PALE = "#D5D9DD"
# For each number of answers: warm at one end, cool at the other, and darkest at the ends.
_COLOURS = {
    3: (ORANGE, _PALE, BLUE),
    4: (VERMILLION, ORANGE, SKY, BLUE),
    5: (VERMILLION, ORANGE, _PALE, SKY, BLUE),
    6: (VERMILLION, ORANGE, YELLOW, SKY, GREEN, BLUE),
    7: (VERMILLION, ORANGE, YELLOW, _PALE, SKY, GREEN, BLUE),
    8: (VERMILLION, ORANGE, YELLOW, _PALE, SKY, GREEN, BLUE, PURPLE),
}
_SIGNS = "●▲◆▼⬟★✚■"  # the SHAPES, which tell the answers apart without colour
_NARROWEST_NUMBERED, _NARROWEST_SIGNED = 9, 3  # percent
# The words of a scale of agreement, in English, French, Spanish and Ukrainian.
_NEUTRAL = re.compile(r"neutr|neither|undecided|\bni\b|нейтрал|\bні\b")
_AGAINST = re.compile(r"disagree|dissatisf|pas.*accord|désaccord|desacuerdo|не ?(згод|погодж)")
_FOR = re.compile(r"agree|satisf|accord|acuerdo|згод|погодж")
_STRONG = re.compile(r"strong|very|complete|total|tout|\bmuy\b|повністю|цілком|зовсім|категорично")
_WEAK = re.compile(r"somewhat|slight|plutôt|\balgo\b|скоріше|частково")

Stack = dict[str, Row]  # the row of each answer


def stacks_of(result: Result, index: int) -> list[Stack]:
    """For every question and group that has the same answers as this row's, if they exclude each
    other."""
    found: dict[tuple[object, ...], Stack] = {}
    own: Stack = {}
    for at, row in enumerate(result.rows):
        about, outcome = row.about, row.about.outcome
        if row.scale == "share" and not about.name and outcome and outcome.level is not None:
            stack = found.setdefault((outcome.column, about.groups, about.part, about.among), {})
            stack[outcome.level] = row
            own = stack if at == index else own
    stacks = [each for each in found.values() if set(each) == set(own)]
    whole = [each for each in stacks if _is_shown(each)]
    sums = [sum(row.estimate or 0 for row in each.values()) for each in whole]
    if len(own) not in _COLOURS or not whole or not np.allclose(sums, 1):
        return []
    if len(stacks) > (_MOST_STACKS if len({_first(s).of for s in stacks}) == 1 else _MOST_CROSSED):
        stacks = [each for each in stacks if not _first(each).about.groups] or stacks
    if len(stacks) > _MOST_STACKS:
        start = stacks.index(own) // _MOST_STACKS * _MOST_STACKS if own in stacks else 0
        stacks = stacks[start : start + _MOST_STACKS]
    return stacks


def is_scale(stacks: Sequence[Stack]) -> bool:
    """Whether the answers are words of agreement, or serve several questions."""
    questions = {_first(each).of for each in stacks}
    return (len(questions) > 1 and len(stacks[0]) > 3) or None not in map(_rank, stacks[0])


def _first(stack: Stack) -> Row:
    return next(iter(stack.values()))


def _is_shown(stack: Stack) -> bool:
    """The gap that a withheld answer left would give it away."""
    return all(row.estimate is not None for row in stack.values())


def _rank(answer: str) -> int | None:
    words = answer.casefold()
    if _NEUTRAL.search(words):
        return 0
    strength = 3 if _STRONG.search(words) else 1 if _WEAK.search(words) else 2
    if _AGAINST.search(words):
        return -strength
    return strength if _FOR.search(words) else None


def stacked_figure(result: Result, stacks: Sequence[Stack]) -> Figure:
    answers = list(stacks[0])
    if None not in map(_rank, answers):
        answers.sort(key=lambda answer: _rank(answer) or 0)
    shown = np.array([_is_shown(each) for each in stacks])
    shares = 100 * np.array([[each[a].estimate for a in answers] for each in stacks], float)
    shares[~shown] = np.nan
    rights, places = shares.cumsum(axis=1), np.arange(len(stacks), dtype=float)
    layers: list[Layer] = []
    for at, (answer, colour) in enumerate(zip(answers, _COLOURS[len(answers)], strict=True)):
        outcome = stacks[0][answer].about.outcome
        assert outcome
        share, right, y = shares[shown, at], rights[shown, at], places[shown]
        thick = np.full(len(y), 0.72)
        layers.append(Bars(right - share, right, thick, y - 0.36, colour=colour))
        layers.append(Points(y[:0], y[:0], SHAPES[at], colour=colour, label=outcome.answer))
        texts = [_segment_words(_SIGNS[at], each) for each in share]
        ink = ON_DARK if colour in (BLUE, VERMILLION, GREEN) else ON_LIGHT
        layers.append(Texts(right - share / 2, y, texts, colour=ink))
    rows = [_first(each) for each in stacks]
    title, names = _names(rows)
    sizes = shares[:, -(len(answers) // 2) :].sum(axis=1)
    axis = Axis(
        ticks=list(enumerate(names)),
        limits=(-0.6, len(stacks) - 0.4),
        downwards=True,
        sizes=[None if np.isnan(size) else float(size) for size in sizes],
        beside=[
            (at, tr("n = {count}", count=row.n) if shown[at] else NOT_SHOWN)
            for at, row in enumerate(rows)
        ],
        lines=1.3,
    )
    across = Axis(tr("{name} (%)", name=tr("Share")), limits=(0, 100), from_zero=True)
    return Figure(scoped(result, title), layers, across, axis)


def _segment_words(sign: str, share: float) -> str:
    if share >= _NARROWEST_NUMBERED:
        return joined(" ", [sign, Number(share, 0).words])
    return sign if share >= _NARROWEST_SIGNED else ""


def _names(rows: Sequence[Row]) -> tuple[str, list[str]]:
    """The title, and the name of each stack."""
    questions = [column_words(row.of or "") for row in rows]
    groups = [group_name(row.about) for row in rows]
    if len(set(questions)) == 1:
        return questions[0], [group or tr("All") for group in groups]
    if len(set(groups)) == 1 and not rows[0].about.groups and not rows[0].about.among:
        return tr("The share of each answer"), questions
    names = [joined(", ", pair) for pair in zip(questions, groups, strict=True)]
    return tr("The share of each answer"), list(names)
