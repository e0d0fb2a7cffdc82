"""A plan's sentences, for the screen and for the protocol."""

from math import isfinite

from treestrap.core.messages import note
from treestrap.core.text import Number, joined, numeral, tr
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
    return tr("±{number} points", number=numeral(100 * margin, ".1f"))


def headline(plan: SurveyPlan) -> str:
    if plan.aim == "change":
        return tr("{people} people in each round, by the formula", people=sample_size(plan))
    return tr("{people} people, by the formula", people=sample_size(plan))


def formula_words(plan: SurveyPlan) -> str:
    values = {
        "people": sample_size(plan),
        "share": percent(plan.prevalence),
        "confidence": percent(plan.confidence),
    }
    if plan.aim == "change":
        aim = tr(
            "By the usual formula, {people} people in each round give {power} power to detect a "
            "change from {share} to {later}, with a two-sided {confidence} confidence interval.",
            power=percent(plan.power),
            later=percent(plan.later),
            **values,
        )
    elif plan.aim == "multiplier":
        aim = tr(
            "Suppose that {count} people are counted, and are {share} of a population of {size}. "
            "By the usual formula, a sample of {people} people estimates its size within "
            "±{margin}, with {confidence} confidence.",
            count=plan.service_count,
            size=round(plan.service_count / plan.prevalence),
            margin=percent(plan.margin),
            **values,
        )
    else:
        aim = tr(
            "By the usual formula, a sample of {people} people estimates a proportion of {share} "
            "within ±{margin} percentage points, with {confidence} confidence.",
            margin=numeral(100 * plan.margin, ".4g"),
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
        said.append(tr("The population is taken to be {size} people.", size=plan.population))
    if plan.usable < 1:
        share = percent(plan.usable)
        said.append(tr("Usable answers are expected from {share} of respondents.", share=share))
    return said


def outcome_words(plan: SurveyPlan, trial: Trial) -> str:
    values = {"people": trial.people, "margin": _margin_words(plan, trial.margin())}
    if not isfinite(trial.margin()):
        return tr("With {people} people, most surveys give no interval.", people=trial.people)
    if plan.aim == "change":
        return tr(
            "With {people} people in each round, the power is {power}, and the change typically "
            "has a margin of {margin}.",
            power=chance(trial.share("succeeds")),
            **values,
        )
    return tr(
        "With {people} people, the interval typically has a margin of {margin}. It is as narrow "
        "as wanted in {share} of surveys.",
        share=chance(trial.share("succeeds")),
        **values,
    )


def choice_words(trials: Trials) -> str:
    """Whether more seeds or more people buy more."""
    planned, *others = trials
    said = []
    for other in others:
        gain = narrowing(planned, other)
        values = {"seeds": other.seeds, "people": other.people, "gain": chance(gain)}
        if other.name == "more seeds" and gain >= 0.01:
            said.append(tr("Having {seeds} seeds narrows the interval by {gain}.", **values))
        elif other.name == "more seeds":
            said.append(tr("Having {seeds} seeds does not clearly narrow the interval.", **values))
        elif gain >= 0.01:
            said.append(tr("Having {people} people narrows the interval by {gain}.", **values))
        else:
            said.append(
                tr("Having {people} people does not clearly narrow the interval.", **values)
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
