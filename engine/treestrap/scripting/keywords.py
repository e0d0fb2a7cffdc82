"""Every option of a script, once for both Python's keywords and the command line."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill, indent
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

import pandas as pd

from treestrap.analyses.base import Analysis
from treestrap.analyses.catalogue import ANALYSES
from treestrap.analyses.shared.entries import FOR_EACH_ENTRY
from treestrap.core.language import language_codes
from treestrap.core.options import Option
from treestrap.core.text import few, joined, tr
from treestrap.data.table import Repeats
from treestrap.methods.bootstrap.choices import METHODS
from treestrap.methods.request import Method

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Keyword:
    name: str
    annotation: Any  # as Python takes it
    help: str
    default: Any = None
    written: str = ""  # how the command line takes it, where the type does not say
    is_repeatable: bool = False

    @property
    def types(self) -> list[Any]:
        is_union = get_origin(self.annotation) in (Union, UnionType)
        each = get_args(self.annotation) if is_union else (self.annotation,)
        return [kind for kind in each if kind is not NoneType]


_MOST_NAMED = 6  # analyses that an option's help lists, if they all mean the same by it
COLUMN, COLUMNS, PAIR = "COL", "COL,COL,...", "COL A B"
CONTROL = "COL LEVEL"
_Values = Mapping[str, Any] | Sequence[str] | None


def _column(name: str, help: str) -> Keyword:
    return Keyword(name, str | None, help, written=COLUMN)


def _flag(name: str, help: str) -> Keyword:
    return Keyword(name, bool, help, False)


def _by_column(name: str, written: str, help: str) -> Keyword:
    return Keyword(name, _Values, help, written=written, is_repeatable=True)


ACCEPT = _flag("accept", tr("Take the recommended answer to all that needs settling."))
_LANGUAGES: Any = Literal[tuple(language_codes())]
LANGUAGE = Keyword("language", _LANGUAGES, tr("Of sentences, messages and reports."))
DATA_KEYWORDS = (
    _column("id", tr("The respondent's ID.")),
    _column("recruiter", tr("The recruiter's ID.")),
    _column("coupon", tr("The coupon that the respondent redeemed.")),
    Keyword("issued", Sequence[str], tr("The coupons handed out."), (), COLUMNS),
    Keyword(
        "links",
        str | pd.DataFrame | None,
        tr("A second file that holds the link columns."),
        written="FILE",
    ),
    _column("links_id", tr("The ID there, if it has another name.")),
    _flag("no_links", tr("Columns that look like links are not.")),
    _column("is_seed", tr("A yes/no column that marks the seeds.")),
    _column("weight_column", tr("Sampling weights.")),
    _column("cluster", tr("The clusters that were sampled.")),
    _column("strata", tr("The groups within which they were sampled.")),
    _column("counts", tr("How many people each row stands for.")),
    _column("successes", tr("How many of those counted had the outcome.")),
    _column("failures", tr("In place of the counts: how many did not have the outcome.")),
    _flag("no_design", tr("Other columns that look like these are not.")),
    Keyword("noun", str | None, tr("What to call the rows, in the plural."), written="WORD"),
    Keyword("personal", Sequence[str], tr("Columns to keep in as IDs are."), (), COLUMNS),
    _column("round", tr("The survey round.")),
    Keyword("add_round", Sequence[str], tr("A further round's file."), (), "FILE", True),
    Keyword(
        "join",
        str | pd.DataFrame | Sequence[str | pd.DataFrame],
        tr("A file whose columns to add."),
        (),
        "FILE",
        True,
    ),
    Keyword(
        "join_to",
        Sequence[str],
        tr("The file of the round that each joined file belongs to."),
        (),
        "FILE",
        True,
    ),
    Keyword(
        "join_on",
        str | Sequence[str],
        tr("The key of each joined file: its name in the data, then in that file if it differs."),
        (),
        "COL[=COL]",
        True,
    ),
    Keyword(
        "join_repeats",
        Repeats | None,
        tr("Which to take of a joined file's rows that differ for one key."),
    ),
    Keyword("form", str | None, tr("An XLSForm or a REDCap dictionary."), written="FILE"),
    Keyword("form_language", str | None, tr("The language of its labels."), written="NAME"),
    _column("degree", tr("The respondent's network size.")),
    _column("site", tr("The survey site.")),
    _column("date", tr("The date of the interview.")),
    Keyword(
        "population",
        int | Mapping[str, int] | None,
        tr("The population's size, or each site's."),
        written="N|SITE=N",
        is_repeatable=True,
    ),
    _by_column("missing", "COL=V,V", tr("Each column's codes for no answer.")),
    _by_column(
        "real", "COL=V,V", tr("Each column's values that are answers, whatever they look like.")
    ),
    _by_column("replace", "COL=OLD:NEW", tr("What to put for a column's texts.")),
    _by_column("numbers_from", "COL=labels|codes", tr("For a column whose labels are numbers.")),
    _by_column("empty", "COL=no|missing", tr("What an empty cell is, in a column of ticks.")),
    _by_column(
        "negative_time", "END=[START:]missing|real", tr("For a time that ends before it starts.")
    ),
    Keyword("as_is", Sequence[str], tr("Columns whose answers stay as they are."), (), "COL", True),
    _by_column("order", "COL=A,B,...", tr("The order of a column's answers.")),
    _by_column("combine", "NAME=COL,COL,...", tr("Multiple choice, made from 0/1 columns.")),
    _by_column("compute", '"NAME = FORMULA"', tr("A new column, made after those before it.")),
    _by_column("label", '"COL=TEXT"', tr("What tables and reports call a column.")),
    _flag("keep_totals", tr("Rows that look like totals are people.")),
    ACCEPT,
    LANGUAGE,
    _by_column(
        "type", "COL=TYPE", tr("Read a column as number, category, date, text or multiple.")
    ),
    Keyword("sheet", str | None, tr("The workbook's sheet."), written="NAME"),
    Keyword("encoding", str | None, tr("Such as utf-8 or windows-1250."), written="NAME"),
    Keyword(
        "separator", str | None, tr("A sign, or comma, semicolon, tab, space."), written="SIGN"
    ),
    Keyword("decimal", Literal[".", ","] | None, tr("The decimal mark.")),
    Keyword("header_row", int | None, tr("The row of names; 0 for none."), written="N"),
    Keyword("date_order", Literal["dmy", "mdy", "ymd"] | None, tr("As in 01/02/2024.")),
)


def analysis_keywords() -> list[Keyword]:
    """What the analyses in the catalogue ask for, and then their methods."""
    asked: dict[str, list[tuple[type[Analysis], Option]]] = {}
    for kind in ANALYSES.values():
        for name, option in kind.inputs().items():
            asked.setdefault(name, []).append((kind, option))
    described = (name for name, spec in Method.model_fields.items() if spec.description)
    own = [_asked_for(name, users) for name, users in asked.items()]
    in_site = tr("For a population's size: the one site that it is about.")
    own.append(Keyword("in_site", str | None, in_site, written="SITE"))
    for_each = (_by_column(name, *each) for name, each in FOR_EACH_ENTRY.items())
    return [*own, *for_each, *map(_method, described)]


def _asked_for(name: str, users: list[tuple[type[Analysis], Option]]) -> Keyword:
    spec, kinds = users[0][0].model_fields[name], {option.kind for _, option in users}
    # Analyses that mean the same by an option share a sentence.
    meanings: dict[str, list[str]] = {}
    for kind, option in users:
        meanings.setdefault(option.help, []).append(kind.statistic)
    help: str = joined(
        " ",
        (
            tr("For {analyses}: {help}", analyses=few(each, len(each)), help=said)
            for said, each in meanings.items()
        ),
    )
    if len(meanings) == 1 and len(users) > _MOST_NAMED:
        (help,) = meanings
    annotation: Any = spec.annotation
    written = ""
    if choices := [value for _, option in users for value, _ in option.choices]:
        annotation = Literal[tuple(dict.fromkeys(choices))]
    elif "columns" in kinds:
        annotation, written = str | Sequence[str], COLUMNS
    elif "between" in kinds:
        annotation, written = tuple[str, str, str] | None, PAIR
    elif "against" in kinds:
        annotation, written = tuple[str, str] | str | None, CONTROL
    elif "number" not in kinds:
        annotation, written = str | None, COLUMN if "column" in kinds else "VALUE"
    return Keyword(name, annotation, help, spec.default, written)


def _method(name: str) -> Keyword:
    spec = Method.model_fields[name]
    annotation: Any = spec.annotation
    if name in METHODS:
        annotation = Literal[("auto", *METHODS[name])]
    elif name == "in_round":
        annotation = str | None
    return Keyword(name, annotation, str(spec.description), spec.default)


def taking(*keywords: Keyword) -> Callable[[F], F]:
    """Spells out a function's `**options`, in its signature and where its docstring says so."""
    return lambda function: _documented(function, keywords)


def _documented(function: F, keywords: Sequence[Keyword]) -> F:
    signature = inspect.signature(function)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    own += (
        inspect.Parameter(
            k.name, inspect.Parameter.KEYWORD_ONLY, default=k.default, annotation=k.annotation
        )
        for k in keywords
    )
    lines = "\n".join(
        f"{k.name} : {inspect.formatannotation(k.annotation)}\n{indent(fill(k.help, 88), '    ')}"
        for k in keywords
    )
    function.__doc__ = inspect.cleandoc(function.__doc__ or "").replace("**options", lines)
    function.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
    return function
