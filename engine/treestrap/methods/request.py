"""An analysis: what to estimate and how. It holds names, never data."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field

from treestrap.core.spec import Names, Spec

DEFAULT_SEED = 1
MOST_REPLICATES = 1_000_000
ALL_ROUNDS = "all"

# A level matches the value as it is written, so 1 and "1" agree, as do True and "True".
Level = Annotated[str, BeforeValidator(lambda v: v if isinstance(v, str) else str(v))]


def _as_pair(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


class Sampling(Spec):
    """How the rows were sampled, apart from any recruitment."""

    weight_column: str | None = None
    cluster: str | None = None
    strata: str | None = None


class Analysis(Spec):
    statistic: str
    of: str | None = None
    level: Level | None = None
    on: Names = ()  # a predictor written "a*b" is a, b and their interaction
    q: float | None = Field(default=None, ge=0, le=1)
    minus: str | None = None  # for paired data: subtracted from `of`, row by row
    over: str | None = None  # the denominator of a ratio of means
    shape: Literal["line", "smooth"] = "smooth"
    by: str | None = None
    between: Annotated[tuple[str, Level, Level], BeforeValidator(_as_pair)] | None = None
    compare: Literal["difference", "ratio", "odds-ratio"] = "difference"

    indicators: Names = ()
    breakdowns: Names = ()
    service_count: int | None = Field(default=None, gt=0)

    in_round: Level | None = None  # one of the survey's rounds, or ALL_ROUNDS to pool them
    # In place of the study's. Format 1 let each analysis have a design of its own.
    own_sampling: Sampling | None = None

    weights: str = "auto"
    missing_degree: Literal["median", "largest", "drop"] = "median"
    without_seeds: bool = False

    resample: str = "auto"
    block_length: int | None = Field(default=None, ge=1)
    interval: str = "auto"
    replicates: int = Field(default=10_000, ge=20, le=MOST_REPLICATES)
    seed: int = Field(default=DEFAULT_SEED, ge=0)

    confidence: float = Field(default=0.95, gt=0, lt=1)
    target: float | None = None

    def draws_like(self, other: Self) -> bool:
        """Whether the other's replicates serve this analysis too."""
        return self == other.changed(confidence=self.confidence, target=self.target)
