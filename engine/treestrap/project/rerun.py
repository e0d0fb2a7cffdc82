"""Do a project's work again, on its own data or on a newer file."""

from dataclasses import dataclass, replace
from pathlib import Path

from treestrap.analysis import Analysis
from treestrap.bootstrap.result import Result
from treestrap.bootstrap.run import running
from treestrap.data.read import Source, reading
from treestrap.data.table import Table
from treestrap.messages import InputError, Message, note, warning
from treestrap.project.model import Project, file_name
from treestrap.study import Study
from treestrap.survey import Survey
from treestrap.work import Progress, Work

_STEPS = 1000  # of progress, for each analysis


@dataclass(frozen=True, eq=False)
class Replaced:
    study: Study
    table: Table
    survey: Survey
    changes: list[Message]  # what differs from the data before


def replacing(project: Project, path: Path) -> Work[Replaced]:
    """Read a newer file as the project's own was read, and apply every step to it."""
    source, changes = _source_like(project.study.source, path), []
    links = source.links
    beside = links and links.changed(path=str(path.with_name(file_name(links))))
    if links and beside and project.table and not Path(beside.path).is_file():
        table = yield from reading(source.changed(links=None))
        table = replace(table, links=project.table.links)
        text = "There is no {links} beside {file}, so the links are those saved in the project."
        changes.append(warning("old-links", text, links=file_name(links), file=path.name))
    else:
        source = source.changed(links=beside)
        table = yield from reading(source)
    changes += project.outline.column_changes(table)
    study = project.study.changed(source=source)
    survey = study.prepare(table)
    changes += project.outline.category_changes(survey)
    if project.table:
        text = "The data are now {file}, with {count} rows where there were {before}."
        changes.append(note("replaced", text, file=path.name, count=len(table), before=len(project.table)))
    return Replaced(study, table, survey, changes)


def running_all(survey: Survey, study: Study) -> Work[dict[Analysis, Result | Message]]:
    """An analysis that fails gives its message, and the others still run."""
    outcomes: dict[Analysis, Result | Message] = {}
    analyses = list(dict.fromkeys(study.analyses))
    for at, analysis in enumerate(analyses):
        work = running(survey, analysis)
        try:
            while True:
                step = next(work)
                yield Progress(int(_STEPS * (at + step.done / step.total)), _STEPS * len(analyses))
        except StopIteration as stop:
            outcomes[analysis] = stop.value
        except InputError as problem:
            outcomes[analysis] = problem.message
    return outcomes


def _source_like(old: Source, path: Path) -> Source:
    """The choices for reading one kind of file say nothing of another kind."""
    if Path(old.path).suffix.lower() == path.suffix.lower():
        return old.changed(path=str(path))
    return Source(path=str(path), links=old.links)
