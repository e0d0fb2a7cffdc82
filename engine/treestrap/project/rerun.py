"""Do a project's work again, on its own data or on a newer file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from treestrap.analyses.base import Analysis, Result
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import few
from treestrap.core.work import Progress, Work
from treestrap.data.choices import Choices
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.readers.read import reading
from treestrap.data.readers.source import Source
from treestrap.data.steps import SetMarks
from treestrap.data.survey import Survey
from treestrap.data.table import Table
from treestrap.project.model import Project, file_name
from treestrap.project.outline import rechecks
from treestrap.study.round_names import with_round_names
from treestrap.study.study import Study

_STEPS = 1000  # of progress, for each analysis


@dataclass(frozen=True, eq=False)
class Replaced:
    study: Study
    table: Table
    survey: Survey
    changes: list[Message]  # what differs from the data before


def companions(source: Source) -> list[str]:
    """The joined files, further rounds and form, without which newer data cannot be read."""
    paths = [join.source.path for join in source.joins]
    paths += (path for other in source.rounds for path in (other.path, *companions(other)))
    return [*paths, source.form.path] if source.form else paths


def beside(path: Path, other: str) -> Path:
    """A project's other files are sought only where the user pointed, never where it says."""
    return path.absolute().with_name(file_name(other) or "table")


def replacing(
    project: Project, path: Path, located: Mapping[str, Path] | None = None
) -> Work[Replaced]:
    """Read a newer file as the project's own was read, and apply every step to it.

    `located` has the newer versions of other files, by their old paths, if they are not beside it.
    """
    old, changes = project.study.source, []

    def newer(other: str) -> str:
        return str((located or {}).get(other, beside(path, other)).absolute())

    source = old.relocated(newer).changed(path=str(path.absolute()))
    # The choices for reading one kind of file say nothing of another kind.
    if Path(old.path).suffix.lower() != path.suffix.lower():
        source = source.changed(**dict(Choices()))
    _check_companions(old, source)
    if source.links and project.table and not Path(source.links.path).is_file():
        table = yield from reading(source.changed(links=None))
        table = replace(table, links=project.table.links)
        changes.append(
            warning(
                "old-links",
                "There is no {links} beside {file}, so the links are those saved in the project.",
                links=file_name(source.links.path),
                file=path.name,
            )
        )
    else:
        table = yield from reading(source)
    study = with_source(project.study, source)
    if project.table and project.table.understood.separator != table.understood.separator:
        # It was saved in another country's way, so what was said of the decimal mark may not hold.
        if source.decimal:
            afresh = replace(project, study=_without_decimals(project.study))
            return (yield from replacing(afresh, path, located))
        study = _without_decimals(study)
    changes += project.outline.column_changes(table)
    survey = study.prepare(table)
    if doubted := list(rechecks(project.outline, study, survey, project.table)):
        study = study.with_readings(*doubted)
        survey = study.prepare(table)
    changes += project.outline.category_changes(survey)
    if project.table:
        changes.append(
            note(
                "replaced",
                "The data are now {file}, with {count} rows (before: {before}).",
                file=path.name,
                count=len(table),
                before=len(project.table),
            )
        )
    return Replaced(study, table, survey, changes)


def _without_decimals(study: Study) -> Study:
    steps = [step for step in study.steps if not (isinstance(step, SetMarks) and step.decimal)]
    return study.changed(source=study.source.changed(decimal=None), steps=steps)


def with_source(study: Study, new: Source) -> Study:
    """A round is named for its file, so what names it follows a file that has another name now."""
    old = study.source
    files = zip((old, *old.rounds), (new, *new.rounds), strict=True) if old.rounds else ()
    names = {Path(file_name(a.path)).stem: Path(b.path).stem for a, b in files}
    return with_round_names(study.changed(source=new), names)


def analysing_all(survey: Survey, study: Study) -> Work[dict[Analysis, Result | Message]]:
    """An analysis that fails gives its message, and the others still run. One that waits for
    a point to be settled stops them all.
    """
    outcomes: dict[Analysis, Result | Message] = {}
    analyses = list(dict.fromkeys(study.analyses))
    for at, analysis in enumerate(analyses):
        work = analysis.analysing(survey)
        try:
            while True:
                step = next(work)
                yield Progress(int(_STEPS * (at + step.done / step.total)), _STEPS * len(analyses))
        except StopIteration as stop:
            outcomes[analysis] = stop.value
        except Unsettled:
            raise
        except InputError as problem:
            outcomes[analysis] = problem.message
    return outcomes


def with_marks(project: Project) -> Project:
    """A result that an earlier release saved says so, if it rests on a point now to be settled."""
    if project.table is None:
        return project
    survey, outcomes = project.study.prepare(project.table), dict(project.outcomes)
    for analysis, result in outcomes.items():
        try:
            analysis.subjects(survey)
        except Unsettled as waiting:
            if isinstance(result, Result):
                mark = warning(
                    waiting.message.code,
                    "This result is shown as it was saved. It rests on a point that is now to be "
                    "settled, and is worked out anew once it is. {point}",
                    point=waiting.message.anonymous_text,
                    column=waiting.message.values.get("column", ""),
                )
                outcomes[analysis] = replace(result, messages=(mark, *result.messages))
        except InputError:
            continue
    return replace(project, outcomes=outcomes)


def _check_companions(old: Source, new: Source) -> None:
    if len(set(companions(new))) < len(set(companions(old))):
        raise InputError(
            "companions-alike",
            "The project joins two files of the same name, so name the newer version of each (in "
            "a script, with --join).",
        )
    if absent := [file_name(each) for each in companions(new) if not Path(each).is_file()]:
        raise InputError(
            "companion-absent",
            "The project also needs {files}. Put the latest version beside {file}, or name it (in "
            "a script, with --join or --form).",
            files=few(absent),
            file=file_name(new.path),
        )
