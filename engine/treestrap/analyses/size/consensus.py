"""One size that a site's estimates agree on."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from treestrap.analyses.base import Analysis, Chart, Result
from treestrap.analyses.shared.forest import FOREST
from treestrap.analyses.shared.tables import Columns
from treestrap.analyses.size import showing
from treestrap.analyses.size.agreeing import AGREED, PRIOR, SHARE, agreement
from treestrap.analyses.size.base import (
    BEST_GUESS,
    UPPER_QUARTILE,
    OfOneSite,
    People,
    SizeMethod,
    people_option,
)
from treestrap.analyses.size.drawing import AnyMethod, drawing_on
from treestrap.analyses.size.outside import LEVEL, Outside, estimates_in, holds_estimates
from treestrap.core.messages import InputError, Message, note
from treestrap.core.sheet import Cell, Sheet
from treestrap.core.text import Number, joined, tr, tr_count
from treestrap.core.work import Progress, Work, stage
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.population.consensus import Opinion
from treestrap.methods.population.references import TRIANGULATOR
from treestrap.methods.population.size import Size

_AT_LEAST = people_option(
    tr("At least"), tr("A size that it cannot be below, such as the people a programme knows.")
)
_AT_MOST = people_option(tr("At most"), tr("A size that it cannot be above."))
_REFERENCE = people_option(
    tr("Reference population"), tr("Such as the site's adults. The size is given as their share.")
)


class Consensus(OfOneSite):
    statistic = "consensus"
    label = tr("Consensus")
    question = tr("Which size do several estimates agree on?")
    explanation = tr("Joins these and outside estimates into one, by your confidence in each.")
    topic = "size"
    search_words = tr("PSE, anchored multiplier, triangulation, combine")
    assumes = note(
        "consensus-assumes",
        "The consensus assumes that the estimates are of one population and err independently. "
        "Lower the confidence in those that share a survey or may be biased.",
    )

    prior_median: Annotated[People | None, BEST_GUESS] = None
    prior_upper_quartile: Annotated[People | None, UPPER_QUARTILE] = None
    at_least: Annotated[People | None, _AT_LEAST] = None
    at_most: Annotated[People | None, _AT_MOST] = None
    reference_population: Annotated[People | None, _REFERENCE] = None
    drawn_from: tuple[AnyMethod, ...] = ()  # copies of the study's own; see in_step
    elsewhere: tuple[Outside, ...] = ()

    def heading(self) -> str:
        return tr("Population size (consensus)")

    def columns(self, survey: Survey) -> list[str]:
        return [name for method in self.drawn_from for name in method.columns(survey)]

    def conditions(self) -> list[str]:
        theirs = (each for method in self.drawn_from for each in method.conditions())
        return [*super().conditions(), *theirs]

    def draws_on(self, other: Analysis) -> bool:
        place = ("in_site", "in_round", "among")
        return isinstance(other, SizeMethod) and all(other.get(f) == self.get(f) for f in place)

    def analysing(self, survey: Survey, earlier: Result | None = None) -> Work[Result]:
        yield Progress(0, 1)
        sources: list[tuple[Row, float]] = []  # each with the level of its limits
        messages: list[Message] = []
        used = [method for method in self.drawn_from if method.trust]
        for at, method in enumerate(used):
            work = drawing_on(method.changed(in_round=method.in_round or self.in_round), survey)
            row, said = yield from stage(work, 100 * at // len(used), 100 * (at + 1) // len(used))
            sources += [(row, method.confidence)] if row else []
            messages += said
        sources += ((row, LEVEL) for row in self._made_elsewhere(survey))
        if not sources:
            raise InputError(
                "incomplete",
                "A consensus needs at least one estimate. Add one, or open a file with the "
                "columns estimate, low, high and confidence.",
            )
        opinion = Opinion(self.prior_median, self.prior_upper_quartile, self.at_least, self.at_most)
        rows, said = agreement(self, sources, opinion, self.reference_population)
        return self.result(Estimates(rows=rows, messages=(*said, *messages, self.assumes)))

    def _made_elsewhere(self, survey: Survey) -> Iterator[Row]:
        filed = estimates_in(self.checked(survey), self.in_site) if holds_estimates(survey) else []
        for number, given in enumerate([*filed, *self.elsewhere], 1):
            if given.trust:
                given = given.checked(number)
                size = Size(given.estimate or 0, given.low, given.high)
                yield self.row(self.outside(given.called), size, 0, trust=given.trust)

    def sentence(self, result: Result, index: int) -> str:
        row = result.rows[index]
        if row.estimate is None:
            return tr("There is no estimate.")
        values = showing.stated(row, self.confidence)
        if row.model == SHARE:
            return tr(
                "That is {size} {interval} of the reference population of {reference}.",
                reference=self.reference_population,
                **values,
            )
        if row.model != AGREED:
            return tr("{name}: {reading}.", name=row.term, reading=showing.reading(row))
        agreed = tr_count(
            "the consensus is {count} person {interval}",
            "the consensus is {count} people {interval}",
            values["size"],
            **values,
        )
        said = showing.at_its_site(row, agreed)
        share = self.sentence(result, 1) if result.rows[1].model == SHARE else ""
        return joined(" ", [said, share])

    def sheet(self, result: Result) -> Sheet:
        trusts: list[Cell] = [Number(r.trust, 0, True) if r.trust else None for r in result.rows]
        names: Columns = {tr("Source"): [row.term for row in result.rows]}
        return showing.size_sheet(result, names, {tr("Confidence given"): trusts})

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        agreed, *others = (row for row in result.rows if row.scale != "share")
        prior = next((row for row in others if row.model == PRIOR), None)
        title = joined(", ", [tr("Each estimate, and the consensus"), self.in_site])
        before_and_after = joined(", ", [tr("The size before and after the data"), self.in_site])
        return {
            FOREST: Chart(
                tr("Forest plot"),
                tr("Each estimate with its own interval. The line marks the consensus."),
                partial(showing.size_forest, title, [*others, agreed], marked=agreed),
            ),
            showing.BELIEFS: Chart(
                tr("Prior and posterior"),
                tr("Where the two curves are alike, the data add little to the guess."),
                partial(showing.beliefs_figure, before_and_after, prior, agreed),
            ),
        }

    def method_line(self, result: Result) -> str:
        return tr("The Triangulator's model: posterior median and central interval.")

    def methods_text(self, result: Result) -> Iterator[str]:
        yield tr(
            "Estimates of population size were combined by the Triangulator's model ({source}), "
            "on the log scale, with each standard error divided by the confidence given to it. "
            "The prior was log-normal where a guess is listed, and otherwise flat. The posterior "
            "median and central interval are given.",
            source=TRIANGULATOR.cited,
        )


def in_step(analyses: Sequence[Analysis]) -> list[Analysis]:
    """With each consensus drawing on its site's estimates as they now stand."""
    return [
        each.changed(drawn_from=tuple(dict.fromkeys(filter(each.draws_on, analyses))))
        if isinstance(each, Consensus)
        else each
        for each in analyses
    ]
