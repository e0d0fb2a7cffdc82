"""A survey: a table ready for analysis, with its design and its forest."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from treestrap.core.arrays import Bools, Ints
from treestrap.core.messages import InputError, Message
from treestrap.core.text import Labels, tr
from treestrap.data.columns.column import Column
from treestrap.data.columns.doubts import Doubt
from treestrap.data.columns.personal import is_free_text
from treestrap.data.columns.ticks import combined, ticks_named
from treestrap.data.columns.values import lines_of
from treestrap.data.design import Design
from treestrap.data.labels import RECRUITER as RECRUITER
from treestrap.data.labels import labels_of
from treestrap.data.links.findings import Finding
from treestrap.data.links.forest import Forest
from treestrap.data.table import Table, find_name, missing_column


@dataclass(frozen=True, eq=False)
class Survey:
    table: Table  # one row for each person, seeds of an edge list included
    design: Design
    forest: Forest | None  # None without links, or where an error keeps them from being read
    included: Bools  # who passes the user's filters; the others stay in the forest
    findings: tuple[Finding, ...] = ()
    unlinked: Bools | None = None  # who starts a tree only because their recruiter was not found
    # The rows that can be corrected: before seeds were added and columns made or recoded.
    correctable: Table | None = None
    doubts: tuple[Doubt, ...] = ()  # every analysis waits for these; columns have their own too
    filters: tuple[str, ...] = ()  # whom each keeps, in words
    narrowing: Callable[[int], "Survey"] | None = None  # makes the survey of one round
    among: tuple[str, ...] = ()  # an analysis's own conditions, which `included` has met too
    whole: "Survey | None" = None  # as it was before those conditions
    unmade: dict[str, Message] = field(default_factory=dict)  # why a formula made no column
    _rounds: dict[int, "Survey"] = field(default_factory=dict, init=False)
    _derived: dict[str, Column] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def messages(self) -> tuple[Message, ...]:
        """What every result must mention. An error among them stops every analysis."""
        return tuple(dict.fromkeys(f.message for f in self.findings if f.bears_on_results))

    @cached_property
    def audit(self) -> tuple[Message, ...]:
        """Everything that was found, in the links and in every column. Reads every cell."""
        own = [message for column in self.table.columns.values() for message in column.messages]
        found = (finding.message for finding in self.findings)
        return tuple(dict.fromkeys([*found, *(doubt.message for doubt in self.open_doubts), *own]))

    @cached_property
    def open_doubts(self) -> tuple[Doubt, ...]:
        """All that any use of the study or of a column would wait for. Reads every cell."""
        own = (doubt for column in self.table.columns.values() for doubt in column.doubts)
        return tuple(dict.fromkeys([*self.doubts, *(d for d in own if d.use == "any")]))

    def one_round(self, code: int) -> "Survey":
        if self.narrowing and code not in self._rounds:
            self._rounds[code] = self.narrowing(code)
        return self._rounds.get(code, self)  # without a way to narrow it, it is one round already

    @property
    def rounds_made(self) -> list["Survey"]:
        """Those of `one_round` that an analysis has asked for."""
        return list(self._rounds.values())

    def noting(self, *findings: Finding) -> "Survey":
        """With more for every result to mention, in each of its rounds too."""

        def narrowing(code: int) -> Survey:
            return self.one_round(code).noting(*findings)

        everything = (*findings, *self.findings)
        return replace(self, findings=everything, narrowing=self.narrowing and narrowing)

    def with_columns(self, *columns: Column) -> "Survey":
        return replace(self, table=self.table.with_columns(*columns))

    def is_tree(self, column: Column) -> bool:
        """Whether these are the trees' numbers, and not a column of the file called tree."""
        return column.name == "tree" and "tree" not in self.table.columns

    def predictor_parts(self, predictor: str) -> list[str]:
        """The columns in a predictor: "age*sex" has two, unless a column has that very name."""
        if predictor.removeprefix(RECRUITER) in self.table.columns:
            return [predictor]
        return [part.strip() for part in predictor.split("*")]

    def has(self, name: str) -> bool:
        try:
            self.column(name)
        except InputError:
            return False
        return True

    def identifies(self, name: str) -> bool:
        """Whether the column holds IDs, coupon codes, personal values or people's own words."""
        name = name.replace(RECRUITER, "")
        if find_name(name, self.design.identifiers):
            return True
        own = find_name(name, self.table.columns)
        # In a table of counts, one row is many people.
        return bool(own and not self.design.counts and is_free_text(self.table[own]))

    @property
    def unlinked_count(self) -> int:
        return 0 if self.unlinked is None else int(self.unlinked.sum())

    @property
    def seed_count(self) -> int:
        """The declared seeds, without those whose recruiter was not found."""
        return int((self.forest.recruiter < 0).sum()) - self.unlinked_count if self.forest else 0

    @cached_property
    def names(self) -> list[str]:
        """Every column that an analysis can use, the derived ones included."""
        own = list(self.table.columns)
        derived = ["wave", "tree", *(RECRUITER + name for name in own)] if self.forest else []
        return list(dict.fromkeys(own + derived))

    @cached_property
    def labels(self) -> Labels:
        return self.labels_in("")

    def labels_in(self, language: str) -> Labels:
        """For a reader of this language, such as "fr", as far as there are translations."""
        return labels_of(self.table.columns.values(), language, self.design.round)

    @property
    def noun(self) -> str:
        """What the rows are, in the plural."""
        return self.design.noun or (tr("respondents") if self.design.has_links else tr("rows"))

    def column(self, name: str) -> Column:
        if name in self.unmade and name not in self.table.columns:
            raise InputError(self.unmade[name])
        if found := find_name(name, self.table.columns):
            return self.table[found]
        if self.forest and name.startswith(RECRUITER):
            name = RECRUITER + self.column(name.removeprefix(RECRUITER)).name
        if name not in self._derived:
            self._derived[name] = self._derive(name)
        return self._derived[name]

    def lines(self, people: Ints | Bools) -> Ints:
        """These people's rows as a spreadsheet numbers them."""
        return lines_of(self.table.lines, people)

    def concerns(self, message: Message) -> str:
        """The column in which a message's rows need a look, if there is one."""
        found = (finding.column for finding in self.findings if finding.message == message)
        return next(found, "") or message.values.get("column", "")

    def _derive(self, name: str) -> Column:
        forest = self.forest
        if forest and name == "wave":
            return Column(name, forest.wave.astype(float), is_derived=True)
        if forest and name == "tree":
            # Numbered rather than named for the seed, so that reports carry no respondent's ID.
            return Column(name, forest.tree + 1.0, is_derived=True)
        if forest and name.startswith(RECRUITER):
            return self.column(name.removeprefix(RECRUITER)).take(forest.recruiter, name)
        if name in ("wave", "tree") or name.startswith(RECRUITER):
            raise InputError(
                "needs-links", "“{column}” exists only where there are links.", column=name
            )
        if ticks := ticks_named(name, self.table.columns.values()):
            return combined(name, ticks)
        raise missing_column(name, self.table.name, self.table.columns)
