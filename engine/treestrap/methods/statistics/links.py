"""Scales without bounds, on which an estimate varies about as much upwards as downwards."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from treestrap.core.arrays import Floats

Transform = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Link:
    there: Transform
    back: Transform
    slope: Transform  # of `there`
    corrects_bias: bool = False  # the limits centre on the estimate less its bias on this scale


LOGIT = Link(logit, expit, lambda p: 1 / (p * (1 - p)))
FISHER = Link(np.arctanh, np.tanh, lambda r: 1 / (1 - r**2))
