"""What is said of a step that does not fit the data."""

from treestrap.core.messages import Message, error, warning
from treestrap.core.text import later, tr
from treestrap.data.steps.base import BaseStep
from treestrap.data.steps.columns import Filter


def stale_step(step: BaseStep, problem: Message) -> Message:
    # Without its filter, or with another column of the name, a result would be quietly wrong.
    is_grave = isinstance(step, Filter) or problem.code == "name-taken"
    lists_ids = getattr(step, "is_private", False) and problem.code == "unknown-level"
    return (error if is_grave else warning)(
        "stale-step",
        later("The step “{summary}” does not fit these data. {reason}"),
        summary=step.summary.anonymous_text,
        reason=tr("No row has that value.") if lists_ids else problem.text,
    )
