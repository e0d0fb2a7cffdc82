"""The bundled examples, each with the analyses that it opens with."""

from dataclasses import dataclass
from pathlib import Path

from treestrap.analyses.catalogue import analysis_of
from treestrap.core.text import Style
from treestrap.data.design import Design
from treestrap.data.readers.source import Source
from treestrap.study.study import Study
from treestrap_gui.example_study import whole_study
from treestrap_gui.text import tr
from treestrap_resources import EXAMPLES


@dataclass(frozen=True)
class Example:
    name: str
    description: str
    study: Study
    raw_files: Path | None = None  # the folder that the tutorial starts from


def _source(name: str) -> Source:
    return Source(path=str(EXAMPLES / f"simulated_{name}.csv"))


SURVEY = Example(
    tr("Recruitment survey"),
    tr("Do displaced people recruit other displaced people? 600 respondents in 12 trees."),
    Study(
        source=_source("recruitment"),
        design=Design(
            id="id",
            recruiter="recruiter",
            degree="degree",
            site="site",
            date="date",
            population=(("North", 9000), ("South", 6000)),
        ),
        analyses=(
            analysis_of(
                statistic="logistic", of="status", level="displaced", on=("recruiter:status",)
            ),
            analysis_of(statistic="proportion", of="hiv", level="positive", by="status"),
        ),
    ),
)
WAITING = Example(
    tr("Emergency waiting times"),
    tr("How long do patients wait at each triage level? 240 visits."),
    Study(
        source=_source("waiting_times"),
        analyses=(
            analysis_of(statistic="mean", of="wait_minutes", target=40),
            analysis_of(statistic="mean", of="wait_minutes", by="triage"),
        ),
    ),
)
SIGNUPS = Example(
    tr("Sign-up experiment"),
    tr("Does the new page bring more sign-ups than the old? 800 visitors."),
    Study(
        source=_source("signups"),
        analyses=(
            analysis_of(
                statistic="proportion",
                of="signed_up",
                level="yes",
                between=("page", "new", "old"),
                target=0,
            ),
        ),
    ),
)
WHOLE_STUDY = Example(
    tr("A whole HIV survey"),
    tr("From a phone form's export and lab results to indicators. Three sites, three rounds."),
    whole_study(Style().language.code),
    EXAMPLES / "study",
)
ALL_EXAMPLES = (SURVEY, WHOLE_STUDY, WAITING, SIGNUPS)
