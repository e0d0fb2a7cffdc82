"""Limits that allow for how few independent blocks there really are."""

import numpy as np
from scipy.special import stdtrit

from treestrap.intervals.base import Evidence, Limits


def adjusted(evidence: Evidence, confidence: float) -> Limits:
    term, units = evidence.term, evidence.origin.scheme.units
    held = np.bincount(units.of[term.sample.people], minlength=len(units))
    blocks = float(held.sum() ** 2 / (held**2 / units.observed).sum())
    fields: dict[str, str | float] = {
        "blocks": int(units.observed[held > 0].sum()),
        "effective_blocks": blocks,
    }
    blocks = max(blocks, 2)
    centre, variance = evidence.estimate, evidence.se**2 * blocks / (blocks - 1)
    if term.scale != "share":
        half = stdtrit(blocks, (1 + confidence) / 2) * evidence.se
        return Limits(centre - half, centre + half, fields=fields)
    size = np.fmin(centre * (1 - centre) / variance, term.kish) if 0 < centre < 1 else term.kish
    pull = stdtrit(blocks - 1, (1 + confidence) / 2) ** 2 / size + np.zeros_like(variance)
    half = np.sqrt(pull * centre * (1 - centre) + pull**2 / 4)
    middle = centre + pull / 2
    return Limits((middle - half) / (1 + pull), (middle + half) / (1 + pull), fields=fields)
