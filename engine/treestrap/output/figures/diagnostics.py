"""The diagnostics as figures. One that leaves the program shows only what its ledger admits."""

from dataclasses import replace

import numpy as np

from treestrap.analyses.shared.scales import LONGEST_IN_LEGEND, short
from treestrap.core.arrays import Floats, Ints
from treestrap.core.figure import (
    COLOURS,
    GREY,
    SHAPES,
    Axis,
    Bars,
    Figure,
    Layer,
    Lines,
    Points,
    Rule,
)
from treestrap.core.text import tr
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.output.privacy.ledger import Ledger
from treestrap.output.tables.diagnostics import answers, titled

_NAMED_TREES = 6
_MOST_TREES = 60
_MOST_TICKS = 16
_MOST_STEPS = 40
_LATE = 0.9  # the share of people before the waves that are joined


def _trace(indicator: Indicator, tree: int | None, ledger: Ledger | None) -> Lines:
    """With a ledger, in steps of several people, as a single step shows one person's answer."""
    own = np.ones_like(indicator.known) if tree is None else indicator.tree == tree
    running = indicator.running(tree)[indicator.known[own]]
    places = np.arange(1, len(running) + 1)
    if ledger:
        # Twice the fewest, so that these steps can cross another figure's and still hide people.
        step = max(2 * ledger.fewest, -(-int(indicator.known.sum()) // _MOST_STEPS))
        order = np.flatnonzero(own & indicator.known)
        wanted = [len(running), *range(len(running) - step, step - 1, -step)]
        places = np.sort([at for at in wanted if ledger.admits(answers(indicator, order[:at]))])
    shown = running[places.astype(int) - 1]
    return Lines(places.astype(float), shown * (100 if indicator.is_share else 1))


def _running_figure(
    title: str, indicator: Indicator, across: str, trees: list[int | None], ledger: Ledger | None
) -> Figure:
    final = indicator.estimate * (100 if indicator.is_share else 1)
    layers: list[Layer] = []
    if not ledger or ledger.admits(answers(indicator)):
        layers.append(Rule(final, vertical=False, dashed=True, colour=GREY))
    for rank, tree in enumerate(trees):
        line = _trace(indicator, tree, ledger)
        if line.x.max(initial=0) < 2:
            continue
        end = Points(line.x[-1:], line.y[-1:], size=4, colour=GREY)
        if tree is None:
            layers += [replace(line, width=2), replace(end, colour=line.colour)]
        elif rank < _NAMED_TREES:
            # The shape at its end tells a line from the others without colour.
            colour, name = COLOURS[rank], tr("Tree {tree}", tree=tree + 1)
            layers += [
                replace(line, colour=colour, width=2, dashed=bool(rank % 2)),
                replace(end, shape=SHAPES[rank], size=10, colour=colour, label=name),
            ]
        else:
            layers[:0] = [replace(line, colour=GREY, opacity=0.6), end]
    if ledger:
        across = tr("{name} (points that would tell of fewer than five are withheld)", name=across)
    return Figure(titled(title, indicator), layers, Axis(across), _estimates(indicator))


def _estimates(indicator: Indicator) -> Axis:
    return Axis(tr("Estimate (%)") if indicator.is_share else tr("Estimate"))


def convergence(indicator: Indicator, ledger: Ledger | None = None) -> Figure:
    return _running_figure(tr("Convergence"), indicator, tr("Respondents so far"), [None], ledger)


def bottleneck(indicator: Indicator, ledger: Ledger | None = None) -> Figure:
    trees = indicator.trees[:_MOST_TREES].tolist()
    if ledger:  # where the trees end matters more than how they got there
        for among in (slice(None), *(indicator.tree == tree for tree in trees)):
            ledger.admits(answers(indicator, among))
    across = tr("Respondents so far in the tree")
    return _running_figure(tr("Bottlenecks"), indicator, across, trees, ledger)


def drift(indicator: Indicator, ledger: Ledger | None = None) -> Figure:
    """Each wave's own estimate. Late waves are joined until they hold enough people."""
    unit, layers = 100 if indicator.is_share else 1, []
    last = int(np.quantile(indicator.wave, _LATE, method="inverted_cdf"))
    wave = np.minimum(indicator.wave, last)
    if not ledger or ledger.admits(answers(indicator)):
        overall = indicator.estimate * unit
        layers.append(Rule(overall, vertical=False, dashed=True, colour=GREY, label=tr("Everyone")))
    among = {at: (wave == at) & indicator.known for at in range(last + 1)}
    shown = [
        at
        for at, own in among.items()
        if own.any() and (not ledger or ledger.admits(answers(indicator, own)))
    ]
    x = np.array(shown, float)
    y = np.array([indicator.mean(indicator.values, among[at]) for at in shown]) * unit
    across = whole_numbers(
        tr("Wave ({last} includes all later ones)", last=last), np.arange(last + 1)
    )
    up = _estimates(indicator)
    points = Points(x, y, size=9, label=tr("Each wave"))
    return Figure(
        titled(tr("Drift from the seeds"), indicator), [*layers, Lines(x, y), points], across, up
    )


def whole_numbers(label: str, places: Ints) -> Axis:
    every = -(-len(places) // _MOST_TICKS)
    return Axis(label, [(float(place), str(place)) for place in places[::every]])


def degree_by_wave(indicator: Indicator, ledger: Ledger | None = None) -> Figure:
    """Medians, as a few people report enormous networks."""
    waves = np.arange(indicator.wave.max() + 1)
    layers: list[Layer] = []
    for group, name in enumerate(indicator.chains.names):
        member = indicator.chains.group == group
        own, degree = indicator.wave[member], indicator.degree[member]
        x = np.flatnonzero(np.bincount(own) >= (ledger.fewest if ledger else 1))
        if len(x):
            y: Floats = np.array([np.median(degree[own == wave]) for wave in x])
            colour, shape = COLOURS[group % len(COLOURS)], SHAPES[group % len(SHAPES)]
            layers += [
                Lines(x.astype(float), y, colour=colour),
                Points(
                    x.astype(float), y, shape, colour=colour, label=short(name, LONGEST_IN_LEGEND)
                ),
            ]
    title = titled(tr("Degree by wave and answer"), indicator)
    return Figure(title, layers, whole_numbers(tr("Wave"), waves), Axis(tr("Median degree")))


def histogram(title: str, values: Ints, across: str, up: str, first: int = 0) -> Figure:
    heights = np.bincount(values, minlength=first + 1)[first:].astype(float)
    places = np.arange(first, first + len(heights))
    bars = Bars(places - 0.4, places + 0.4, heights)
    y = Axis(up, limits=(0, max(heights.max(), 1) * 1.05))
    return Figure(title, [bars], whole_numbers(across, places), y)
