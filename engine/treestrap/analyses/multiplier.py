"""The multiplier estimate of population size: a service's count ÷ the share who used it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.bootstrapped import DISTRIBUTION, SETTLING, Bootstrapped
from treestrap.analyses.shared.options import COUNTS_AS_YES
from treestrap.analyses.shared.tables import FRACTION, Columns, rounded
from treestrap.analyses.shared.wording import Facts, answer, denominator
from treestrap.analyses.size import showing
from treestrap.analyses.size.base import People, SizeMethod, people_option
from treestrap.analyses.size.populations import in_agreement, uses_population
from treestrap.analyses.size.turning import Count, TurnedOver
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.options import Option
from treestrap.core.sheet import OutOf, Sheet
from treestrap.core.spec import Level
from treestrap.core.text import column_words, joined, tr
from treestrap.data.columns.doubts import require_settled
from treestrap.data.doubts_in_use import doubts_in_use
from treestrap.data.sites import sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.plan import Plan
from treestrap.methods.bootstrap.row import Estimates
from treestrap.methods.catalogue import SCHEMES
from treestrap.methods.catalogue.references import CITED

_USED = Option(
    tr("Used the service"),
    "column",
    "category",
    tr("The column that says who used the service, or was given the object."),
)
_COUNTED = Option(
    tr("People the service counted"),
    "number",
    help=tr("How many different people the service's records hold, or were given the object."),
)
_COUNT_IS = Option(
    tr("The count is"),
    "choice",
    help=tr("A count of objects is exact. A service's count varies by chance (Poisson)."),
    choices=(("exact", tr("Exact (objects handed out)")), ("poisson", tr("From records"))),
)
_FEWEST = people_option(
    tr("It could be as low as"), tr("The count without the duplicates and outsiders it may hold.")
)
_MOST = people_option(tr("It could be as high as"), tr("The count with those it may have missed."))
_AGREED = "weights-agree"
_IMPOSSIBLE = warning(
    "size-impossible",
    "This size is below the people counted plus the respondents who said no, so it cannot be "
    "right. The count is too low, or its people were likelier to be recruited.",
)


class Multiplier(Bootstrapped, SizeMethod):
    statistic = "multiplier"
    label = tr("Population size (multiplier)")
    question = tr("How large is the population?")
    explanation = tr("How many people a service counted, divided by the share who used it.")
    topic = "size"
    search_words = tr("PSE, size estimate, unique object, service")
    traits = ("describes", "share")
    assumes = note(
        "multiplier-assumes",
        "A multiplier assumes that the count holds each person once, only members of the "
        "population, for the area and period of the survey's question, and that they are no "
        "likelier to be recruited.",
    )

    of: Annotated[str | None, _USED] = None
    level: Annotated[Level | None, COUNTS_AS_YES] = None
    service_count: Annotated[People | None, _COUNTED] = None
    count_is: Annotated[Literal["exact", "poisson"], _COUNT_IS] = "exact"
    count_low: Annotated[People | None, _FEWEST] = None
    count_high: Annotated[People | None, _MOST] = None

    def short_name(self) -> str:
        return joined(": ", [tr("Multiplier"), self.of and column_words(self.of)])

    def planned(self, survey: Survey) -> Plan:
        count, request = self._count(), self.request()
        survey = self.within_site(survey)
        used = survey.column(str(self.of))
        require_settled([*used.doubts, *doubts_in_use(survey, used.name)], "everyone")
        if self.in_site:
            request = request.changed(by=survey.design.site)
        make = partial(TurnedOver, request=request, count=count)
        agreed = in_agreement(survey, make) if uses_population(survey, request) else None
        part = agreed or make(survey)
        assert isinstance(part, TurnedOver)
        said = [self.assumes, _count_note(count)]
        if agreed:
            said.append(note(_AGREED, "The weights assume this very size, not the study's."))
        others = {site.name for site in sites_of(survey) if not survey.included[site.people].any()}

        def conclude(found: Estimates) -> Estimates:
            # Weights are made for every site, but what is said of the others is of no concern.
            messages = [each for each in found.messages if others.isdisjoint(each.places)]
            if part.estimates[0] < part.known:
                messages.insert(0, replace(_IMPOSSIBLE, about=(0,)))
            return replace(found, messages=tuple(messages))

        return Plan([part], tuple(said), conclude)

    def _count(self) -> Count:
        people = self.service_count
        assert people
        fewest, most = self.count_low or people, self.count_high or people
        if not fewest <= people <= most:
            raise InputError(
                "count-out-of-range",
                "The count ({count}) must lie between how low and how high it could be.",
                count=people,
            )
        return Count(people, fewest, most, self.count_is == "poisson")

    def sentence(self, result: Result, index: int) -> str:
        size, share = result.rows
        if index or size.estimate is None or share.estimate is None:
            return super().sentence(result, index)
        said = showing.estimated_population(**showing.stated(size, self.confidence))
        how = tr(
            "That is the count of {counted} divided by {share}, the survey's share with {answer}.",
            counted=self.service_count,
            share=showing.words(share, share.estimate),
            answer=answer(share),
        )
        return joined(
            " ", [showing.at_its_site(size, said), how, denominator(Facts(result, share))]
        )

    def sheet(self, result: Result) -> Sheet:
        if self.beside in SCHEMES:  # only the usual table has room for two intervals
            return super().sheet(result)
        names: Columns = {
            tr("Site"): [row.group for row in result.rows],
            tr("Result"): [row.term for row in result.rows],
        }
        share = result.rows[-1]
        more: Columns = {
            FRACTION: [None, OutOf(share.count or 0, share.n)],
            tr("Design effect"): [None, rounded(share.design_effect, 1)],
        }
        return showing.size_sheet(result, names, more)

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        """A size and a share have no axis in common."""
        charts = super().charts(result, survey, index)
        return {key: chart for key, chart in charts.items() if key in (DISTRIBUTION, SETTLING)}

    def methods_text(self, result: Result) -> Iterator[str]:
        yield from super().methods_text(result)
        yield tr(
            "A multiplier estimate of population size is a count divided by the weighted share of "
            "the survey who say that they are in it."
        )
        if self._count().log_errors.any():
            yield tr(
                "Its limits combine those of the share and of the count on the log scale "
                "({source}).",
                source=CITED["zou_donner"].cited,
            )
        if any(message.code == _AGREED for message in result.messages):
            yield tr("Its weights were recomputed until they assumed the size that it estimates.")


def _count_note(count: Count) -> Message:
    if count.fewest < count.most:
        return note(
            "multiplier-count",
            "The count is {count}. The interval allows for it to be from {fewest} to {most}.",
            count=count.people,
            fewest=count.fewest,
            most=count.most,
        )
    if count.is_poisson:
        return note(
            "multiplier-count",
            "The count is {count}. The interval allows for chance in it, but not for duplicates "
            "or outsiders.",
            count=count.people,
        )
    return note("multiplier-count", "The count, {count}, is taken as exact.", count=count.people)
