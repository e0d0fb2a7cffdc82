"""The parts that an analysis is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from treestrap.core.messages import InputError, Message
from treestrap.core.text import joined, tr
from treestrap.data.columns.doubts import Unsettled
from treestrap.methods.bootstrap.estimator import Estimator
from treestrap.methods.bootstrap.row import Estimates, Finished


@dataclass(frozen=True)
class Plan:
    parts: list[Estimator]
    messages: tuple[Message, ...] = ()
    # A last word for questions that add something to the rows, such as a test.
    conclude: Callable[[Estimates], Estimates] = lambda estimates: estimates
    # What an earlier run finished. None where the result is not to keep its parts.
    finished: Mapping[Estimator, Finished] | None = None

    @property
    def terms(self) -> list[tuple[Estimator, int]]:
        """Each row's part, and its place among that part's terms."""
        return [(part, index) for part in self.parts for index in range(len(part.estimates))]


def those_that_work(makers: Iterable[tuple[str, Callable[[], Estimator]]]) -> Plan:
    """A part that cannot be made leaves a warning under its name, unless none can be made."""
    parts = []
    faults: dict[Message, list[str]] = {}
    for name, make in makers:
        try:
            parts.append(make())
        except Unsettled:
            raise
        except InputError as problem:
            faults.setdefault(problem.message, []).append(name)
    if not parts:
        raise InputError(next(iter(faults)))
    said = (
        replace(fault.at(tr("Left out: {parts}", parts=joined("; ", names))), severity="warning")
        for fault, names in faults.items()
    )
    return Plan(parts, tuple(said))
