"""Which columns hold the survey's links and design."""

from typing import Annotated, Any

from pydantic import BeforeValidator, PositiveInt

from treestrap.core.spec import Names, Spec


def as_pairs(value: Any) -> Any:
    return tuple(value.items()) if isinstance(value, dict) else value


class Sampling(Spec):
    """How the rows were sampled, apart from any recruitment."""

    weight_column: str | None = None
    cluster: str | None = None
    strata: str | None = None


class Design(Spec):
    id: str | None = None
    recruiter: str | None = None
    degree: str | None = None
    date: str | None = None
    site: str | None = None
    # One size, or a size for each site.
    population: Annotated[
        PositiveInt | tuple[tuple[str, PositiveInt], ...] | None, BeforeValidator(as_pairs)
    ] = None
    coupon: str | None = None
    issued: Names = ()
    links_id: str | None = None  # the ID in a second file of links, if it is named otherwise
    round: str | None = None  # rounds are separate samples, which may reuse IDs and coupons
    no_links: bool = False  # the user says that columns which look like links are not
    is_seed: str | None = None  # a yes/no column that marks the seeds
    weight_column: str | None = None
    cluster: str | None = None
    strata: str | None = None
    counts: str | None = None  # each row stands for this many people
    successes: str | None = None  # and so many of them had the outcome
    failures: str | None = None  # in place of the counts: so many did not have it
    no_design: bool = False  # the user says that columns which look like these are not
    personal: Names = ()  # names, phone numbers and the like, which are kept in as IDs are
    noun: str = ""  # what the user calls the rows, in the plural

    @property
    def sampling(self) -> Sampling:
        return Sampling(weight_column=self.weight_column, cluster=self.cluster, strata=self.strata)

    @property
    def sampling_columns(self) -> list[str]:
        of_groups = (self.counts, self.successes, self.failures)
        names = (self.weight_column, self.cluster, self.strata, *of_groups)
        return [name for name in names if name]

    @property
    def has_links(self) -> bool:
        return bool(self.recruiter or self.coupon or self.issued)

    @property
    def link_columns(self) -> list[str]:
        """The columns that say who recruited whom."""
        return [name for name in (self.recruiter, self.coupon, *self.issued) if name]

    @property
    def key_columns(self) -> list[str]:
        """The columns that hold IDs or coupon codes."""
        return list(dict.fromkeys(filter(None, [self.id, *self.link_columns])))

    @property
    def identifiers(self) -> list[str]:
        """The columns that could tell who someone is."""
        return list(dict.fromkeys([*self.key_columns, *self.personal]))

    @property
    def columns(self) -> list[str]:
        others = (self.id, self.degree, self.date, self.site, self.round, self.is_seed)
        return [name for name in others if name] + self.link_columns + self.sampling_columns
