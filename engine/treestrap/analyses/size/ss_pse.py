"""The size from how degrees fall as a survey goes on (SS-PSE)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import log
from typing import Annotated

from treestrap.analyses.base import Chart, Result
from treestrap.analyses.shared.forest import FOREST
from treestrap.analyses.shared.tables import Columns
from treestrap.analyses.size import showing
from treestrap.analyses.size.base import (
    BEST_GUESS,
    UPPER_QUARTILE,
    People,
    SizeMethod,
    people_option,
)
from treestrap.analyses.size.guessing import Guess
from treestrap.analyses.size.interviews import interviews_of
from treestrap.core.messages import InputError, Message, error, note, warning
from treestrap.core.sheet import Sheet
from treestrap.core.text import joined, tr, tr_count
from treestrap.data.columns.doubts import require_settled
from treestrap.data.rounds import ALL_ROUNDS
from treestrap.data.sites import Site, sites_of
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.population.references import SS_PSE
from treestrap.methods.population.successive import evidence
from treestrap.methods.subject import Factor, ranking
from treestrap.methods.weights.degrees import degree_doubts

GUESS_DECIDES = "guess-decides"
_ROWS = ("posterior", "half", "double", "prior")  # of each site
_MOST_FOLLOWING = 0.5  # of a change in the guess, on the log scale
_LOWER_QUARTILE = people_option(
    tr("Low guess"), tr("The prior's lower quartile: one chance in four that the size is below.")
)
_NO_GUESS = error(
    "incomplete",
    "Give either a best guess at the size (--prior-median), or a low and a high guess.",
)
_PLAIN_MODEL = note(
    "no-visibility",
    "Degrees are used as reported. RDS Analyst and sspse impute visibility by default, so their "
    "answer can differ.",
)


class SsPse(SizeMethod):
    statistic = "ss-pse"
    label = tr("SS-PSE")
    question = tr("How large is the population, from the survey alone?")
    explanation = tr("Updates your guess by how fast network sizes fell during the survey.")
    topic = "size"
    search_words = tr("successive sampling, size estimation")
    needs = ("degree",)
    assumes = note(
        "ss-pse-assumes",
        "SS-PSE assumes that people with larger networks are found sooner, that degrees fall only "
        "because they run out, and that recruitment could reach everyone.",
    )

    prior_median: Annotated[People | None, BEST_GUESS] = None
    prior_lower_quartile: Annotated[People | None, _LOWER_QUARTILE] = None
    prior_upper_quartile: Annotated[People | None, UPPER_QUARTILE] = None

    def heading(self) -> str:
        return tr("Population size (SS-PSE)")

    def estimates(self, survey: Survey) -> Estimates:
        if not survey.design.date:
            raise InputError(
                "needs-dates",
                "SS-PSE needs the order of the interviews, and never takes it from the order of "
                "the rows. Say which column holds the interview date (on the Data page, or with "
                "--date).",
            )
        require_settled(degree_doubts(survey), "amounts")
        require_settled(survey.column(survey.design.date).doubts)
        included = self.within_site(survey).included
        rows: list[Row] = []
        messages: list[Message] = []
        for site in sites_of(survey):
            labels = dict(site.labels)
            if self.in_round not in (None, ALL_ROUNDS):  # the title names it
                labels.pop(survey.design.round or "", None)
            site = Site(labels, site.people[included[site.people]], site.population)
            try:
                own, said = self._of_site(survey, site) if len(site.people) else ([], [])
            except InputError as problem:
                own, said = [], [problem.message]
            about = tuple(range(len(rows), len(rows) + len(own)))
            said = [replace(each, about=about) for each in said]
            messages += said if self.in_site else map(site.about, said)
            rows += own
        if not rows:
            raise InputError(messages[0]) if messages else InputError("no-rows", "No row is left.")
        lost = (replace(m, severity="warning") if m.severity == "error" else m for m in messages)
        return Estimates(rows=tuple(rows), messages=(*lost, self.assumes, _PLAIN_MODEL))

    def _guessed(self, site: Site) -> tuple[float, ...]:
        quartiles = tuple(filter(None, [self.prior_lower_quartile, self.prior_upper_quartile]))
        if len(quartiles) == 2 and not self.prior_median:
            return quartiles
        if not quartiles and (median := self.prior_median or site.population):
            return (median,)
        # With a label, the window asks for just that field.
        raise InputError(_NO_GUESS if quartiles else _NO_GUESS.with_values(label=BEST_GUESS.label))

    def _of_site(self, survey: Survey, site: Site) -> tuple[list[Row], list[Message]]:
        interviews = interviews_of(survey, site.people)
        seen = len(interviews.degrees)
        guess = Guess(seen, self._guessed(site))
        guess.check()
        guesses = (guess, guess.lower(), guess.doubled())
        priors = [each.prior() for each in guesses]
        found = evidence(interviews.degrees, interviews.dates, max(p.largest for p in priors))
        beliefs = [*map(found.posterior, priors), priors[0].belief()]
        names = (
            tr("Population size"),
            tr("With half the guess ({guess})", guess=guesses[1].words)
            if guess.can_be_halved
            else tr("With a lower guess ({guess})", guess=guesses[1].words),
            tr("With double the guess ({guess})", guess=guesses[2].words),
            tr("The guess alone ({guess})", guess=guess.words),
        )
        groups = tuple(Factor(*pair) for pair in site.labels.items())
        rows = [
            self.row(
                replace(ranking(str(survey.design.degree), name), groups=groups),
                belief.size(self.confidence),
                seen,
                model=model,
                density=belief.outline() if model in ("posterior", "prior") else None,
            )
            for model, name, belief in zip(_ROWS, names, beliefs, strict=True)
        ]
        moved = log(beliefs[2].quantile(0.5) / beliefs[1].quantile(0.5))
        asked = log(priors[2].belief().quantile(0.5) / priors[1].belief().quantile(0.5))
        said = [_decided(rows)] if moved > _MOST_FOLLOWING * asked else []
        if not self.prior_median and not self.prior_upper_quartile:
            said.append(note("guess-taken", "The study's population size stands in as the guess."))
        return rows, [*said, *interviews.messages]

    def main_row(self, result: Result) -> Row | None:
        return result.rows[0] if len(result.rows) == len(_ROWS) else None

    def sentence(self, result: Result, index: int) -> str:
        row, (posterior, lower, higher, _) = result.rows[index], _site_rows(result, index)
        if row.estimate is None:
            return tr("There is no estimate.")
        values = showing.stated(row, self.confidence)
        if row is not posterior:
            return tr_count(
                "{name}: {count} person {interval}.",
                "{name}: {count} people {interval}.",
                values["size"],
                name=row.term,
                **values,
            )
        said = showing.estimated_population(**values)
        moved = tr(
            "A lower guess gives {lower}, and double the guess gives {higher}.",
            lower=showing.words(lower, lower.estimate),
            higher=showing.words(higher, higher.estimate),
        )
        return joined(" ", [showing.at_its_site(row, said), moved])

    def _sites(self, result: Result) -> list[str | None]:
        return [row.group if len(result.rows) > len(_ROWS) else None for row in result.rows]

    def sheet(self, result: Result) -> Sheet:
        names: Columns = {
            tr("Site"): [*self._sites(result)],
            tr("Result"): [row.term for row in result.rows],
        }
        return showing.size_sheet(result, names, {tr("n"): [row.n for row in result.rows]})

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        posterior, *_, prior = _site_rows(result, index)
        title = joined(", ", [tr("The size before and after the data"), posterior.group])
        pairs = zip(self._sites(result), result.rows, strict=True)
        names = [joined(": ", [site, row.term]) for site, row in pairs]
        return {
            showing.BELIEFS: Chart(
                tr("Prior and posterior"),
                tr("Where the two curves are alike, the data add little to the guess."),
                partial(showing.beliefs_figure, title, prior, posterior),
            ),
            FOREST: Chart(
                tr("Other guesses"),
                tr("How the estimate moves with the guess."),
                partial(showing.size_forest, tr("The size under each guess"), result.rows, names),
            ),
        }

    def method_line(self, result: Result) -> str:
        return tr("Posterior median and central interval, by numerical integration.")

    def methods_text(self, result: Result) -> Iterator[str]:
        yield tr(
            "Population size was estimated by SS-PSE ({source}), from the reported degrees in the "
            "order of the interview dates, averaged over ties and without imputed visibility. The "
            "prior was a beta distribution on the share sampled, set by the guess in the table. "
            "The posterior was found by numerical integration, and its median and central "
            "interval are given.",
            source=SS_PSE.cited,
        )


def _site_rows(result: Result, index: int) -> tuple[Row, ...]:
    return result.rows[index - index % len(_ROWS) :][: len(_ROWS)]


def _decided(rows: list[Row]) -> Message:
    return warning(
        GUESS_DECIDES,
        "Your guess decides this answer more than the data do: it moves from {lower} to {higher} "
        "as the guess changes. Do not report it as independent evidence.",
        lower=showing.words(rows[1], rows[1].estimate),
        higher=showing.words(rows[2], rows[2].estimate),
    )
