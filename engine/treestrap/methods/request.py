"""What the methods are asked for. It holds names, never data."""

from typing import Literal

from pydantic import Field

from treestrap.core.spec import Level, Names, Spec
from treestrap.core.text import tr
from treestrap.data.design import Design, Sampling

DEFAULT_SEED = 1
MOST_REPLICATES = 1_000_000

# What methods may need to know of a statistic. See bootstrap.choices for their meanings.
Trait = Literal["smooth", "describes", "share", "quantile", "mean", "spread", "total", "product"]
ComparedAs = Literal["difference", "ratio", "odds-ratio", "lift", "standardised"]


class Scope(Spec):
    """What every analysis has."""

    in_round: Level | None = Field(default=None, description=tr("The round it is about, or all."))
    among: str | None = Field(
        default=None,
        min_length=1,
        description=tr("The denominator: a condition, such as age >= 18."),
    )
    confidence: float = Field(default=0.95, gt=0, lt=1, description=tr("From 0 to 1."))
    target: float | None = Field(
        default=None,
        description=tr(
            "A value to set the interval against: 0.1 for 10%, and in a regression a coefficient."
        ),
    )


class Method(Scope):
    """How people are weighted and resampled."""

    # In place of the study's. Format 1 let each analysis have a design of its own.
    own_sampling: Sampling | None = None
    weights: str = Field(default="auto", description=tr("How much each person counts."))
    missing_degree: Literal["median", "largest", "drop"] = Field(
        default="median", description=tr("What stands in for a missing or zero degree.")
    )
    without_seeds: bool = Field(default=False, description=tr("Leave the seeds out."))
    resample: str = Field(default="auto", description=tr("What to resample."))
    block_length: int | None = Field(
        default=None, ge=1, description=tr("For time series; suggested from the data.")
    )
    interval: str = Field(default="auto", description=tr("How the limits are found."))
    replicates: int = Field(
        default=10_000, ge=20, le=MOST_REPLICATES, description=tr("How many resamples.")
    )
    seed: int = Field(default=DEFAULT_SEED, ge=0, description=tr("The random seed."))

    def sampling(self, design: Design) -> Sampling:
        return self.own_sampling or design.sampling


class Request(Method):
    """The columns of one statistic, and how to estimate it."""

    traits: tuple[Trait, ...] = ("smooth", "describes", "share")
    of: str | None = None
    level: Level | None = None
    on: Names = ()  # a predictor written "a*b" is a, b and their interaction
    minus: str | None = None  # for paired data: subtracted from `of`, row by row
    over: str | None = None  # the denominator of a ratio of means
    also: Names = ()  # any other columns that the statistic reads
    by: str | None = None
    between: tuple[str, Level, Level] | None = None
    against: tuple[str, Level | None] | None = None  # a column, and its control group
    compare: ComparedAs = "difference"
    is_step: bool = False  # of a cascade, for the diagnostics: those not asked did not pass

    @property
    def compared_by(self) -> str | None:
        """The column whose groups are compared."""
        chosen = self.between or self.against
        return chosen[0] if chosen else None
