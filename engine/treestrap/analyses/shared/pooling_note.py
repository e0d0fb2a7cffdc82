"""How a table's estimates combine the survey's sites."""

from collections.abc import Iterator, Sequence

from treestrap.core.messages import Message, note
from treestrap.core.text import answer_words, few, tr
from treestrap.data.sites import sites_of
from treestrap.methods.bootstrap.estimator import Estimator

_MOST_NAMED = 8


def how_pooled(parts: Sequence[Estimator]) -> Iterator[Message]:
    """Pooling by sample size has a warning of its own, which the weights give."""
    survey = parts[0].sample.survey
    name = survey.design.site
    pooled = [part for part in parts if part.sample.request.by != name]
    if not name or not pooled or len(survey.column(name).levels) < 2:
        return
    weighting = pooled[0].sample.weighting
    if any(message.code == "pooled-by-sample" for message in weighting.messages):
        return
    if weighting.name == "none":
        yield note("pooled", "Where sites are pooled, each counts by the size of its sample.")
    elif weighting.name == "column":
        yield note("pooled", "Where sites are pooled, each counts by the sum of its weights.")
    else:
        sizes = dict.fromkeys(
            tr(
                "{site} {size}",
                site=answer_words(name, site.labels[name]),
                size=round(site.population),
            )
            for own in dict.fromkeys(part.sample.survey for part in pooled)  # rounds may differ
            for site in sites_of(own)
            if site.population
        )
        yield note(
            "pooled",
            "Where sites are pooled, each counts by the size of its population: {sizes}.",
            sizes=few(sizes, _MOST_NAMED),
        )
