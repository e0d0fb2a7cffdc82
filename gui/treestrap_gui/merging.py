"""Join two edits of one study, made while the first was still being worked out."""

from typing import Any

from treestrap.core.spec import Spec


def merged(base: Any, first: Any, second: Any) -> Any:
    """Both edits of `base`. Where they cannot both hold, the second does."""
    if first in (base, second):
        return second
    if second == base:
        return first
    if isinstance(base, Spec) and type(base) is type(first) is type(second):
        fields = {
            name: merged(was, getattr(first, name), getattr(second, name)) for name, was in base
        }
        return base.model_copy(update=fields)
    if not all(isinstance(each, tuple) for each in (base, first, second)):
        return second
    if len(base) == len(first) == len(second):
        return tuple(map(merged, base, first, second))
    kept = (item for item in first if item in second or item not in base)
    return (*kept, *(item for item in second if item not in base and item not in first))
