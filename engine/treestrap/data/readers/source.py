"""The files that a study's data come from, and the user's choices for reading them."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Self

from treestrap.core.spec import Spec
from treestrap.data.choices import Choices
from treestrap.data.table import Repeats


class FormFile(Spec):
    """An XLSForm or a REDCap dictionary."""

    path: str
    language: str | None = None  # None takes the form's default


class Join(Spec):
    """The keys are named as the files name them, whatever the study renames them to."""

    source: "Source"
    own_key: str
    their_key: str
    repeats: Repeats | None = None  # None refuses rows that differ for one key


class Source(Choices):
    """A file and the user's choices for reading it."""

    path: str  # "" for a table that was pasted or given as a DataFrame
    links: "Source | None" = None  # a second file that holds the links
    rounds: tuple["Source", ...] = ()  # the files of further survey rounds
    joins: tuple[Join, ...] = ()  # to this file's rows only, since rounds may reuse their keys
    form: FormFile | None = None  # of every round

    @property
    def choices(self) -> Choices:
        return Choices(**{name: getattr(self, name) for name in Choices.model_fields})

    def with_join(self, join: Join, round: int = 0) -> Self:
        """Round 0 is this file, and round 1 the first of the further ones."""
        if not round:
            return self.changed(joins=(*self.joins, join))
        rounds = list(self.rounds)
        rounds[round - 1] = rounds[round - 1].with_join(join)
        return self.changed(rounds=rounds)

    def without_join(self, join: Join, round: int = 0) -> Self:
        if not round:
            return self.changed(joins=[each for each in self.joins if each != join])
        rounds = list(self.rounds)
        rounds[round - 1] = rounds[round - 1].without_join(join)
        return self.changed(rounds=rounds)

    def files(self) -> Iterator[Path]:
        if self.path:
            yield Path(self.path)
        if self.form:
            yield Path(self.form.path)
        joined = (join.source for join in self.joins)
        for other in (*filter(None, [self.links]), *self.rounds, *joined):
            yield from other.files()

    def relocated(self, place: Callable[[str], str]) -> Self:
        """With the path of every file changed."""
        return self.changed(
            path=place(self.path),
            links=self.links and self.links.relocated(place),
            rounds=[each.relocated(place) for each in self.rounds],
            joins=[join.changed(source=join.source.relocated(place)) for join in self.joins],
            form=self.form and self.form.changed(path=place(self.form.path)),
        )
