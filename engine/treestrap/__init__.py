"""Bootstrap confidence intervals for respondent-driven surveys and everyday data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from treestrap.core.messages import InputError
from treestrap.core.version import __version__

if TYPE_CHECKING:
    from treestrap.api import check, estimate, monitor, plan, report

__all__ = ["InputError", "__version__", "check", "estimate", "monitor", "plan", "report"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `treestrap --help` does not wait for NumPy and pandas.
    if name in __all__:
        return getattr(import_module("treestrap.api"), name)
    raise AttributeError(f"module 'treestrap' has no attribute {name!r}")
