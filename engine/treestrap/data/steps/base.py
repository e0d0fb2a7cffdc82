"""What every recorded step says of itself."""

from collections.abc import Collection
from typing import Self

from treestrap.core.messages import Message
from treestrap.core.spec import Spec
from treestrap.data.columns.column import Column
from treestrap.data.table import Table

MOST_ARRANGED = 12  # categories that someone would put in order by hand


class BaseStep(Spec):
    @property
    def reads(self) -> tuple[str, ...]:
        """The columns that it needs."""
        return ()

    @property
    def makes(self) -> tuple[str, ...]:
        """The columns that it adds."""
        return ()

    @property
    def writes(self) -> tuple[str, ...]:
        """The columns that it adds or changes."""
        return self.makes

    @property
    def summary(self) -> Message:
        raise NotImplementedError

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        """With only what the user typed or ticked. None if that would name respondents."""
        return None if set(self.reads) & set(identifiers) else self


class RowStep(BaseStep):
    """It changes rows, before the links are followed."""

    def applied_to(self, table: Table) -> Table:
        raise NotImplementedError

    def for_template(self, identifiers: Collection[str]) -> Self | None:
        return None


class ColumnStep(BaseStep):
    """It turns each column that it reads into a changed or a new one."""

    def applied(self, column: Column) -> Column:
        raise NotImplementedError

    def unforeseen(self, column: Column) -> list[str]:
        """The categories that the column lacked when the step was recorded."""
        return []
