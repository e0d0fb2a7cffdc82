"""The usual title, sentence, table and figures, which an analysis overrides where it differs."""

from dataclasses import replace

from treestrap.analyses.base import Analysis, Chart, Result
from treestrap.analyses.shared import decisions
from treestrap.analyses.shared.charts import estimate_charts
from treestrap.analyses.shared.overview import highest_and_lowest
from treestrap.analyses.shared.scope import survey_for
from treestrap.analyses.shared.tables import Columns, estimates_sheet
from treestrap.analyses.shared.wording import (
    Facts,
    compares,
    denominator,
    describes,
    in_its_setting,
    plain,
)
from treestrap.core.messages import InputError
from treestrap.core.sheet import Sheet
from treestrap.core.text import answer_words, joined, tr
from treestrap.core.work import Progress, Work, finish
from treestrap.data.columns.doubts import require_settled
from treestrap.data.formulas.domain import among_words
from treestrap.data.labels import round_words
from treestrap.data.rounds import ALL_ROUNDS
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.choices import facts, require
from treestrap.methods.bootstrap.row import Estimates, Row
from treestrap.methods.statistics.sample import noun_of
from treestrap.methods.subject import Factor, Subject


class Question(Analysis):
    """An analysis that needs no replicates has only to say how its rows are found."""

    def estimates(self, survey: Survey) -> Estimates:
        raise NotImplementedError

    def analysing(self, survey: Survey, earlier: Result | None = None) -> Work[Result]:
        yield Progress(0, 1)
        survey = self.checked(survey)
        require_settled(survey.doubts)
        found = self.estimates(survey)
        rows = tuple(
            replace(row, about=row.about.within(row.about.among or survey.among))
            for row in found.rows
        )
        said, basis = (
            (*survey.messages, *found.messages),
            replace(found.basis, noun=noun_of(survey)),
        )
        return self.result(replace(found, rows=rows, messages=said, basis=basis))

    def subjects(self, survey: Survey) -> list[Subject]:
        return [row.about for row in finish(self.analysing(survey)).rows]

    def result(self, found: Estimates) -> Result:
        return Result(analysis=self, **vars(found))

    def checked(self, survey: Survey) -> Survey:
        """The survey that it is about. Raises InputError if the analysis is unfit or incomplete."""
        survey = survey_for(survey, self)
        require(self.needs, facts(survey), self.label)
        for option in self.inputs().values():
            if not option.optional and getattr(self, option.field) in (None, ()):
                raise InputError(
                    "incomplete",
                    "“{method}” needs a choice for “{label}”.",
                    method=self.label,
                    label=option.label,
                    option=option.field,
                )
        return survey

    def heading(self) -> str:
        return self.label

    def topic_words(self) -> str:
        """What the title says it is about."""
        name, level = self.get("of") or "", self.get("level")
        words = joined(" = ", [plain(name), level and answer_words(name, level)])
        for sign, field in ((" − ", "minus"), (" ÷ ", "over")):
            words = joined(sign, [words, plain(self.get(field) or "")])
        return words

    def title(self) -> str:
        words = self.topic_words()
        if between := self.get("between"):
            first, second = (Factor(between[0], level).label for level in between[1:])
            words = tr("{what}, {first} against {second}", what=words, first=first, second=second)
        if against := self.get("against"):
            control = (
                Factor(plain(against[0]), against[1]).label if against[1] else tr("the control")
            )
            words = tr("{what}, each group against {control}", what=words, control=control)
        if by := self.get("by"):
            words = tr("{what} by {groups}", what=words, groups=plain(by))
        in_round = (
            tr("all rounds") if self.in_round == ALL_ROUNDS else round_words(self.in_round or "")
        )
        among = self.among and among_words(self.among)
        return joined(": ", [self.heading(), joined(", ", [words, among, in_round])])

    def noun(self, row: Row) -> str:
        """What a row estimates, such as "the median of age"."""
        return tr("the estimate for {term}", term=plain(row.term))

    def clause(self, facts: Facts) -> str:
        """The heart of the sentence about a row that has an estimate."""
        return describes(facts, self.noun(facts.row))

    def comparison(self, facts: Facts, noun: str) -> str:
        """The same for a row that compares."""
        return compares(facts, noun)

    def sentence(self, result: Result, index: int) -> str:
        facts = Facts(result, result.rows[index])
        noun, is_comparison = self.noun(facts.row), facts.row.about.role == "comparison"
        if facts.value:
            said = self.comparison(facts, noun) if is_comparison else self.clause(facts)
        elif is_comparison:
            said = tr("there is no estimate for the comparison of {noun}", noun=noun)
        else:
            said = tr("there is no estimate for {term}", term=facts.row.term)
        return joined(" ", [in_its_setting(facts.row, said), denominator(facts)])

    def overview(self, result: Result) -> str:
        return highest_and_lowest(result, result.headline, self.noun) if self.get("by") else ""

    def decision(self, result: Result, index: int) -> str:
        return decisions.decision(result, index)

    def naming_columns(self, result: Result) -> Columns:
        return {
            tr("Group"): [row.group for row in result.rows],
            tr("Term"): [row.term for row in result.rows],
        }

    def sheet(self, result: Result) -> Sheet:
        return estimates_sheet(result, self.naming_columns(result))

    def charts(self, result: Result, survey: Survey | None, index: int) -> dict[str, Chart]:
        return estimate_charts(result, index)


class OfSeveralRows(Question):
    """Its sentence is about all its rows, so a decision has to name the row that it is about."""

    def decision(self, result: Result, index: int) -> str:
        said, row = super().decision(result, index), result.rows[index]
        return said and tr("{place}: {said}", place=row.group or row.term, said=said)
