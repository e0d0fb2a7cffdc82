"""What the commands print and write."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar

import click

from treestrap.analyses.base import Analysis, Result
from treestrap.analyses.results import decision, method_line, result_sheet, sentence
from treestrap.analyses.shared.tables import rows_sheet
from treestrap.cli.speech import chosen_language, chosen_style, say
from treestrap.core.messages import SEVERITIES, Message
from treestrap.core.sheet import Sheet
from treestrap.core.text import Style, few, joined, tr, worded
from treestrap.core.work import Progress, Work, finish
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import ROW_FIELDS
from treestrap.output.figures.trees import RECOGNISABLE
from treestrap.output.tables.findings import findings_sheet
from treestrap.output.writers.files import pick_format, spare_inputs, write_whole
from treestrap.output.writers.tables import as_csv, save_sheet
from treestrap.scripting.audit import Audit
from treestrap.scripting.speaking import messages_in
from treestrap.study.study import Study

T = TypeVar("T")
_FOR_PROGRAMS = ("csv", "json")  # these hold every row and ID; the rest are reports
_SUFFIXES = (*_FOR_PROGRAMS, "xlsx", "docx", "html")


def with_progress(work: Work[T]) -> T:
    with click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def advance(progress: Progress) -> None:
            bar.update(100 * progress.done // progress.total - bar.pos)

        return finish(work, advance)


def tell(messages: Iterable[Message]) -> None:
    if text := _said(messages):
        say(text, err=True)


@dataclass(frozen=True)
class Output:
    form: str
    out: Path | None
    plan: dict[str, Any]  # changes to the study's report plan

    @classmethod
    def take(cls, options: dict[str, Any], inputs: Iterable[str | Path | None]) -> Self:
        """Takes its own options out of `options`, and refuses a bad name before any work."""
        form, out = options.pop("output_format"), options.pop("out", None)
        plan = {name: True for name in ("show_ids", "show_small_groups") if options.pop(name)}
        if mark := options.pop("out_decimal", None):
            plan["decimal"] = mark
        spare_inputs(out, inputs)
        return cls(pick_format(out, _SUFFIXES) if out else form, out, plan)

    def planned(self, study: Study) -> Study:
        return study.changed(report=study.report.changed(**self.plan))

    def results(
        self,
        study: Study,
        survey: Survey,
        outcomes: Mapping[Analysis, Result | Message],
        alone: bool = False,
    ) -> None:
        """`alone` gives the shape for a single analysis."""
        results = [_as_result(each, outcomes[each], survey) for each in study.analyses]
        if self.form == "table":
            style = chosen_style(survey)
            click.echo("\n\n".join(_as_text(result, not alone, style) for result in results))
            return
        if self.form == "json":
            each = [_as_json(result) for result in results]
            self.emit_json(each[0] if alone else {"analyses": each})
        elif self.form == "csv":
            self.emit_sheet(rows_sheet(results[0]) if alone else _all_rows(results))
        elif self.out:
            from treestrap.output.report.report import writing_report

            with_progress(writing_report(study, survey, outcomes, self.out))
            self._warn([RECOGNISABLE] if study.report.colour_trees_by else [])
        self._warn([message for result in results for message in result.messages])

    def audit(self, study: Study, survey: Survey, audit: Audit) -> None:
        text = tr("{count} respondents", count=audit.respondents)
        if audit.trees:
            text = tr(
                "{count} respondents in {trees} trees of {sizes}. The deepest wave is {wave}. "
                "Seeds: {seeds}.",
                count=audit.respondents,
                trees=audit.trees,
                sizes=few(audit.tree_sizes, 20),
                wave=audit.waves,
                seeds=audit.seeds,
            )
        if audit.unlinked:
            lost = tr("People whose recruiter was not found: {count}.", count=audit.unlinked)
            text = joined(" ", [text, lost])
        if self.form == "table":
            say(joined("\n\n", [text, _said(audit.messages)]))
            return
        if self.form == "json":
            self.emit_json(audit.as_json())
        elif self.form in ("csv", "xlsx"):  # for the field team, who need the IDs
            self.emit_sheet(findings_sheet(survey).in_style(chosen_style()))
        elif self.out:
            from treestrap.output.report.findings import write_findings

            write_findings(self.planned(study), survey, text, self.out)
        # An error is printed once, as the command ends.
        self._warn([message for message in audit.messages if message.severity != "error"])

    def emit_json(self, data: dict[str, Any]) -> None:
        text = json.dumps(data, indent=2)
        if self.out:
            write_whole(self.out, text.encode())
        else:
            click.echo(text)

    def emit_sheet(self, sheet: Sheet) -> None:
        if self.out:
            save_sheet(sheet, self.out)
        else:
            click.echo(as_csv(sheet).replace("\r\n", "\n"), nl=False)

    def _warn(self, messages: Sequence[Message]) -> None:
        """Nobody should have to open a file to learn that something was wrong."""
        if self.out or self.form == "csv":
            tell(messages)


def _as_result(analysis: Analysis, outcome: Result | Message, survey: Survey) -> Result:
    """An analysis that failed has no rows, and says why."""
    if isinstance(outcome, Result):
        return outcome
    return Result(analysis=analysis, rows=(), messages=(*survey.messages, outcome))


def _as_json(result: Result) -> dict[str, Any]:
    return replace(result, messages=messages_in(chosen_language(), result.messages)).as_json()


def _said(messages: Iterable[Message]) -> str:
    return joined("\n", (m.at(SEVERITIES[m.severity]).text for m in dict.fromkeys(messages)))


def _as_text(result: Result, titled: bool, style: Style) -> str:
    pieces = [f"== {worded(result.analysis.title(), style)} =="] if titled else []
    messages = result.messages
    if result.rows:
        sheet = result_sheet(result)
        pieces += [joined(" ", [sentence(result), decision(result)]), sheet.as_text(style)]
        pieces.append(method_line(result))
        messages = (*(each for each in sheet.notes if each not in messages), *messages)
    return worded(joined("\n\n", [*pieces, _said(messages)]), style)


def _all_rows(results: list[Result]) -> Sheet:
    rows = [[each.analysis.title(), *row] for each in results for row in rows_sheet(each).rows]
    return Sheet(tr("Results"), ["analysis", *ROW_FIELDS], rows)
