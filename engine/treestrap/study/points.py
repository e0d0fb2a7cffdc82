"""The points to settle: doubts of one kind, asked once for the whole study."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import column_words, joined, quoted
from treestrap.data.columns.doubts import Answer, Doubt
from treestrap.data.doubts_in_use import doubts_in_use
from treestrap.data.formulas import negative_times
from treestrap.data.rounds import which_round
from treestrap.data.survey import RECRUITER, Survey

_OF_FREE_TEXT = ("stray-text", "words-among-numbers", "neither-yes-nor-no", "other-spellings")
_LONGEST_HARMLESS = 3  # letters, as in Y or Pos
OF_VALUES = ("missing", "real", "replace")


@dataclass(frozen=True)
class Point:
    doubts: tuple[Doubt, ...]

    @property
    def code(self) -> str:
        return self.doubts[0].code

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The first is recommended."""
        return self.doubts[0].answers

    @property
    def is_advised(self) -> bool:
        return self.doubts[0].is_advised

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(doubt.column for doubt in self.doubts if doubt.column))

    @property
    def values(self) -> list[str]:
        """Those that can be answered for one by one."""
        if self.answers[0] not in OF_VALUES:
            return []
        return list(dict.fromkeys(value for doubt in self.doubts for value in doubt.values))

    @property
    def suggested(self) -> dict[str, str]:
        pairs = (zip(d.values, d.suggested, strict=False) for d in self.doubts)
        return {value: put for each in pairs for value, put in each}

    @property
    def question(self) -> Message:
        first = self.doubts[0].message
        if len(self.doubts) == 1:
            return first
        if not self.doubts[0].values or self.code in negative_times.ANSWERS:
            return warning(
                self.code,
                "In {count} columns, {columns}. {meaning}",
                count=len(self.columns),
                columns=quoted(map(column_words, self.columns), 3),
                meaning=_MEANINGS[self.code].text,
            )
        shown = self.values or [value for doubt in self.doubts for value in doubt.values[:1]]
        return warning(
            self.code,
            "{values}: in {count} columns, {columns}. {meaning}",
            values=quoted((value[:40] for value in shown), 8),
            count=len(self.columns),
            columns=quoted(map(column_words, self.columns), 3),
            meaning=_MEANINGS[self.code].text,
        )

    @property
    def has_free_text(self) -> bool:
        """Whether its values may be someone's own words, such as a name."""
        return self.code in _OF_FREE_TEXT and max(map(len, self.values)) > _LONGEST_HARMLESS

    def other_than(self, answer: Answer) -> Answer | None:
        """What an exception gets. None leaves it to be asked about again."""
        others = [each for each in self.answers if each not in (answer, "replace")]
        return others[0] if len(self.answers) == 2 and others else None


_MEANINGS = {
    said.code: said
    for said in (
        note("no-answer", "Such words usually mean that there is no answer."),
        note("may-be-no-answer", "They may be answers there, or mean that there is none."),
        note("codes-elsewhere", "In other columns, these are codes for no answer."),
        note("swapped-dates", "A spreadsheet may have swapped their days and months."),
        note("other-units", "They may be in another unit than the other numbers."),
        note("missing-codes", "They stand apart, and look like codes for no answer."),
        note("stray-text", "They stand among numbers or dates."),
        note("words-among-numbers", "They stand among numbers."),
        note("word-for-number", "Among numbers, they usually mean that none was found."),
        note("limit-values", "An analysis needs a number for each."),
        note("other-spellings", "They may be other spellings of answers there."),
        note("na-as-answer", "It may be an answer, or mean that there is none."),
        note("neither-yes-nor-no", "Beside a yes and a no, they may or may not be answers."),
        note("several-answers", "Such a cell may be one answer, or list several."),
        note("ambiguous-number", "The sign may be a decimal mark or a thousands separator."),
        note("ambiguous-date", "The day or the month may come first."),
        note("newer-codes", "Their answers now have other codes. Check whatever uses the numbers."),
        note("newer-categories", "They have new categories. Check the formulas that use them."),
        note("rounds-unlike", "Other rounds have other answers in their place."),
        note("rounds-scale", "Their rounds may use different units."),
        note("not-asked-of-all", "For a multiplier, these people probably count as a no."),
        note("year-first", "The year may come first or last."),
        note("empty-ticks", "They hold ticks and empty cells, which may be a no, or no answer."),
        note("empty-beside-no", "They no longer hold only ticks, so empty cells are not a no."),
        note("negative-time", "The time up to their dates is sometimes negative."),
        note("often-negative", "The time up to their dates is often negative."),
        note("numerals-as-labels", "These labels are numbers that differ from their codes."),
        note("duplicate-column", "These are later columns of the same names."),
        note("numbers-as-slope", "As predictors, these may be categories or amounts."),
    )
}


