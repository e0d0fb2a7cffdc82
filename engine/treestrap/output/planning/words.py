"""A plan's sentences, for the screen and for the protocol."""

from math import isfinite

from treestrap.analyses.shared.numbers import with_unit
from treestrap.core.messages import note
from treestrap.core.text import Number, joined, numeral, tr, tr_count
from treestrap.core.version import __version__
from treestrap.output.planning.cautions import cautions, chance
from treestrap.study.planning.advice import narrowing
from treestrap.study.planning.plan import SurveyPlan
from treestrap.study.planning.sizes import sample_size
from treestrap.study.planning.trials import Trial, Trials


def percent(share: float) -> Number:
    """As it was typed."""
    decimals = next((d for d in (0, 1) if round(share * 100, d) == round(share * 100, 2)), 2)
    return Number(share, decimals, percent=True)


def _margin_words(plan: SurveyPlan, margin: float) -> str:
    if plan.aim == "multiplier":
        return tr("±{share}", share=chance(margin))
    return tr_count("±{count} point", "±{count} points", numeral(100 * margin, ".1f"))


def headline(plan: SurveyPlan) -> str:
    if plan.aim == "change":
        return tr_count(
            "{count} person in each round, by the formula",
            "{count} people in each round, by the formula",
            sample_size(plan),
        )
    return tr_count(
        "{count} person, by the formula", "{count} people, by the formula", sample_size(plan)
    )


def formula_words(plan: SurveyPlan) -> str:
    values = {
        "share": percent(plan.prevalence),
        "confidence": percent(plan.confidence),
    }
    if plan.aim == "change":
        aim = tr_count(
            "By the usual formula, {count} person in each round gives {power} power to detect a "
            "change from {share} to {later}, with a two-sided {confidence} confidence interval.",
            "By the usual formula, {count} people in each round give {power} power to detect a "
            "change from {share} to {later}, with a two-sided {confidence} confidence interval.",
            sample_size(plan),
            power=percent(plan.power),
            later=percent(plan.later),
            **values,
        )
    elif plan.aim == "multiplier":
        supposed = tr_count(
            "Suppose that {count} person is counted, and is {share} of a population of {size}.",
            "Suppose that {count} people are counted, and are {share} of a population of {size}.",
            plan.service_count,
            size=round(plan.service_count / plan.prevalence),
            **values,
        )
        needed = tr_count(
            "By the usual formula, a sample of {count} person estimates its size within "
            "±{margin}, with {confidence} confidence.",
            "By the usual formula, a sample of {count} people estimates its size within "
            "±{margin}, with {confidence} confidence.",
            sample_size(plan),
            margin=percent(plan.margin),
            **values,
        )
        aim = joined(" ", [supposed, needed])
    else:
        margin = with_unit("share-gap", numeral(100 * plan.margin, ".4g"))
        aim = tr_count(
            "By the usual formula, a sample of {count} person estimates a proportion of {share} "
            "within ±{margin}, with {confidence} confidence.",
            "By the usual formula, a sample of {count} people estimates a proportion of {share} "
            "within ±{margin}, with {confidence} confidence.",
            sample_size(plan),
            margin=margin,
            **values,
        )
    return joined(" ", [aim, *_suppositions(plan)])


def _suppositions(plan: SurveyPlan) -> list[str]:
    effect = numeral(plan.design_effect, "g")
    said: list[str] = [tr("This assumes a design effect of {effect}.", effect=effect)]
    if plan.from_earlier:
        said = [tr("This assumes an earlier round's design effect of {effect}.", effect=effect)]
    if plan.denominator < 1:
        share = percent(plan.denominator)
        said.append(tr("The estimate is for a subgroup of {share} of the people.", share=share))
    if plan.aim == "multiplier" and plan.count_is == "exact":
        said.append(tr("The count is taken as exact."))
    elif plan.aim == "multiplier":
        said.append(tr("The count is taken to have a Poisson error."))
    if plan.known_population:
        said.append(
            tr_count(
                "The population is taken to be {count} person.",
                "The population is taken to be {count} people.",
                plan.known_population,
            )
        )
    if plan.usable < 1:
        share = percent(plan.usable)
        said.append(tr("Usable answers are expected from {share} of respondents.", share=share))
    return said


