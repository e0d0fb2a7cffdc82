"""Every model of capture–recapture that the lists allow, each as a row."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from treestrap.analyses.size.overlaps import recaptured
from treestrap.core.arrays import Ints
from treestrap.core.messages import Message, note, warning
from treestrap.core.text import few, joined, tr
from treestrap.core.work import Work
from treestrap.methods.population import latent
from treestrap.methods.population.lists import chapman, lists_in, totals_of
from treestrap.methods.population.loglinear import fitted, with_limits
from treestrap.methods.population.models import dependent_models, plain_models
from treestrap.methods.population.size import Size

LATENT, CHAPMAN = "latent", "Chapman"
# From three lists on, its limits hold most often. Those of latent classes are too low when people
# differ, as few lists cannot overrule the prior's liking for one class. See docs/coverage.md.
SAFEST = "Mth Darroch"
_MOST_DEPENDENT = 112  # all that four lists have
_FEWEST_RECAPTURES = 7
_FEWEST_DRAWS = 100
_WIDE_APART = 1.5
_NEAR_BEST = 4  # in AIC


@dataclass(frozen=True)
class Found:
    model: str  # its code
    size: Size
    fit: dict[str, Any] = field(default_factory=dict)  # further fields of its row


def model_name(code: str) -> str:
    return tr("Latent classes") if code == LATENT else code


def model_meaning(code: str) -> str:
    """What the model allows for, from its code."""
    kind, *rest = code.split()
    if kind == CHAPMAN and rest:
        return tr("Lists {numbers} alone", numbers=few(rest[0]))
    if "+" in rest:
        groups = (joined("–", group) for group in rest if group != "+")
        return tr("Dependent lists: {groups}", groups=joined(", ", groups))
    if rest == ["Chao"]:
        return tr("People differ (a lower bound)")
    return {
        LATENT: tr("People differ, in hidden groups"),
        "M0": tr("Independent lists of one size"),
        "Mh": tr("People differ; lists of one size"),
        "Mth": tr("People differ"),
    }.get(kind, tr("Independent lists"))


def finding(counts: Ints, confidence: float, seed: int) -> Work[tuple[list[Found], list[Message]]]:
    """The first is the one to go by, for want of a reason to choose another."""
    found, said = _log_linear(counts, confidence)
    pairs = list(_pairs(counts, confidence))
    if lists_in(counts) == 2:
        found = [Found(CHAPMAN, pairs[0].size), *found]
        if pairs[0].size.low is None:
            said.append(
                warning(
                    "list-within-list",
                    "Everyone on one list is on the other too, so there is no sign of anyone "
                    "missed, and no interval. Check that the lists were made independently.",
                )
            )
    else:
        sizes = yield from latent.sampling(counts, seed)
        found = [Found(LATENT, sizes.size(confidence)), *found, *pairs]
        found.sort(key=lambda each: each.model != SAFEST or each.size.high is None)
        if sizes.effective < _FEWEST_DRAWS:
            said.append(
                warning(
                    "chains-disagree",
                    "The latent classes have not settled, so their limits are rough. Another "
                    "random seed shows how rough.",
                )
            )
    if recaptured(counts) < _FEWEST_RECAPTURES:
        few_recaptures = warning(
            "few-recaptures",
            "Fewer than seven people are on more than one list, so every estimate is unreliable.",
        )
        said.insert(0, few_recaptures)
    return found, said


def _pairs(counts: Ints, confidence: float) -> Iterator[Found]:
    totals = totals_of(counts).tolist()
    for one, other in combinations(range(lists_in(counts)), 2):
        if both := totals[2**one + 2**other]:
            size = chapman(totals[2**one], totals[2**other], both, confidence)
            yield Found(f"{CHAPMAN} {one + 1}{other + 1}", size)


def _log_linear(counts: Ints, confidence: float) -> tuple[list[Found], list[Message]]:
    lists = lists_in(counts)
    fits = fitted([*plain_models(lists), *dependent_models(lists)], counts)
    plain = [fit for fit in fits if fit.size and not fit.model.groups]
    dependent = sorted((f for f in fits if f.size and f.model.groups), key=lambda fit: fit.aic)
    said = []
    if lost := [fit.model.code for fit in fits if not fit.size]:
        said.append(
            note(
                "models-left-out",
                "Empty overlaps leave these models without a finite estimate, so they are left "
                "out: {models}.",
                models=few(lost),
            )
        )
    if len(dependent) > _MOST_DEPENDENT:
        said.append(
            note(
                "models-many",
                "Of the {count} models in which pairs of lists are dependent, the {shown} that "
                "fit best are shown.",
                count=len(dependent),
                shown=_MOST_DEPENDENT,
            )
        )
    found = [
        Found(
            fit.model.code,
            fit.size,
            {"aic": fit.aic, "bic": fit.bic, "deviance": fit.deviance, "df": fit.freedom},
        )
        for fit in with_limits([*plain, *dependent[:_MOST_DEPENDENT]], counts, confidence)
        if fit.size
    ]
    return found, [*_disagreement(found), *said]


def _disagreement(found: list[Found]) -> Iterator[Message]:
    best = min((each.fit["aic"] for each in found), default=0)
    sizes = [each.size.estimate for each in found if each.fit["aic"] <= best + _NEAR_BEST]
    if sizes and max(sizes) > _WIDE_APART * min(sizes):
        yield warning(
            "models-disagree",
            "Even the models that fit best give from {least} to {most} people. Fit cannot "
            "choose among them, so report that the size depends on the model.",
            least=round(min(sizes)),
            most=round(max(sizes)),
        )