def points_of(doubts: Iterable[Doubt]) -> list[Point]:
    """Those that concern the whole study come first, then those of the most columns."""
    groups: dict[object, list[Doubt]] = {}
    for doubt in dict.fromkeys(doubts):
        kind = (doubt.code, doubt.answers, doubt.is_advised)
        alike = groups.setdefault(kind if doubt.column else doubt, [])
        if all(doubt.column != other.column for other in alike):
            alike.append(doubt)
    points = [Point(tuple(group)) for group in groups.values()]
    return sorted(points, key=lambda point: (bool(point.columns), -len(point.columns)))


def waits(survey: Survey, reason: Message) -> bool:
    return any(waited_for(survey, [reason]))


def waited_for(survey: Survey, reasons: Iterable[Message]) -> Iterator[Doubt]:
    """The doubts behind these refusals, some of which arise only when an analysis needs them."""
    for reason in reasons:
        name = reason.values.get("column", "").removeprefix(RECRUITER)
        if reason.code == "which-round":
            yield which_round(survey)
        if reason.code in negative_times.ANSWERS:
            yield negative_times.negative_time_doubt(reason)
        # What is rare in the whole study may still be a doubt in one of its rounds.
        found = (_like(each, name, reason.code) for each in (survey, *survey.rounds_made))
        yield from next(filter(None, found), ())


def _like(survey: Survey, name: str, code: str) -> list[Doubt]:
    own = survey.table[name].doubts if name in survey.table.columns else ()
    return [d for d in (*survey.doubts, *own, *doubts_in_use(survey, name)) if d.code == code]


def accepted_note(point: Point) -> Message:
    """Says that the recommended answer was taken, without anyone's ID or own words."""
    return note(
        "accepted",
        "{question} Accepted: {answer}.",
        question=_without_free_text(point).anonymous_text,
        answer=_accepted_label(point).text,
    )


def _without_free_text(point: Point) -> Message:
    if not point.has_free_text:
        return point.question
    return note(
        point.code,
        "Unusual cells in {columns}. {meaning}",
        columns=quoted(point.columns),
        meaning=_MEANINGS[point.code].text,
    )


def _accepted_label(point: Point) -> Message:
    recommended = point.answers[0]
    return _LABELS[recommended] if point.has_free_text else answer_label(point, recommended)


def answer_label(point: Point, answer: Answer) -> Message:
    if answer == "replace" and point.suggested:
        pairs = joined(", ", (joined(" → ", pair) for pair in list(point.suggested.items())[:4]))
        return note("answer", "Put {pairs}", pairs=pairs)
    return _BY_POINT.get((point.code, answer)) or _LABELS[answer]


_LABELS: dict[Answer, Message] = {
    "missing": note("answer", "Count as missing"),
    "real": note("answer", "Keep as real answers"),
    "replace": note("answer", "Give them values"),
    "point": note("answer", "The decimal mark is a point"),
    "comma": note("answer", "The decimal mark is a comma"),
    "day": note("answer", "The day comes first"),
    "month": note("answer", "The month comes first"),
    "year": note("answer", "The year comes first"),
    "as-is": note("answer", "Leave the answers as they are"),
    "unticked": note("answer", "An empty cell is a no"),
    "unanswered": note("answer", "An empty cell is missing"),
    "drop-negative": note("answer", "Count negative times as missing"),
    "keep-negative": note("answer", "Keep negative times"),
    "labels": note("answer", "The labels are the numbers"),
    "codes": note("answer", "The codes are the numbers"),
    "number": note("answer", "Read as numbers"),
    "category": note("answer", "Read as categories"),
    "multiple": note("answer", "Read as multiple choice"),
    "go-on": note("answer", "Go on as described"),
    "leave-out": note("answer", "Leave out as totals"),
    "use": note("answer", "Use this design"),
    "decline": note("answer", "Treat each row as one independent person"),
    "latest": note("answer", "Use the latest round"),
    "pooled": note("answer", "Pool all the rounds"),
}
_BY_POINT: dict[tuple[str, Answer], Message] = {
    ("lists-of-sites", "as-is"): note("answer", "Pool the sites' lists"),
    ("guessed-encoding", "go-on"): note("answer", "These words are right"),
    ("rejected-submissions", "leave-out"): note("answer", "Leave them out"),
    ("rejected-submissions", "go-on"): note("answer", "Keep them"),
    ("repeated-rows", "leave-out"): note("answer", "Leave them out"),
    ("repeated-rows", "go-on"): note("answer", "Keep them"),
    ("may-be-total", "go-on"): note("answer", "Keep as people"),
    ("looks-linked", "use"): note("answer", "Use the links"),
    ("looks-linked", "decline"): note("answer", "They are no links"),
    ("more-design", "decline"): note("answer", "The design is complete as declared"),
    ("weights-or-counts", "use"): note("answer", "They count people"),
    ("weights-or-counts", "decline"): note("answer", "They are sampling weights"),
}
