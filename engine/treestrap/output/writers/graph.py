"""The recruitment forest as GraphML, for Gephi."""

import io
from pathlib import Path

import pandas as pd

from treestrap.core.messages import Message
from treestrap.data.links.forest import graph_of
from treestrap.data.survey import Survey
from treestrap.methods.diagnostics.indicator import forest_of, indicator_names
from treestrap.output.writers.document import for_xml
from treestrap.output.writers.files import pick_format, write_whole

_GEPHIS_OWN = {"id", "label", "size", "x", "y", "z", "r", "g", "b"}


def save_graph(survey: Survey, path: Path) -> tuple[Message, ...]:
    """People carry their ID, place and categorical answers. Names and free text stay behind."""
    import networkx as nx

    pick_format(path, ["graphml"])
    forest, design = forest_of(survey), survey.design
    attributes: dict[str, list[str | float | bool]] = {}
    for name in filter(None, [design.round, design.site, *indicator_names(survey)]):
        column = survey.column(name)
        levels = [*map(for_xml, column.levels), ""]
        own = f"{name} (answer)" if name.casefold() in _GEPHIS_OWN else name
        attributes[for_xml(own)] = [levels[code] for code in column.codes]
    attributes |= {
        "label": [for_xml(each) for each in forest.ids],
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
