"""Planning a survey from Python. The command line uses this too."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any

from treestrap.api import Data, open_script
from treestrap.core.messages import InputError, Message
from treestrap.core.text import Style, quoted, tr, worded
from treestrap.core.work import Work, finish
from treestrap.output.planning import words
from treestrap.output.planning.cautions import cautions
from treestrap.output.planning.views import save_protocol
from treestrap.study.keywords import COLUMN, DATA_KEYWORDS, Keyword, taking
from treestrap.study.planning.advice import people_needed
from treestrap.study.planning.earlier import Earlier, learning
from treestrap.study.planning.plan import ASKS, Aim, SurveyPlan
from treestrap.study.planning.sizes import sample_size
from treestrap.study.planning.trials import Trial, Trials, trying
from treestrap.study.speaking import errors_in, messages_in

_QUESTION = (
    Keyword("of", str | None, tr("The earlier round's indicator."), written=COLUMN),
    Keyword("level", str | None, tr("The answer that counts."), written="VALUE"),
    Keyword("among", str | None, tr("The denominator: a condition, such as age >= 18.")),
    Keyword("in_round", str | None, tr("The round to learn from, if not the latest.")),
    Keyword("in_site", str | None, tr("The site to learn from.")),
)
_FIELDS = SurveyPlan.model_fields
# Without these a sample size would rest on a number that nobody chose.
_NEEDED: dict[Aim, tuple[str, ...]] = {
    "proportion": ("prevalence", "margin", "design_effect"),
    "subgroup": ("prevalence", "margin", "design_effect"),
    "change": ("prevalence", "design_effect"),
    "multiplier": ("prevalence", "margin", "design_effect"),
}
_TELLING: dict[str, Aim] = {
    "later": "change",
    "service_count": "multiplier",
    "subgroup": "subgroup",
}
_WITHOUT_DEFAULT = {*_TELLING, *_NEEDED["proportion"]}


def _keyword(name: str) -> Keyword:
    ask, field = ASKS[name], _FIELDS[name]
    help = tr("{help} From 0 to 1.", help=ask.help) if ask.is_share else ask.help
    return Keyword(
        name, field.annotation, help, None if name in _WITHOUT_DEFAULT else field.default
    )


PLAN_KEYWORDS = (
    *map(_keyword, ASKS),
    Keyword("simulate", bool, tr("Simulate the survey too, as its own options imply."), False),
    *_QUESTION,
    *(keyword for keyword in DATA_KEYWORDS if keyword.name not in ASKS),
)


@dataclass(frozen=True)
class Planned:
    plan: SurveyPlan
    sample_size: int  # by the formula, for one site and one round
    trials: Trials = ()
    language: str | None = None

    @property
    def style(self) -> Style:
        return Style.of(self.language) if self.language else Style()

    @property
    def paragraph(self) -> str:
        return worded(words.paragraph(self.plan, self.trials), self.style)

    @property
    def messages(self) -> list[Message]:
        return list(messages_in(self.language, cautions(self.plan, self.trials)))

    @property
    def people_needed(self) -> int | None:
        """Roughly, by the simulation."""
        return people_needed(self.plan, self.trials) if self.trials else None

    @property
    def simulated(self) -> list[dict[str, Any]]:
        return [_as_json(trial) for trial in self.trials]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the paragraph and the table as a Word document."""
        save_protocol(self.plan, self.trials, Path(path), self.style)

    def as_json(self) -> dict[str, Any]:
        used = (
            name
            for name, ask in ASKS.items()
            if self.plan.uses(name) and (self.trials or not ask.simulated)
        )
        return {
            "sample_size": self.sample_size,
            "aim": self.plan.aim,
            **{name: getattr(self.plan, name) for name in used},
            "simulated": self.simulated,
            "people_needed": self.people_needed,
            "paragraph": self.paragraph,
            "messages": [message.as_json() for message in self.messages],
        }


def _as_json(trial: Trial) -> dict[str, Any]:
    margins = {"margin": 0.5, "margin_low": 0.1, "margin_high": 0.9}
    shares = {"success": "succeeds", "coverage": "holds", "dying_out": "died"}
    found = {name: trial.margin(quantile) for name, quantile in margins.items()}
    found |= {name: trial.share(measure) for name, measure in shares.items()}
    about = {"design": trial.name, "people": trial.people, "seeds": trial.seeds}
    return about | {name: value if isfinite(value) else None for name, value in found.items()}


@taking(*PLAN_KEYWORDS)
def plan(earlier: Data | None = None, **options: Any) -> Planned:
    """Give the sample size of a respondent-driven survey, and simulate it.

    `later` makes the aim a change between rounds, `service_count` a multiplier, and `subgroup` a
    proportion within a subgroup.

    Parameters
    ----------
    earlier : path or pandas.DataFrame, optional
        An earlier round, from which to take whatever is not given. It needs `of`.
    **options

    Returns
    -------
    Planned
        Its `sample_size`, the `simulated` designs, and a `paragraph` for the protocol.

    Examples
    --------
    >>> import treestrap
    >>> treestrap.plan(prevalence=0.2, margin=0.05, design_effect=2).sample_size
    492
    """
    with errors_in(options.get("language")):
        return planned(earlier, options, finish)


def planned(
    earlier: Data | None, options: dict[str, Any], run: Callable[[Work[Any]], Any]
) -> Planned:
    options = {name: value for name, value in options.items() if value is not None}
    language = options.pop("language", None)
    own = {name: options.pop(name) for name in ASKS if name in options}
    simulates = options.pop("simulate", any(ASKS[name].simulated for name in own))
    aim: Aim = next((aim for name, aim in _TELLING.items() if name in own), "proportion")
    if unfit := [name for name in own if aim not in ASKS[name].aims]:
        raise InputError(
            "options-conflict", "The option {option} does not go with the others.", option=unfit[0]
        )
    chosen, given = SurveyPlan.parse(aim=aim, **own), set(own)
    if earlier is not None:
        learnt = _learnt(earlier, options, run)
        chosen = learnt.applied(chosen).changed(**own, from_earlier="design_effect" not in own)
        chosen = chosen.changed(aim=aim) if "subgroup" in own else chosen
        given |= set(learnt.values)
    elif options.keys() & {keyword.name for keyword in PLAN_KEYWORDS}:
        raise InputError(
            "bad-option", "The option {option} needs an earlier round's file.", option=min(options)
        )
    else:
        SurveyPlan.parse(**dict.fromkeys(options, ...))  # refuses whatever options are left
    if "division" in own and not chosen.uses("division"):
        raise InputError("options-conflict", "The option division needs a network of communities.")
    if lacking := [name for name in _NEEDED[aim] if name not in given]:
        raise InputError("incomplete", "The plan needs the option {option}.", option=lacking[0])
    trials = run(trying(chosen)) if simulates else ()
    return Planned(chosen, sample_size(chosen), trials, language)


def _learnt(data: Data, options: dict[str, Any], run: Callable[[Work[Any]], Any]) -> Earlier:
    question = {keyword.name: options.pop(keyword.name, None) for keyword in _QUESTION}
    wanted = question.pop("in_site")
    if not question["of"]:
        raise InputError("incomplete", "The plan needs the option {option}.", option="of")
    script = open_script(data, options)
    SurveyPlan.parse(**dict.fromkeys(options, ...))
    sites: list[Earlier] = script.do(lambda _, survey: run(learning(survey, **question)))
    for site in sites:
        if wanted == site.site or not (wanted or script.study.design.site):
            return site
    names = quoted((site.site for site in sites), 20)
    raise InputError("which-site", "Name one site with the option in_site: {sites}.", sites=names)
