"""The methods that are this program's own."""

from treestrap.catalog.entries import Entry

OWN_SCHEMES: tuple[Entry, ...] = ()
OWN_INTERVALS: tuple[Entry, ...] = ()
