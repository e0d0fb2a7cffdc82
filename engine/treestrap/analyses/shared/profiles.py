"""Which columns fit a question, and which to start from."""

import re
from dataclasses import dataclass, field

import numpy as np

from treestrap.core.options import Option
from treestrap.core.work import Progress, Work
from treestrap.data.columns.answer_words import is_yes
from treestrap.data.columns.column import Column
from treestrap.data.links.guess_sampling import is_named_as_weight
from treestrap.data.survey import RECRUITER, Survey
from treestrap.methods.statistics.compared import control_among
from treestrap.methods.statistics.yes import likeliest_level

_MANY_LEVELS = 8
# What the collecting program and the field team record, after any group's name.
_BOOKKEEPING = re.compile(
    r"_\w+|(.*[/-])?(start|end|today|(start|end)_?time|\w*timestamp|submission_?date|device_?id"
    r"|subscriberid|simserial|simid|(device)?phonenum(ber)?|username|submitter(id|name)|instance_?id"
    r"|attachments(present|expected)|review_?state|form(def_)?version|redcap_\w+"
    r"|interviewer|enumerator|enqu[eê]teur|encuestador|edits|coupon\w*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _Profile:
    is_number: bool = False
    levels: tuple[str, ...] = ()  # empty unless it can serve as groups or answers
    yes: str | None = None  # the level that is likeliest to be the one of interest
    is_dull: bool = False  # offered, but never suggested while there is another
    is_multiple: bool = False


@dataclass(frozen=True, eq=False)
class ColumnProfiles:
    """What the form needs to know of a survey, so that it never reads the data itself."""

    survey: Survey
    profiles: dict[str, _Profile] = field(default_factory=dict)

    def fitting(self, given: Option) -> list[str]:
        def fits(profile: _Profile) -> bool:
            if profile.is_multiple:  # its answers overlap, so they make no groups
                return given.fits != "number" and given.field != "on" and not given.makes_groups
            kinds = {"number": profile.is_number, "category": bool(profile.levels)}
            return kinds.get(given.fits, any(kinds.values()))

        return [name for name, profile in self.profiles.items() if fits(profile)]

    def suggested(self, given: Option) -> list[str]:
        """The fitting columns, likeliest first."""
        is_outcome = not given.makes_groups

        def rank(name: str) -> tuple[bool, ...]:
            profile = self.profiles[name]
            count = len(profile.levels)
            if given.fits == "category" or (given.fits != "number" and given.field != "on"):
                count = count or _MANY_LEVELS + 1
                return (
                    profile.is_dull,
                    count > _MANY_LEVELS,
                    count > 2,
                    "status" not in name.lower(),
                    is_yes(profile.yes or "") != is_outcome,  # sex makes groups, and is no outcome
                )
            # A few numbers are probably codes, and no slope should be drawn through three codes.
            fewest = 1 if given.fits == "number" else 3
            return profile.is_dull, profile.is_number and fewest <= count <= _MANY_LEVELS

        return sorted(self.fitting(given), key=rank)

    def levels(self, name: str | None) -> tuple[str, ...]:
        return self.profiles.get(name or "", _Profile()).levels

    def control(self, name: str) -> str | None:
        """The level that is named as a control group is, if any."""
        return control_among(self.levels(name))

    def is_multiple(self, name: str | None) -> bool:
        return self.profiles.get(name or "", _Profile()).is_multiple

    def yes(self, name: str | None) -> str | None:
        return self.profiles.get(name or "", _Profile()).yes


def scanning(survey: Survey) -> Work[ColumnProfiles]:
    design, columns = survey.design, ColumnProfiles(survey)
    links = {design.id, *design.link_columns}
    for done, name in enumerate(survey.names):
        yield Progress(done, len(survey.names))
        own = name if name in survey.table.columns else name.removeprefix(RECRUITER)
        if own not in links:
            is_dull = name not in survey.table.columns or "recruiter" in name.lower()
            is_dull |= name in (*design.columns, *design.personal) or is_no_outcome(own)
            columns.profiles[name] = _profile(survey.column(own), is_dull)
    return columns


def is_no_outcome(name: str) -> bool:
    return bool(_BOOKKEEPING.fullmatch(name)) or is_named_as_weight(name)


def _profile(column: Column, is_dull: bool) -> _Profile:
    is_number = column.kind == "number" and not (column.name == "tree" and column.is_derived)
    if column.options:
        return _Profile(False, tuple(column.options), likeliest_level(column), is_dull, True)
    if not column.has_categories:
        is_counter = is_number and bool((np.diff(column.numbers) >= 0).all())
        is_id = column.name.lower().split("_")[-1] == "id"
        return _Profile(is_number, is_dull=is_dull or is_counter or is_id)
    levels = column.levels
    return _Profile(is_number, levels, likeliest_level(column), is_dull or len(levels) < 2)
