"""The user's guess at the size, as SS-PSE takes it: one number, or a range."""

from dataclasses import dataclass
from typing import Self

from treestrap.core.messages import InputError
from treestrap.core.text import tr
from treestrap.methods.population.guess import Prior

_MOST_MISS = 0.03  # of the chance that a fitted prior puts below either end of a range


@dataclass(frozen=True)
class Guess:
    seen: int
    sizes: tuple[float, ...]  # the median, or the two quartiles

    def check(self) -> None:
        if self.sizes[0] <= self.seen:
            raise InputError(
                "guess-too-small",
                "A guess of {guess} is not above the {sample} people in the sample. Guess a larger "
                "size.",
                guess=round(self.sizes[0]),
                sample=self.seen,
            )
        if len(self.sizes) == 1:
            return
        lower, upper = self.sizes
        if lower >= upper:
            raise InputError("guess-reversed", "The low guess must be below the high guess.")
        below = self.prior().share_below
        if max(abs(below(lower) - 0.25), abs(below(upper) - 0.75)) > _MOST_MISS:
            raise InputError(
                "guess-too-wide",
                "No prior fits this range: it starts too close to the sample's size for its width. "
                "Narrow it, or give one best guess.",
            )

    def prior(self) -> Prior:
        if len(self.sizes) == 1:
            return Prior.with_median(self.seen, self.sizes[0])
        return Prior.with_quartiles(self.seen, *self.sizes)

    @property
    def words(self) -> str:
        if len(self.sizes) == 1:
            return tr("{guess}", guess=round(self.sizes[0]))
        return tr("{low} to {high}", low=round(self.sizes[0]), high=round(self.sizes[1]))

    @property
    def can_be_halved(self) -> bool:
        return self.sizes[0] / 2 > self.seen

    def lower(self) -> Self:
        """Half, or else halfway down to the sample, which no size can be below."""
        floor = 0 if self.can_be_halved else self.seen
        return type(self)(self.seen, tuple((size + floor) / 2 for size in self.sizes))

    def doubled(self) -> Self:
        return type(self)(self.seen, tuple(2 * size for size in self.sizes))