def outcome_words(plan: SurveyPlan, trial: Trial) -> str:
    values = {"margin": _margin_words(plan, trial.margin())}
    if not isfinite(trial.margin()):
        return tr_count(
            "With {count} person, most surveys give no interval.",
            "With {count} people, most surveys give no interval.",
            trial.people,
        )
    if plan.aim == "change":
        return tr_count(
            "With {count} person in each round, the power is {power}, and the change typically "
            "has a margin of {margin}.",
            "With {count} people in each round, the power is {power}, and the change typically "
            "has a margin of {margin}.",
            trial.people,
            power=chance(trial.share("succeeds")),
            **values,
        )
    return tr_count(
        "With {count} person, the interval typically has a margin of {margin}. It is as narrow "
        "as wanted in {share} of surveys.",
        "With {count} people, the interval typically has a margin of {margin}. It is as narrow "
        "as wanted in {share} of surveys.",
        trial.people,
        share=chance(trial.share("succeeds")),
        **values,
    )


def choice_words(trials: Trials) -> str:
    """Whether more seeds or more people buy more."""
    planned, *others = trials
    said = []
    for other in others:
        gain = narrowing(planned, other)
        values = {"seeds": other.seeds, "gain": chance(gain)}
        if other.name == "more seeds" and gain >= 0.01:
            said.append(tr("Having {seeds} seeds narrows the interval by {gain}.", **values))
        elif other.name == "more seeds":
            said.append(tr("Having {seeds} seeds does not clearly narrow the interval.", **values))
        elif gain >= 0.01:
            said.append(
                tr_count(
                    "Having {count} person narrows the interval by {gain}.",
                    "Having {count} people narrows the interval by {gain}.",
                    other.people,
                    **values,
                )
            )
        else:
            said.append(
                tr_count(
                    "Having {count} person does not clearly narrow the interval.",
                    "Having {count} people does not clearly narrow the interval.",
                    other.people,
                )
            )
    return joined(" ", said)


ADDED_SEEDS = note(
    "added-seeds",
    "The margin is half the width of a typical interval. Where all chains died, seeds were added "
    "until the sample was complete.",
)


def simulation_words(plan: SurveyPlan, trials: Trials) -> str:
    planned = trials[0]
    network = {
        "one": tr("The network was one community."),
        "several": tr(
            "The network had ten loosely joined communities, with {share} of the variance between "
            "them.",
            share=percent(plan.division),
        ),
        "two": tr(
            "The network had two barely joined communities, with {share} of the variance between "
            "them.",
            share=percent(plan.division),
        ),
    }
    seeds = {
        "anyone": None,
        "with": tr("All seeds had the trait."),
        "without": tr("No seed had the trait."),
    }
    run = tr(
        "We simulated the survey {runs} times with Treestrap {version}, and analysed each by its "
        "default method (seeds: {seeds}; coupons each: {coupons}; coupons returned: {rate}; "
        "homophily: {homophily}; effect of the weights: {effect}).",
        runs=len(planned.runs),
        version=__version__,
        seeds=planned.seeds,
        coupons=plan.coupons,
        rate=percent(plan.return_rate),
        homophily=numeral(plan.homophily, "g"),
        effect=numeral(plan.weighting_effect, "g"),
    )
    died = chance(planned.share("died"))
    risk = tr("All chains died out early in {share} of surveys.", share=died)
    others = (each.text for each in cautions(plan, trials) if each.code != "dies-out")
    setting = [run, network[plan.network], seeds[plan.seeds_from]]
    return joined(" ", [*setting, outcome_words(plan, planned), risk, *others])


def paragraph(plan: SurveyPlan, trials: Trials = ()) -> str:
    return joined(" ", [formula_words(plan), simulation_words(plan, trials) if trials else None])
