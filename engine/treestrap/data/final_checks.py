"""What is found once every step has been applied, and what of it analyses must wait for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from treestrap.core.messages import Message, error, note, warning
from treestrap.core.text import joined, quoted
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.copies import repeated_rows
from treestrap.data.forms.rejected import rejected_submissions
from treestrap.data.links.design_audit import audit_design
from treestrap.data.links.findings import Finding
from treestrap.data.links.gaps import large_gaps
from treestrap.data.sites import population_errors
from treestrap.data.steps import (
    BaseStep,
    Confirm,
    Filter,
)
from treestrap.data.survey import Survey
from treestrap.data.table import Table, missing_column

# Warnings that a file may have been misread. Analyses wait until the user has seen them.
_TO_CONFIRM = frozenset(
    {"short-rows", "rows-in-a-cell", "rdsat-count", "code-rounded", "seed-marker", "edge-list"}
    | {"stale-row-step", "answers-without-links", "join-shared-key"}
)


def no_column(name: str, table: Table) -> Finding:
    return Finding(missing_column(name, table.name, table.columns).message)


def doubts_of_any_use(column: Column) -> Iterator[Doubt]:
    return (doubt for doubt in column.doubts if doubt.use == "any")


def final_findings(survey: Survey, steps: Sequence[BaseStep]) -> list[Finding]:
    table, design = survey.table, survey.design
    roles = (design.degree, design.date, design.site, *design.sampling_columns)
    spent = design.failures if design.counts else None  # they have become rows
    if absent := [name for name in roles if name not in (None, "", spent, *table.columns)]:
        return [no_column(str(name), table) for name in absent]
    findings = [*audit_design(table, design, survey.forest), *large_gaps(survey)]
    rejected = rejected_submissions(table, survey.included)
    findings += (Finding(each, answers=("leave-out", "go-on")) for each in rejected)
    if survey.correctable and not design.id:  # a declared ID has its own finding
        copies = repeated_rows(survey.correctable)
        findings += (Finding(each, answers=("leave-out", "go-on")) for each in copies)
    # Each analysis that needs the sizes says this for itself.
    findings += (Finding(each, bears_on_results=False) for each in population_errors(survey))
    if gone := [name for name in design.personal if name not in table.columns]:
        unmarked = warning(
            "personal-gone",
            "The personal column {columns} is not in these data. If it has another name now, mark "
            "it again.",
            columns=quoted(gone),
        )
        findings.append(Finding(unmarked, bears_on_results=False))
    for name in {design.site, design.round} & set(design.personal):
        shown = error(
            "personal-site",
            "“{column}” names the sites or rounds, which every report shows, so it cannot be "
            "personal. Unmark it, and recode its answers if they must not be known.",
            column=name,
        )
        findings.append(Finding(shown))
    filters = [step.as_told(survey) for step in steps if isinstance(step, Filter)]
    if not survey.included.all():
        filtered = note(
            "filtered",
            "Filters keep {count} of the {total} rows. {steps}.",
            count=int(survey.included.sum()),
            total=len(survey),
            steps=joined(". ", (step.summary.anonymous_text for step in filters)),
        )
        findings.append(Finding(filtered))
    return findings


def _needs_confirming(said: Message) -> bool:
    return said.code == "guessed-encoding" or (said.code in _TO_CONFIRM and said.severity != "note")


def with_doubts(survey: Survey, confirmed: list[Confirm]) -> Survey:
    """With the doubts that every analysis waits for. A finding that is confirmed becomes a note."""
    findings, doubts = [], list(survey.doubts)
    for finding in survey.findings:
        said = finding.message
        if any(step.covers(said) for step in confirmed):
            finding = replace(finding, message=replace(said, severity="note"), answers=())
        elif _needs_confirming(said):
            doubts.append(Doubt(said, ("go-on",)))
        elif said.code == "may-be-total":
            doubts.append(Doubt(said, ("leave-out", "go-on")))
        elif finding.answers:
            doubts.append(Doubt(said, finding.answers))
        findings.append(finding)
    design = survey.design
    for name in filter(None, [design.site, design.round, design.is_seed]):
        if name in survey.table.columns:
            doubts += doubts_of_any_use(survey.table[name])
    return replace(survey, findings=tuple(findings), doubts=tuple(dict.fromkeys(doubts)))
