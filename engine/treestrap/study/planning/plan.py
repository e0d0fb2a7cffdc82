"""What a planned survey is to show, and what is supposed about it. For one site and one round."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from treestrap.core.spec import Spec
from treestrap.core.text import tr

Aim = Literal["proportion", "subgroup", "change", "multiplier"]
AIMS: dict[Aim, str] = {
    "proportion": tr("A proportion"),
    "subgroup": tr("A proportion within a subgroup"),
    "change": tr("A change between rounds"),
    "multiplier": tr("A population size, by a multiplier"),
}
Network = Literal["one", "several", "two"]
NETWORKS: dict[Network, str] = {
    "one": tr("One community"),
    "several": tr("Ten communities, loosely joined"),
    "two": tr("Two communities, barely joined"),
}
SeedsFrom = Literal["anyone", "with", "without"]
SEEDS_FROM: dict[SeedsFrom, str] = {
    "anyone": tr("Of all kinds"),
    "with": tr("All with the trait"),
    "without": tr("All without the trait"),
}
CountIs = Literal["exact", "poisson"]
COUNT_IS: dict[CountIs, str] = {
    "exact": tr("Exact (objects handed out)"),
    "poisson": tr("From records"),
}
FEWEST_SIMULATED, MOST_SIMULATED = 20, 5_000
SMALLEST_POPULATION = 50
MOST_HOMOPHILY, MOST_DIVISION = 0.95, 0.6


@dataclass(frozen=True)
class Ask:
    """It annotates a field, for the window's form, the command line and Python."""

    label: str
    help: str
    is_share: bool = False  # from 0 to 1, and typed as a percentage in the window
    aims: tuple[Aim, ...] = get_args(Aim)
    simulated: bool = False  # whether only the simulation uses it


def _simulated(label: str, help: str, is_share: bool = False) -> Ask:
    return Ask(label, help, is_share, simulated=True)


class SurveyPlan(Spec):
    aim: Aim = "proportion"
    prevalence: Annotated[
        float,
        Field(ge=0.001, le=0.999),
        Ask(tr("Expected share"), tr("The share of people expected to have the trait."), True),
    ] = 0.2
    later: Annotated[
        float,
        Field(ge=0.001, le=0.999),
        Ask(tr("Share in the next round"), tr("For a change: the later share."), True, ("change",)),
    ] = 0.3
    subgroup: Annotated[
        float,
        Field(ge=0.001, le=1),
        Ask(
            tr("Share in the subgroup"),
            tr("The share of people in the denominator, such as those with HIV."),
            True,
            ("subgroup", "change"),
        ),
    ] = 1
    service_count: Annotated[
        int,
        Field(ge=1, le=10**7),
        Ask(
            tr("People counted"),
            tr("For a multiplier: how many used the service or were given the object."),
            aims=("multiplier",),
        ),
    ] = 700
    count_is: Annotated[
        CountIs,
        Ask(
            tr("The count is"),
            tr("A count of objects is exact. A service's count varies by chance (Poisson)."),
            aims=("multiplier",),
        ),
    ] = "poisson"
    margin: Annotated[
        float,
        Field(ge=0.001, le=0.99),
        Ask(
            tr("Margin"),
            tr("Half the interval's width. For a multiplier, as a share of the population size."),
            True,
            ("proportion", "subgroup", "multiplier"),
        ),
    ] = 0.05
    power: Annotated[
        float,
        Field(ge=0.5, le=0.999),
        Ask(tr("Power"), tr("The chance of detecting the change."), True, ("change",)),
    ] = 0.8
    design_effect: Annotated[
        float,
        Field(ge=0.1, le=100),
        Ask(
            tr("Design effect"),
            tr("How many respondents are worth one person drawn at random. Usually 2 to 4."),
        ),
    ] = 2
    confidence: Annotated[
        float,
        Field(ge=0.5, le=0.999),
        Ask(tr("Confidence"), tr("The level of the interval."), True),
    ] = 0.95
    usable: Annotated[
        float,
        Field(ge=0.1, le=1),
        Ask(tr("Usable answers"), tr("The share of respondents who give a usable answer."), True),
    ] = 1
    population: Annotated[
        int | None,
        Field(ge=SMALLEST_POPULATION, le=10**10),
        Ask(
            tr("Population size"),
            tr("The size of the site's population, if it is known."),
            aims=("proportion", "subgroup", "change"),
        ),
    ] = None
    people: Annotated[
        int | None,
        Field(ge=FEWEST_SIMULATED, le=MOST_SIMULATED),
        _simulated(tr("People"), tr("How many to simulate, if not the formula's number.")),
    ] = None
    seeds: Annotated[
        int, Field(ge=1, le=500), _simulated(tr("Seeds"), tr("How many seeds start the survey."))
    ] = 8
    seeds_from: Annotated[
        SeedsFrom, _simulated(tr("The seeds are"), tr("Seeds who are alike pull the estimate."))
    ] = "anyone"
    coupons: Annotated[
        int, Field(ge=1, le=10), _simulated(tr("Coupons each"), tr("How many each person gets."))
    ] = 3
    return_rate: Annotated[
        float,
        Field(ge=0.01, le=1),
        _simulated(tr("Coupons returned"), tr("The share of coupons that come back."), True),
    ] = 0.45
    homophily: Annotated[
        float,
        Field(ge=0, le=MOST_HOMOPHILY),
        _simulated(
            tr("Homophily"),
            tr("How far people recruit their own kind: 0 is well mixed, and 0.6 is divided."),
        ),
    ] = 0.2
    network: Annotated[
        Network,
        _simulated(
            tr("Network"), tr("Communities differ in the trait, and have few ties between.")
        ),
    ] = "one"
    division: Annotated[
        float,
        Field(ge=0, le=MOST_DIVISION),
        _simulated(
            tr("Communities differ by"),
            tr("The share of the trait's variance that lies between the communities."),
            True,
        ),
    ] = 0.1
    weighting_effect: Annotated[
        float,
        Field(ge=1, le=10),
        _simulated(
            tr("Effect of the weights"),
            tr("The part of the design effect that is due to unequal network sizes."),
        ),
    ] = 1.8
    runs: Annotated[
        int,
        Field(ge=10, le=10_000),
        _simulated(tr("Simulated surveys"), tr("More take longer, and give steadier figures.")),
    ] = 300
    seed: Annotated[
        int,
        Field(ge=0, le=10**9),
        _simulated(tr("Random seed"), tr("The same one gives the same figures.")),
    ] = 1
    from_earlier: bool = False  # whether the design effect is still that of an earlier round

    def uses(self, name: str) -> bool:
        return self.aim in ASKS[name].aims and not (name == "division" and self.network == "one")

    @property
    def denominator(self) -> float:
        """The share of the population that the estimate is about."""
        return self.subgroup if self.uses("subgroup") else 1

    @property
    def known_population(self) -> int | None:
        return self.population if self.uses("population") else None


ASKS = {
    name: ask
    for name, field in SurveyPlan.model_fields.items()
    for ask in field.metadata
    if isinstance(ask, Ask)
}
