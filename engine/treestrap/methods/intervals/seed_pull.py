"""Limits that allow for the pull of the seeds. docs/survey-methods.md has the reasons."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtri

from treestrap.methods.intervals.base import Draws, Limits, tails
from treestrap.methods.intervals.score import wilson
from treestrap.methods.resampling.seeds import Pull
from treestrap.methods.resampling.subtrees import Subtrees

_CAUTION = 1.3  # on the variance, as the working model is never quite right
_HELD = 0.85  # of each side of the resamples' interval
_YIELDED = 0.8  # of that, on the side to which the seeds have surely pulled
_FOR_GROUPS = 0.12  # the power of the design effect that widens a group's interval
_MATERIAL_CHANCE, _MATERIAL_SHIFT = 0.7, 0.5  # the shift is in standard errors


def allowing_for_seeds(
    limits: Limits, draws: Draws, confidence: float, pull: Pull, error: float, unsampled: float
) -> Limits:
    """`limits` and their standard `error` come from the resamples alone."""
    term, estimate, scheme = draws.term, draws.estimate, draws.origin.scheme
    assert isinstance(scheme, Subtrees)
    down, up = estimate - limits.low, limits.high - estimate
    z, centre = ndtri(tails(confidence)[1]), estimate + pull.shift
    variance = _CAUTION * np.sqrt(pull.variance * unsampled) * error
    if term.scale == "share":
        size = min(estimate * (1 - estimate) / variance, term.kish / unsampled)
        low, high = wilson(np.clip(centre, 0, 1), size, z)
    else:  # with the skew of the resamples' limits
        narrowing = z * np.sqrt(variance) / ((down + up) / 2)
        low, high = centre - narrowing * down, centre + narrowing * up

    if pull.is_of_groups:
        # A group that keeps to its own part of the network may have parts that no tree reached.
        held_down = held_up = max(scheme.effects[draws.index], 1) ** _FOR_GROUPS
    else:
        far = _HELD * (1 - _YIELDED * pull.chance)
        held_down, held_up = (far, _HELD) if pull.shift > 0 else (_HELD, far)
    low, high = (
        np.minimum(low, estimate - held_down * down),
        np.maximum(high, estimate + held_up * up),
    )
    return replace(limits, low=low, high=high)


def is_material(pull: Pull, error: float) -> bool:
    return pull.chance > _MATERIAL_CHANCE and abs(pull.shift) > _MATERIAL_SHIFT * error
