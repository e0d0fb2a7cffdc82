"""A result as a project keeps it: its rows, and what its figures need of the replicates."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Self

import numpy as np
from pydantic import Field, NonNegativeInt, PlainSerializer, PlainValidator

from treestrap.analyses.base import Analysis, Result
from treestrap.core.messages import InputError, Message
from treestrap.core.spec import Spec
from treestrap.core.work import finish
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.histogram import Histogram
from treestrap.methods.bootstrap.replicates import Replicates, Saved
from treestrap.methods.bootstrap.row import Basis, Row

FLOAT = np.dtype("<f8")
SavedMessage = Annotated[Message, PlainValidator(Message.restored), PlainSerializer(Message.saved)]


class SavedResult(Spec):
    rows: Annotated[tuple[Row, ...], Field(min_length=1)]
    messages: tuple[SavedMessage, ...]
    replicates: NonNegativeInt
    histograms: tuple[Histogram, ...]  # one for each row, if there are replicates
    version: str
    basis: Basis

    @classmethod
    def of(cls, result: Result) -> Self:
        rows = result.rows if result.drawn.count else ()
        return cls.model_construct(
            rows=result.rows,
            messages=result.messages,
            replicates=result.drawn.count,
            histograms=tuple(
                result.drawn.histogram(at, r.low, r.high) for at, r in enumerate(rows)
            ),
            version=result.version,
            basis=result.basis,
        )

    def restored(self, analysis: Analysis, drawn: Replicates) -> Result:
        return Result(
            analysis=analysis,
            rows=self.rows,
            messages=self.messages,
            drawn=drawn,
            version=self.version,
            basis=self.basis,
        )

    def drawn(self, analysis: Analysis, kept: bytes, survey: Callable[[], Survey]) -> Replicates:
        if self.replicates and len(self.histograms) != len(self.rows):
            raise ValueError("histograms")
        values = np.frombuffer(kept, FLOAT).reshape(-1, len(self.rows))
        return Saved(
            self.replicates, self.histograms, values, partial(self._redrawn, analysis, survey)
        )

    def _redrawn(self, analysis: Analysis, survey: Callable[[], Survey]) -> Replicates:
        """Only the very replicates that gave the saved limits will do."""
        with suppress(Unsettled):
            again = finish(analysis.analysing(survey()))
            ours, theirs = (
                np.array([(row.estimate, row.bias) for row in rows], float)
                for rows in (self.rows, again.rows)
            )
            if ours.shape == theirs.shape and np.allclose(
                ours, theirs, rtol=1e-6, atol=1e-12, equal_nan=True
            ):
                return again.drawn
        raise InputError(
            "replicates-gone",
            "This result's replicates cannot be drawn again as they were. Choose another random "
            "seed, or settle what is open, to work it out anew.",
        )


def kept_replicates(result: Result) -> bytes:
    count = result.analysis.kept_replicates
    return np.asarray(result.drawn.first(count), FLOAT).tobytes() if count else b""
