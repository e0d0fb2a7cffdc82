"""The rows of a consensus, from the rows of its estimates."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from treestrap.analyses.size.base import OfOneSite
from treestrap.core.messages import InputError, Message, note, warning
from treestrap.core.text import tr
from treestrap.methods.bootstrap.row import Row
from treestrap.methods.population.consensus import (
    Opinion,
    agreed,
    chance_of_disagreement,
    log_error,
)
from treestrap.methods.population.size import Size
from treestrap.methods.subject import Footing, Subject

AGREED, SHARE, PRIOR = "consensus", "share", "prior"  # the models of its own rows
_DISAGREEMENT = warning(
    "estimates-disagree",
    "The estimates lie further apart than their intervals allow, so at least one is biased. Look "
    "for the reason, and lower the confidence in it.",
)


def agreement(
    asked: OfOneSite, sources: Sequence[tuple[Row, float]], opinion: Opinion, reference: int | None
) -> tuple[tuple[Row, ...], list[Message]]:
    """Each source comes with the level of its limits."""
    rows = [row for row, _ in sources]
    seen = max(row.n for row in rows)
    _check(opinion, seen, rows)
    estimates = np.array([row.estimate for row in rows], float)
    errors = np.array([_error(row, level) for row, level in sources])
    bounded = replace(opinion, at_least=max(opinion.at_least or 0, seen) or None)
    belief = agreed(estimates, errors, bounded)
    size, about = belief.size(asked.confidence), _resting_on(asked, rows)
    fewest = min(filter(None, (row.fewest for row in rows)), default=None)
    own = [asked.row(about, size, seen, model=AGREED, fewest=fewest, density=belief.outline())]
    if reference:
        if reference < size.estimate:
            raise InputError(
                "reference-too-small",
                "The reference population ({reference}) is smaller than the consensus.",
                reference=reference,
            )
        share = Size(*(min(each / reference, 1) for each in size if each))
        name = tr("Share of {reference} people", reference=reference)
        own.append(replace(own[0], about=replace(about, name=name), **share._asdict()))
        own[1] = replace(own[1], scale="share", model=SHARE, density=None, verdict=None)
    if prior := bounded.belief():
        about, size = asked.outside(tr("The guess alone")), prior.size(asked.confidence)
        rows.append(asked.row(about, size, 0, model=PRIOR, density=prior.outline()))
    said = [_DISAGREEMENT] if chance_of_disagreement(estimates, errors) < 0.05 else []
    return (*own, *rows), [*said, *_prior_notes(bounded)]


def _error(row: Row, level: float) -> float:
    assert row.low and row.high and row.trust
    return log_error(row.low, row.high, level, row.trust)


def _check(opinion: Opinion, seen: int, rows: Sequence[Row]) -> None:
    median, quartile = opinion.median, opinion.upper_quartile
    if bool(median) != bool(quartile) or (median and quartile and median >= quartile):
        raise InputError(
            "incomplete",
            "Give a best guess (--prior-median) and a high guess above it "
            "(--prior-upper-quartile), or neither.",
        )
    least, most = max(opinion.at_least or 1, seen), opinion.at_most or np.inf
    if least >= most:
        raise InputError(
            "bounds-reversed",
            "The size is at least {least}, so “At most” must be larger than that.",
            least=round(least),
        )
    if all((row.high or 0) < least or (row.low or 0) > most for row in rows):
        raise InputError(
            "all-out-of-bounds",
            "No estimate's interval reaches the sizes that are possible: at least {least}, and no "
            "more than “At most”.",
            least=round(least),
        )
    if median and not least <= median <= most:
        raise InputError(
            "guess-out-of-bounds",
            "The best guess must be at least {least}, and no more than “At most”.",
            least=round(least),
        )


def _resting_on(asked: OfOneSite, rows: Sequence[Row]) -> Subject:
    """The consensus tells of every respondent that one of its estimates does."""
    name = tr("Consensus")
    surveyed = [row.about for row in rows if row.about.outcome]
    if not surveyed:
        return asked.outside(name)
    summed = dict.fromkeys(c for about in surveyed if about.footing for c in about.footing.summed)
    first = replace(surveyed[0], name=name, footing=Footing(tuple(summed)))
    return first.within(first.among)


def _prior_notes(opinion: Opinion) -> Iterator[Message]:
    if opinion.median and opinion.upper_quartile:
        yield note(
            "consensus-prior",
            "The prior has a median of {median} and an upper quartile of {quartile}.",
            median=round(opinion.median),
            quartile=round(opinion.upper_quartile),
        )
    if opinion.at_least:
        yield note("at-least", "The size is held to at least {size}.", size=round(opinion.at_least))
    if opinion.at_most:
        yield note("at-most", "The size is held to at most {size}.", size=round(opinion.at_most))
