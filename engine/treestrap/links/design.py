"""Which columns hold the survey's links and design."""

from typing import Annotated, Any

from pydantic import BeforeValidator, PositiveInt

from treestrap.analysis import Names
from treestrap.spec import Spec


def _as_pairs(value: Any) -> Any:
    return tuple(value.items()) if isinstance(value, dict) else value


class Design(Spec):
    id: str | None = None
    recruiter: str | None = None
    degree: str | None = None
    date: str | None = None
    site: str | None = None
    # One size, or a size for each site.
    population: Annotated[
        PositiveInt | tuple[tuple[str, PositiveInt], ...] | None, BeforeValidator(_as_pairs)
    ] = None
    coupon: str | None = None
    issued: Names = ()

    @property
    def has_links(self) -> bool:
        return bool(self.recruiter or self.coupon)
