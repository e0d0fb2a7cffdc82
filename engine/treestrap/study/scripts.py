"""Settling for scripts, which cannot click: options answer the points, or the script stops."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from treestrap.core.messages import InputError, Message
from treestrap.core.text import either, joined, tr
from treestrap.data.columns.doubts import Answer, Doubt, Unsettled
from treestrap.data.links.findings import Finding
from treestrap.data.links.proposals import proposed
from treestrap.data.rounds import rounds_in
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.study.points import points_of
from treestrap.study.settling import DATE_ORDERS, Reply, accepted, settled
from treestrap.study.study import Study

T = TypeVar("T")
_MOST_ATTEMPTS = 100
_MOST_EXPLAINED = 6


@dataclass
class Script:
    """A study that a script is working on."""

    study: Study
    table: Table
    accept: bool = False  # takes the recommended answer to every point
    notes: tuple[Message, ...] = ()

    def __post_init__(self) -> None:
        self.survey = self.study.prepare(self.table)
        # Nobody is there to look at the words, so the guess stands, with its note.
        guesses = [doubt for doubt in self.survey.doubts if doubt.code == "guessed-encoding"]
        for point in points_of(guesses):
            self.study = settled(self.study, self.survey, point, Reply("go-on"))
        if self.accept:
            self._accept(())
        elif guesses or self.notes:
            self._prepare()

    def do(self, job: Callable[[Study, Survey], T]) -> T:
        """Raises InputError, naming the options that settle it, if the job waits for a point."""
        for _ in range(_MOST_ATTEMPTS):
            try:
                return job(self.study, self.survey)
            except Unsettled as waiting:
                before = self.study
                if self.accept:
                    self._accept(waiting.doubts)
                if self.study == before:
                    raise InputError(self.explained(waiting)) from None
            except InputError as problem:
                if "option" in problem.message.values:
                    raise InputError(_with_its_option(problem.message)) from None
                raise
        return job(self.study, self.survey)

    def explained(self, waiting: Unsettled) -> Message:
        told = []
        for doubt in waiting.doubts[:_MOST_EXPLAINED]:
            options = (_option(self.survey, doubt, answer) for answer in doubt.answers)
            ways = either(filter(None, options))
            told.append(
                tr("{question} Settle it with {ways}.", question=doubt.message.text, ways=ways)
            )
        advised = [d for d in waiting.doubts if d.answers[0] not in ("go-on", "leave-out")]
        advised = [doubt for doubt in advised if doubt.is_advised]
        if advised and all(len(doubt.answers) == 1 for doubt in advised):
            told.append(tr("--accept does the same for every such point."))
        elif advised:
            told.append(
                tr("The first way is recommended, and --accept takes it for every such point.")
            )
        values = waiting.message.values | {"text": joined(" ", told)}
        return replace(waiting.message, template="{text}", values=values)

    def _accept(self, needed: tuple[Doubt, ...]) -> None:
        self.study, notes = accepted(self.study, self.table, needed)
        self.notes += tuple(notes)
        self._prepare()

    def _prepare(self) -> None:
        survey = self.study.prepare(self.table)
        self.survey = survey.noting(*map(Finding, self.notes))


def _with_its_option(said: Message) -> Message:
    """The window has a label for what is wanted, and a script needs the option's name."""
    if "{option}" in said.template:
        return said
    text = tr("{said} Its option is {option}.", said=said.text, option=said.values["option"])
    return replace(said, template="{text}", values=said.values | {"text": text})


def quote(text: str) -> str:
    """In the double quotes that Windows and other systems both take."""
    return f'"{text}"' if re.search(r"[^\w=,./:+-]", text) else text


def _option(survey: Survey, doubt: Doubt, answer: Answer) -> str:
    """The command-line option that gives this answer."""

    def of_column(option: str, value: str) -> str:
        return f"--{option} {quote(f'{doubt.column}={value}')}"

    match answer:
        case "missing" | "real":
            values = doubt.values[:12]
            if any("," in value for value in values):
                return " ".join(of_column(answer, value) for value in values)
            return of_column(answer, ",".join(values))
        case "replace":
            put = dict(zip(doubt.values, doubt.suggested, strict=False))
            pairs = (f"{value}:{put.get(value, 'VALUE')}" for value in doubt.values[:4])
            return " ".join(of_column("replace", pair) for pair in pairs)
        case "point" | "comma":
            return "--decimal ." if answer == "point" else "--decimal ,"
        case "day" | "month" | "year":
            return f"--date-order {DATE_ORDERS[answer]}"
        case "unticked" | "unanswered":
            return of_column("empty", "no" if answer == "unticked" else "missing")
        case "drop-negative" | "keep-negative":
            rule = "missing" if answer == "drop-negative" else "real"
            return of_column("negative-time", f"{doubt.values[0]}:{rule}")
        case "go-on" if doubt.code == "round-order" and "," not in "".join(doubt.values):
            return of_column("order", ",".join(doubt.values))
        case "labels" | "codes":
            return of_column("numbers-from", answer)
        case "number" | "category" | "multiple":
            return of_column("type", answer)
        case "as-is":
            return f"--as-is {quote(doubt.column)}"
        case "use":
            design = proposed(survey.table, survey.design, doubt.code)
            new = {name: value for name, value in design if value != getattr(survey.design, name)}
            listed = {n: ",".join(v) if isinstance(v, tuple) else v for n, v in new.items() if v}
            return " ".join(f"--{n.replace('_', '-')} {quote(v)}" for n, v in listed.items())
        case "decline":
            return "--no-links" if doubt.code == "looks-linked" else "--no-design"
        case "latest":
            return f"--in-round {quote(rounds_in(survey)[-1])}"
        case "pooled":
            return "--in-round all"
        case "leave-out":
            return (
                tr("--accept, to leave them out,")
                if doubt.code == "may-be-total"
                else tr("--accept, to leave them out")
            )
    if doubt.code in ("short-rows", "rows-in-a-cell"):
        return tr("a mended file, or with --accept if the rows are right as described")
    if doubt.code == "may-be-total":
        return "--keep-totals"
    # --accept would leave the rows out, so it is no way to keep them.
    return "" if "leave-out" in doubt.answers else tr("--accept, to go on as described")
