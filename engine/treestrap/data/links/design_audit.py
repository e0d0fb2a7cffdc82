"""Check the degrees, dates and sites against the links."""

import numpy as np

from treestrap.core.messages import note
from treestrap.core.text import later
from treestrap.data.columns.column import Column
from treestrap.data.design import Design
from treestrap.data.links.findings import MOST_EDITS, Edit, Finding, Findings, Fix
from treestrap.data.links.forest import Forest
from treestrap.data.links.plausible import latest_times
from treestrap.data.table import Table


def audit_design(table: Table, design: Design, forest: Forest | None) -> list[Finding]:
    findings = Findings(forest.ids if forest else np.full(len(table), "", object), table.lines)
    if design.degree:
        _audit_degrees(table[design.degree], forest, findings)
    if design.date:
        _audit_dates(table, design.date, forest, findings)
    if design.site:
        _audit_sites(table[design.site], forest, findings)
    return findings.found


def _audit_degrees(column: Column, forest: Forest | None, findings: Findings) -> None:
    degree = column.numbers
    findings.found += map(Finding, column.messages)
    has_row = findings.lines > 0
    for code, people, text in (
        (
            "degree-missing",
            np.isnan(degree) & has_row,
            later(
                "“{column}” is missing in {lines}. Weights use the median degree instead, unless "
                "an analysis says otherwise."
            ),
        ),
        (
            "degree-zero",
            (degree == 0) & has_row,
            later(
                "“{column}” is 0 in {lines}. Weights use the median degree instead, unless an "
                "analysis says otherwise."
            ),
        ),
        (
            "degree-negative",
            (degree < 0) & has_row,
            later(
                "“{column}” is negative in {lines}. Weights use the median degree instead, unless "
                "an analysis says otherwise."
            ),
        ),
        (
            "degree-unknown",
            ~(degree > 0) & ~has_row,
            later(
                "No row gives the degree of {ids}. Weights use the median degree instead, unless "
                "an analysis says otherwise."
            ),
        ),
    ):
        # Each weighted result says for itself what it did with these.
        findings.record("warning", code, people, text, (), False, column=column.name)
    if forest:
        ties = forest.recruit_counts + (forest.recruiter >= 0)
        low = np.flatnonzero((degree > 0) & (degree < ties) & has_row)
        edits = (Edit(person, column.name, str(ties[person])) for person in low.tolist())
        label = note("fix", "Raise each to the number of known ties")
        findings.record(
            "warning",
            "degree-below-ties",
            low,
            "ID {ids} ({lines}) reported knowing fewer people than their recruiter and recruits "
            "add up to. Such degrees are used as reported.",
            [Fix(label, tuple(edits))] if len(low) <= MOST_EDITS else [],
            bears_on_results=False,
            column=column.name,
        )


def _audit_dates(table: Table, name: str, forest: Forest | None, findings: Findings) -> None:
    column = table[name]
    findings.found += map(Finding, column.messages)
    if column.kind not in ("date", "number"):
        findings.record(
            "warning",
            "not-dates",
            column.known & np.isnan(column.numbers),
            "“{column}” is the interview date, but {lines} cannot be read as a date.",
            column=column.name,
        )
    elif forest and not column.is_in_doubt:
        when, latest = column.numbers, latest_times(table, name)
        findings.record(
            "warning",
            "recruit-before-recruiter",
            (forest.recruiter >= 0) & (latest < when[forest.recruiter]),
            "Interviewed before their recruiter: ID {ids} ({lines}). The links are kept: check "
            "them and the dates.",
            bears_on_results=False,
            column=column.name,
        )


def _audit_sites(column: Column, forest: Forest | None, findings: Findings) -> None:
    findings.found += (
        Finding(message, bears_on_results=message.code == "spellings-merged")
        for message in column.messages
    )
    if forest:
        no_site = ~column.known & (findings.lines > 0)
        findings.record(
            "warning",
            "site-missing",
            no_site,
            "There is no site in {lines}. Such people take their recruits' or their recruiter's.",
            (),
            False,
            column=column.name,
        )
        site, theirs = column.codes, column.codes[forest.recruiter]
        across = (forest.recruiter >= 0) & (site != theirs) & (site >= 0) & (theirs >= 0)
        findings.record(
            "warning",
            "link-across-sites",
            across,
            "At another site than their recruiter: ID {ids} ({lines}). The links are kept, and "
            "each person counts for their own site.",
            column=column.name,
        )
