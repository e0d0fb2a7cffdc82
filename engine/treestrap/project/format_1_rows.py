"""What the rows of a format 1 result are about. Only their English labels were saved."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from treestrap.methods.subject import Factor, Footing, Subject

Json = dict[str, Any]
_WITHOUT_SUMS = ("median", "quantile", "correlation", "spearman")
_MODELS = ("linear", "logistic", "poisson")
_OWN_PARTS = ("methods", "sensitivity")


def subjects_of(rows: list[Json], analysis: Json) -> Iterator[Subject]:
    width = len({row["term"] for row in rows})
    for at, saved in enumerate(rows):
        row = saved | {
            "of": analysis["of"] or _named_by(saved["term"], analysis["indicators"], " = "),
            "by": analysis["by"] or _named_by(saved["group"] or "", analysis["breakdowns"], ": "),
        }
        # Each term had a row in the first group, in the second, and for the two compared.
        is_comparison = bool(analysis["between"]) and at // width % 3 == 2
        subject = _of_term(row, analysis)
        subject = _with_groups(subject, row, analysis, is_comparison)
        if is_comparison:
            pair = Factor(analysis["between"][0], *_compared(rows, at, width, subject))
            sides = (2 * width, width)
            subject = replace(
                subject, role="comparison", compared=pair, compare=analysis["compare"], sides=sides
            )
        yield subject


def _named_by(label: str, columns: list[str], sign: str) -> str | None:
    """The column whose name the label starts with, in whatever capitals it was asked for."""
    starts = (name for name in columns if (label + sign).lower().startswith(name.lower() + sign))
    return max(starts, key=len, default=None)


def _of_term(row: Json, analysis: Json) -> Subject:
    statistic, term, of = analysis["statistic"], row["term"], row["of"]
    parts = [part.strip() for name in analysis["on"] for part in name.split("*")]
    summed = tuple(filter(None, [of, analysis["minus"], analysis["over"]]))
    groups = filter(None, [row["by"], *(analysis["between"] or ())[:1]])
    needs = tuple(dict.fromkeys([*groups, *summed, *parts]))
    footing = Footing(needs=needs, without_seeds=analysis["without_seeds"])
    if statistic in _MODELS:
        predictors = () if term == "(Intercept)" else tuple(_predictors(term, parts))
        return Subject(
            Factor(of, analysis["level"] or analysis.get("chosen")),
            term,
            "effect" if predictors else "intercept",
            predictors,
            footing=replace(footing, predictors=tuple(analysis["on"])),
        )
    if statistic not in _WITHOUT_SUMS:
        footing = replace(footing, summed=(term,) if statistic == "means" else summed)
    level = analysis["level"] if statistic == "multiplier" else None
    if row["scale"] in ("share", "share-gap", "ratio") and _named_by(term, [of], " = "):
        level = term[len(f"{of} = ") :] or None
    return Subject(Factor(of, level), term, footing=footing)


def _predictors(term: str, columns: list[str]) -> Iterator[Factor]:
    for label in term.split(" × "):
        column = _named_by(label, columns, " = ") or label
        level, has_reference, reference = label[len(column) + 3 :].partition(" (vs ")
        yield Factor(column, level or None, reference[:-1] if has_reference else None)


def _with_groups(subject: Subject, row: Json, analysis: Json, is_comparison: bool) -> Subject:
    label, by, between = row["group"] or "", row["by"], analysis["between"]
    if analysis["statistic"] in _OWN_PARTS or (analysis["indicators"] and not by):
        return replace(subject, part=label)
    if analysis["indicators"]:
        return replace(subject, part=by, groups=(Factor(by, label.removeprefix(f"{by}: ")),))
    columns = [name for name in (by, between and between[0]) if name]
    levels = label.rsplit(": ", max(len(columns) - 1, 0))
    groups = tuple(map(Factor, columns, levels))
    return replace(subject, groups=groups[:-1] if is_comparison else groups)


def _compared(rows: list[Json], at: int, width: int, subject: Subject) -> Iterator[str]:
    within = "".join(f"{group.level}: " for group in subject.groups)
    return (rows[at - back]["group"].removeprefix(within) for back in (2 * width, width))
