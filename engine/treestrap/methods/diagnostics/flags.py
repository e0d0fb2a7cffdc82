"""Every sign of trouble with an indicator. The manual lists the thresholds."""

from collections.abc import Iterator

import numpy as np
from scipy.special import bdtrc, chdtrc

from treestrap.core.messages import Message, note, warning
from treestrap.core.text import numeral, tr
from treestrap.methods.diagnostics.indicator import Indicator
from treestrap.methods.diagnostics.kinship import kinship
from treestrap.methods.diagnostics.signs import FEWEST_COMPARED, Sign, dependence_signs
from treestrap.methods.diagnostics.skipped import skipped

FEWEST_TO_JUDGE = 100
_UNLIKELY, _VERY_UNLIKELY = 0.01, 0.005
_STRONG_HOMOPHILY = 0.2
_FEWEST_ALIKE = 3  # pairs in the second commonest answer; one rare pair shows nothing
_KINSHIP, _KINSHIP_ERRORS, _FEWEST_OF_A_KIND = 0.15, 1.9, 10
_UNEQUAL_DEGREES = 1.5
_MUCH_MISSING = 0.1

# What the overview's table calls each sign.
NAMES = {
    "influential-tree": tr("hangs on one tree"),
    "bottleneck": tr("trees disagree"),
    "branches-differ": tr("branches differ"),
    "seed-bias": tr("seeds pull"),
    "not-converged": tr("still drifting"),
    "strong-homophily": tr("like recruits like"),
    "differential-activity": tr("unequal degrees"),
    "idle-answer": tr("an answer never recruits"),
    "much-missing": tr("many missing"),
}


def signs_of(indicator: Indicator) -> list[Sign]:
    """The worst first."""
    checks = (_homophily, _idle_answers, _unequal_degrees, _missing)
    signs = dependence_signs(indicator)
    signs += [Sign(message) for check in checks for message in check(indicator)]
    if not any(sign.message.code in ("bottleneck", "strong-homophily") for sign in signs):
        signs += map(Sign, _branches(indicator))
    return sorted(signs, key=_gravity, reverse=True)


def _gravity(sign: Sign) -> tuple[bool, bool, float]:
    return sign.is_serious, sign.message.severity != "note", sign.size


def flags(indicator: Indicator) -> list[Message]:
    """The signs in words, and whether their absence means little."""
    said = [sign.message for sign in signs_of(indicator)]
    if (count := int(indicator.known.sum())) < FEWEST_TO_JUDGE:
        said.append(
            note(
                "too-early",
                "Only {count} people have answered, so trouble may not show yet.",
                count=count,
            )
        )
    return said


def _branches(indicator: Indicator) -> Iterator[Message]:
    yeses = np.count_nonzero(indicator.values)
    if indicator.is_share and min(yeses, indicator.known.sum() - yeses) < _FEWEST_OF_A_KIND:
        return
    excess, errors = kinship(indicator, indicator.forest)
    if excess > _KINSHIP and errors > _KINSHIP_ERRORS:
        yield warning(
            "branches-differ",
            "People on the same branch of a tree answer alike. The population may be divided into "
            "groups that seldom meet, so the estimate depends on the choice of seeds.",
        )


def _homophily(indicator: Indicator) -> Iterator[Message]:
    homophily = indicator.recruitment_homophily
    if (
        homophily
        and homophily.beyond_chance > _STRONG_HOMOPHILY
        and homophily.p_value < _UNLIKELY
        and np.sort(indicator.chains.transitions.diagonal())[-2] >= _FEWEST_ALIKE
    ):
        yield warning(
            "strong-homophily",
            "People recruit others with their own answer {ratio} times as often as chance would "
            "have it. The seeds' influence fades slowly, so long chains are needed.",
            ratio=numeral(homophily.ratio, ".2f"),
        )


def _idle_answers(indicator: Indicator) -> Iterator[Message]:
    chains = indicator.chains
    recruiters = np.unique(indicator.forest.recruiter[indicator.people][chains.paired])
    idle_share = max(1 - len(recruiters) / chains.known.sum(), 0)
    chances = idle_share ** chains.totals(np.ones(len(chains.people))) * chains.size
    if (idle := (chains.transitions.sum(axis=1) == 0) & (chances < _VERY_UNLIKELY)).any():
        yield warning(
            "idle-answer",
            "Nobody with {group} has recruited anyone who answered.",
            group=chains.named(idle),
        )


def _unequal_degrees(indicator: Indicator) -> Iterator[Message]:
    chains, logs = indicator.chains, np.log(indicator.degree)
    if not np.ptp(logs[chains.known]):
        return
    scores = (logs - logs[chains.known].mean()) / logs[chains.known].std()
    sizes = chains.totals(np.ones(len(logs)))
    others = sizes.sum() - sizes
    tested = np.flatnonzero(np.minimum(sizes, others) >= FEWEST_COMPARED)
    squares = chains.totals(scores)[tested] ** 2 / (sizes * others / sizes.sum())[tested]
    unlikely = tested[chdtrc(1, squares) * len(tested) < _VERY_UNLIKELY]
    ratios = {group: indicator.differential_activity(group) for group in unlikely.tolist()}
    if max(ratios.values(), default=1) > _UNEQUAL_DEGREES:
        group = max(ratios, key=ratios.__getitem__)
        yield note(
            "differential-activity",
            "People with “{group}” know {ratio} times as many people as the others do. Weighting "
            "matters here, so the estimate relies on the degree question.",
            group=chains.names[group],
            ratio=numeral(ratios[group], ".2f"),
        )


def _missing(indicator: Indicator) -> Iterator[Message]:
    if indicator.known.mean() >= 1 - _MUCH_MISSING:
        return
    asked = int((~skipped(indicator.survey, indicator.column)[indicator.people]).sum())
    missing = asked - int(indicator.known.sum())
    if missing and bdtrc(missing - 1, asked, _MUCH_MISSING) < _UNLIKELY:
        yield note(
            "much-missing",
            "{share} of those who were asked have no answer, and they may differ from the rest.",
            share=numeral(missing / asked, ".0%"),
        )
