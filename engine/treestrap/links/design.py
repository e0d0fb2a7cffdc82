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
    links_id: str | None = None  # the ID in a second file of links, if it is named otherwise
    round: str | None = None  # rounds are separate samples, which may reuse IDs and coupons
    no_links: bool = False  # the user says that columns which look like links are not

    @property
    def has_links(self) -> bool:
        return bool(self.recruiter or self.coupon or self.issued)

    @property
    def link_columns(self) -> list[str]:
        """The columns that say who recruited whom."""
        return [name for name in (self.recruiter, self.coupon, *self.issued) if name]

    @property
    def identifiers(self) -> list[str]:
        """The columns that hold IDs or coupon codes."""
        return list(dict.fromkeys(filter(None, [self.id, *self.link_columns])))

    @property
    def columns(self) -> list[str]:
        others = (self.id, self.degree, self.date, self.site, self.round)
        return [name for name in others if name] + self.link_columns
