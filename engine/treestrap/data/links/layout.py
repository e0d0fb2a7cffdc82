"""Place every person on a page: tidy trees, one row to a wave, packed to fill the view."""

from dataclasses import dataclass

import numpy as np

from treestrap.core.arrays import Floats, Ints
from treestrap.data.links.forest import Forest

_GAP = 1.5  # between trees; neighbours within a tree are 1 apart
_WAVE_HEIGHTS = 1.3 ** np.arange(1, 20)


@dataclass
class _Outline:
    """A subtree's leftmost and rightmost x in each wave, deepest wave first, less `shift`."""

    left: list[float]
    right: list[float]
    shift: float = 0.0


def _join(first: _Outline, second: _Outline) -> tuple[_Outline, float]:
    """Push the second as close to the first as it goes. Returns the pair and how far it went."""
    shared = range(-min(len(first.left), len(second.left)), 0)
    distance = 1 + max(first.right[i] + first.shift - second.left[i] - second.shift for i in shared)
    second.shift += distance
    # Only the shallower outline is copied, which keeps the whole layout linear.
    if len(first.left) >= len(second.left):
        for i in shared:
            first.right[i] = second.right[i] + second.shift - first.shift
        return first, distance
    for i in shared:
        second.left[i] = first.left[i] + first.shift - second.shift
    return second, distance


def _tidy(forest: Forest) -> Floats:
    """Each person's x within their tree, after Reingold and Tilford (1981)."""
    size = len(forest.ids)
    # Each tree hangs from an unseen top, since the recruits of an unknown recruiter share a tree.
    above = np.where(forest.recruiter < 0, size + forest.tree, forest.recruiter).tolist()
    tops = list(range(size, size + len(forest.tree_sizes)))
    order = forest.order.tolist()
    below: list[list[int]] = [[] for _ in range(size + len(tops))]
    for person in order:
        below[above[person]].append(person)

    x = [0.0] * len(below)
    outlines: dict[int, _Outline] = {}
    for person in reversed(tops + order):
        recruits = below[person]
        outline = outlines.pop(recruits[0]) if recruits else _Outline([], [])
        for recruit in recruits[1:]:
            outline, x[recruit] = _join(outline, outlines.pop(recruit))
        middle = x[recruits[-1]] / 2 if recruits else 0.0
        for recruit in recruits:
            x[recruit] -= middle
        outline.shift -= middle
        outline.left.append(-outline.shift)
        outline.right.append(-outline.shift)
        outlines[person] = outline
    for person in order:
        x[person] += x[above[person]]
    return np.array(x[:size])


def _shelve(widths: Floats, heights: Floats, limit: float) -> tuple[Floats, Floats]:
    """The top left corner of each box, each put on the first shelf with room, tallest first."""
    left, top = np.zeros(len(widths)), np.zeros(len(widths))
    shelves: list[list[float]] = []  # the width used and the top of each shelf that has room
    bottom, narrowest = 0.0, widths.min()
    for box in np.lexsort((-widths, -heights)).tolist():
        width = widths[box]
        shelf = next((shelf for shelf in shelves if shelf[0] + width <= limit), None)
        if shelf is None:
            shelves.append(shelf := [0.0, bottom])
            bottom += heights[box]
        left[box], top[box] = shelf
        shelf[0] += width
        if shelf[0] + narrowest > limit:
            shelves.remove(shelf)
    return left, top


def lay_out(forest: Forest, people: Ints, aspect: float) -> tuple[Floats, Floats]:
    """The x and y of the people of some whole trees, for a view `aspect` times as wide as high.

    No two are closer than 1, and y grows downwards.
    """
    x, wave = _tidy(forest)[people], forest.wave[people]
    trees, tree = np.unique(forest.tree[people], return_inverse=True)
    lowest, highest, depth = np.full(len(trees), np.inf), np.zeros(len(trees)), np.zeros(len(trees))
    np.minimum.at(lowest, tree, x)
    x = x - lowest[tree]
    np.maximum.at(highest, tree, x)
    np.maximum.at(depth, tree, wave)
    widths = highest + _GAP

    def packed(wave_height: float, slack: float) -> tuple[float, Floats, Floats]:
        heights = (depth + 1) * wave_height + _GAP / 2
        limit = max(float(widths.max()), slack * float(widths @ heights * aspect) ** 0.5)
        left, top = _shelve(widths, heights, limit)
        across, down = (left + widths).max(), (top + heights).max()
        # The smallest page wins, since it shows people largest; taller waves break a tie.
        page = max(across, down * aspect) * wave_height**-0.1
        return page, left[tree] + x, top[tree] + wave * wave_height

    # Many trees pack well whatever is tried.
    many = len(trees) > 200
    heights = _WAVE_HEIGHTS[max(3, widths.max() / 12) >= _WAVE_HEIGHTS]  # wide trees may be taller
    tries = (
        packed(height, slack)
        for height in (heights[::4] if many else heights)
        for slack in ((1.0,) if many else np.linspace(0.9, 1.6, 15))
    )
    return min(tries, key=lambda layout: layout[0])[1:]
