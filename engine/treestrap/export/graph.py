"""The recruitment forest as GraphML, for Gephi."""

import io
import re
from pathlib import Path

import pandas as pd

from treestrap.diagnostics.indicator import forest_of, indicator_names
from treestrap.export.files import pick_format, write_whole
from treestrap.links.forest import graph_of
from treestrap.messages import Message
from treestrap.survey import Survey

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GEPHIS_OWN = {"id", "label", "size", "x", "y", "z", "r", "g", "b"}


def save_graph(survey: Survey, path: Path) -> tuple[Message, ...]:
    """People carry their ID, place and categorical answers. Names and free text stay behind."""
    import networkx as nx

    pick_format(path, ["graphml"])
    forest, design = forest_of(survey), survey.design
    attributes: dict[str, list[str | float | bool]] = {}
    for name in filter(None, [design.round, design.site, *indicator_names(survey)]):
        column = survey.column(name)
        levels = [*(_NOT_XML.sub(" ", level) for level in column.levels), ""]
        own = f"{name} (answer)" if name.casefold() in _GEPHIS_OWN else name
        attributes[_NOT_XML.sub(" ", own)] = [levels[code] for code in column.codes]
    attributes |= {
        "label": [_NOT_XML.sub(" ", each) for each in forest.ids],
        "tree": (forest.tree + 1).tolist(),
        "wave": forest.wave.tolist(),
        "seed": (forest.recruiter < 0).tolist(),
    }
    if design.degree:
        attributes["network size"] = survey.column(design.degree).numbers.tolist()
    graph = graph_of(forest.recruiter)
    for name, values in attributes.items():
        known = {at: value for at, value in enumerate(values) if value != "" and pd.notna(value)}
        nx.set_node_attributes(graph, known, name)
    content = io.BytesIO()
    nx.write_graphml_xml(graph, content)
    write_whole(path, content.getvalue())
    return survey.messages
