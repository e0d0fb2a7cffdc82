"""The size from how far two to five lists of people overlap."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.forest import FOREST
from treestrap.analyses.shared.tables import rounded
from treestrap.analyses.size import overlaps, showing
from treestrap.analyses.size.base import MOST_PEOPLE, SizeMethod
from treestrap.analyses.size.recapture_rows import (
    CHAPMAN,
    LATENT,
    finding,
    model_meaning,
    model_name,
)
from treestrap.core.arrays import Ints
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.options import Option
from treestrap.core.sheet import Sheet
from treestrap.core.spec import Names
from treestrap.core.text import column_words, few, joined, tr
from treestrap.core.work import Progress, Work
from treestrap.data.columns.doubts import require_settled
from treestrap.data.doubts_in_use import doubts_in_use
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Estimates
from treestrap.methods.population import references
from treestrap.methods.population.latent import CLASSES
from treestrap.methods.population.lists import lists_in
from treestrap.methods.request import DEFAULT_SEED
from treestrap.methods.subject import Subject, summing

_MOST_DRAWN = 21  # models in a figure
_LISTS = Option(
    tr("Lists"),
    "columns",
    "category",
    tr("Two to five columns, each with 1 (or yes) for the people on one list."),
    optional=True,
)
_SITES_TOGETHER = note("sites-together", "The lists of all sites are taken together.")
_TWO_LISTS = note(
    "two-lists",
    "Two lists cannot show whether they are independent. If they attract the same people, the "
    "estimate is too small.",
)


class Recapture(SizeMethod):
    statistic = "recapture"
    label = tr("Capture–recapture")
    question = tr("How large is the population, from lists that overlap?")
    explanation = tr("From two to five lists. The less they overlap, the more people they missed.")
    topic = "size"
    search_words = tr("PSE, mark and recapture, Chapman, multiple systems")
    assumes = note(
        "recapture-assumes",
        "Capture–recapture assumes that nobody joins or leaves the population between the lists, "
        "that people are matched without error, and that everyone could be listed.",
    )

    on: Annotated[Names, _LISTS] = ()
    # In place of columns: a count for each history from 1 on (see methods.population.lists).
    typed: tuple[Annotated[int, Field(ge=0, le=MOST_PEOPLE)] | None, ...] = ()
    are_totals: bool = False  # each typed count includes those who are on other lists too
    list_names: tuple[str, ...] = ()
    chosen: str | None = None  # the code of the model that is put first
    seed: int = Field(default=DEFAULT_SEED, ge=0)

    def heading(self) -> str:
        return tr("Population size (capture–recapture)")

    def short_name(self) -> str:
        return joined(": ", [self.label, self.topic_words()])

    def topic_words(self) -> str:
        return few(filter(None, self._names()))

    def _names(self) -> list[str]:
        return list(self.list_names if self.typed else map(column_words, self.on))

    def analysing(self, survey: Survey, earlier: Result | None = None) -> Work[Result]:
        yield Progress(0, 1)
        counts, about, said = self._counted(survey)
        overlaps.check_overlap(counts)
        found, more = yield from finding(counts, self.confidence, self.seed)
        if self.chosen and self.chosen not in (each.model for each in found):
            more.append(
                warning(
                    "model-gone",
                    "The model {model} has no estimate from these counts, so another is put first.",
                    model=model_name(self.chosen),
                )
            )
        found.sort(key=lambda each: each.model != self.chosen)
        rows = [
            self.row(
                replace(about, name=model_name(each.model)),
                each.size,
                int(counts.sum()),
                model=each.model,
                **each.fit,
            )
            for each in found
        ]
        more += [self.assumes, _TWO_LISTS] if lists_in(counts) == 2 else [self.assumes]
        messages = (*said, *more, *self._names_note(), self._counts_note(counts))
        return self.result(Estimates(rows=tuple(rows), messages=messages))

    def _counted(self, survey: Survey) -> tuple[Ints, Subject, list[Message]]:
        if self.typed and self.among:
            raise InputError("options-conflict", "Typed counts cannot be narrowed to some people.")
        if self.typed:
            return overlaps.typed_counts(self.typed, self.are_totals), self.outside(""), []
        survey = self.checked(survey)
        require_settled(survey.doubts)
        counts, said = overlaps.counts_in(self.within_site(survey), self.on)
        name = survey.design.site
        if name and not self.in_site and len(set(survey.column(name).codes[survey.included])) > 1:
            require_settled(doubts_in_use(survey, name), "pooling")
            said = [*said, _SITES_TOGETHER]
        about = summing(*(survey.column(name).name for name in self.on))
        about = replace(about, groups=self.site_groups(survey)).within(survey.among)
        return counts, about, [*survey.messages, *said]

    def _names_note(self) -> Iterator[Message]:
        named = [
            tr("{number} is “{name}”", number=at + 1, name=name)
            for at, name in enumerate(self._names())
            if name
        ]
        if named:
            yield note("list-names", "The lists: {names}.", names=joined("; ", named))

    def _counts_note(self, counts: Ints) -> Message:
        each = (
            tr("{name}: {count}", name=overlaps.history_words(at, False), count=int(counts[at]))
            for at in overlaps.in_reading_order(lists_in(counts))
        )
        return note(
            "list-counts",
            "The lists hold {count} different people. {counts}.",
            count=int(counts.sum()),
            counts=joined(". ", each),
        )

    def sentence(self, result: Result, index: int) -> str:
        row = result.rows[index]
        if row.estimate is None:
            return tr("There is no estimate.")
        estimate = showing.estimated_population(**showing.stated(row, self.confidence))
        said = tr("{estimate}, by the model “{model}”", estimate=estimate, model=row.term)
        return showing.at_its_site(row, said)

    def sheet(self, result: Result) -> Sheet:
        rows = result.rows
        return showing.size_sheet(
            result,
            {
                tr("Model"): [row.term for row in rows],
                tr("Meaning"): [row.model and model_meaning(row.model) for row in rows],
            },
            {
                tr("AIC"): [rounded(row.aic, 1) for row in rows],
                tr("BIC"): [rounded(row.bic, 1) for row in rows],
                tr("Deviance"): [rounded(row.deviance, 1) for row in rows],
                tr("df"): [row.df for row in rows],
            },
        )

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        first = result.rows[:_MOST_DRAWN]
        rows = first if index < _MOST_DRAWN else (*first, result.rows[index])
        title = tr("The size under each model")
        if len(rows) < len(result.rows):
            title = tr("The size under the main models")
        make = partial(showing.size_forest, title, rows, marked=result.rows[index])
        return {FOREST: Chart(tr("Models"), tr("Each model's estimate and interval."), make)}

    def method_line(self, result: Result) -> str:
        line = tr("Log-linear models have profile-likelihood limits. A lower AIC is a better fit.")
        if all(row.model != LATENT for row in result.rows):
            return line
        latent = tr("Latent classes: posterior median, random seed {seed}.", seed=str(self.seed))
        return joined(" ", [latent, line])

    def methods_text(self, result: Result) -> Iterator[str]:
        models = {row.model for row in result.rows}
        if CHAPMAN in models:
            yield tr(
                "Population size was estimated from two lists by capture–recapture ({source}), "
                "with log-normal limits for the number missed.",
                source=references.CHAPMAN.cited,
            )
        if LATENT in models:
            yield tr(
                "Population size was estimated from three or more lists by capture–recapture with "
                "up to {count} Bayesian latent classes ({source}), as the posterior median and "
                "central interval, and from each pair of lists ({pairs}).",
                count=CLASSES,
                source=references.LATENT_CLASSES.cited,
                pairs=references.CHAPMAN.cited,
            )
        yield tr(
            "Log-linear models of the lists ({source}) are shown too, with profile-likelihood "
            "limits, since their fit cannot choose among them.",
            source=references.LOG_LINEAR.cited,
        )
        if LATENT in models:
            yield tr("The size reported is that of the model “{model}”.", model=result.rows[0].term)
