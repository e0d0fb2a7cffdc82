"""What only the user can know. No analysis that depends on a doubt gives a number."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from treestrap.core.messages import InputError, Message

# What an analysis does with a column: anything, arithmetic, one slope, following its order,
# taking its share for that of everyone, or pooling its sites' lists.
Use = Literal["any", "amounts", "slope", "order", "everyone", "pooling"]
Answer = Literal[
    "missing", "real", "replace",  # of some values
    "point", "comma", "day", "month", "year", "labels", "codes",  # of how the cells are written
    "unticked", "unanswered", "drop-negative", "keep-negative", "as-is",  # of how they count
    "number", "category", "multiple",  # of the column's type
    "go-on", "leave-out", "use", "decline", "latest", "pooled",  # of the whole study
]  # fmt: skip


@dataclass(frozen=True)
class Doubt:
    message: Message  # says what was found, and where
    answers: tuple[Answer, ...]  # the first is recommended
    column: str = ""  # empty if it concerns the whole study
    values: tuple[str, ...] = ()
    suggested: tuple[str, ...] = ()  # what to put for each value, where there is a usual choice
    use: Use = "any"
    is_advised: bool = True  # False where no answer is safe enough to be taken unseen

    @property
    def code(self) -> str:
        return self.message.code


class Unsettled(InputError):
    """The analysis waits for the user's answers."""

    def __init__(self, doubts: Iterable[Doubt]) -> None:
        self.doubts = tuple(dict.fromkeys(doubts))
        first = self.doubts[0].message
        super().__init__(replace(first, severity="error"))


def require_settled(doubts: Iterable[Doubt], use: Use = "any") -> None:
    if waiting := [doubt for doubt in doubts if doubt.use in ("any", use)]:
        raise Unsettled(waiting)
