"""The options of `plan`, and the plan as scripts get it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from os import PathLike
from pathlib import Path
from typing import Any

from treestrap.core.messages import InputError, Message
from treestrap.core.text import Style, quoted, tr, worded
from treestrap.core.work import Work
from treestrap.output.planning import words
from treestrap.output.planning.cautions import cautions
from treestrap.output.planning.views import save_protocol
from treestrap.scripting.file_options import Data
from treestrap.scripting.keywords import COLUMN, DATA_KEYWORDS, Keyword
from treestrap.scripting.opening import open_script
from treestrap.scripting.options import refuse_unknown
from treestrap.scripting.speaking import messages_in
from treestrap.study.planning.advice import people_needed
from treestrap.study.planning.earlier import Earlier, learning
from treestrap.study.planning.plan import ASKS, Aim, SurveyPlan
from treestrap.study.planning.sizes import sample_size
from treestrap.study.planning.trials import Trial, Trials, trying

_QUESTION = (
    Keyword("of", str | None, tr("The earlier round's indicator."), written=COLUMN),
    Keyword("level", str | None, tr("The answer that counts."), written="VALUE"),
    Keyword("among", str | None, tr("The denominator: a condition, such as age >= 18.")),
    Keyword("in_round", str | None, tr("The round to learn from, if not the latest.")),
    Keyword("in_site", str | None, tr("The site to learn from.")),
)
# Without these a sample size would rest on a number that nobody chose.
_NEEDED: dict[Aim, tuple[str, ...]] = {
    "proportion": ("prevalence", "margin", "design_effect"),
    "subgroup": ("prevalence", "margin", "design_effect"),
    "change": ("prevalence", "design_effect"),
    "multiplier": ("prevalence", "margin", "design_effect"),
}
# An option that only one aim has chooses that aim.
_AIM_OF: dict[str, Aim] = {
    "later": "change",
    "service_count": "multiplier",
    "subgroup": "subgroup",
}
_WITHOUT_DEFAULT = {*_AIM_OF, *_NEEDED["proportion"]}


def _keyword(name: str) -> Keyword:
    ask, field = ASKS[name], SurveyPlan.model_fields[name]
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


def planned(
    earlier: Data | None, options: dict[str, Any], run: Callable[[Work[Any]], Any]
) -> Planned:
    options = {name: value for name, value in options.items() if value is not None}
    language = options.pop("language", None)
    own = {name: options.pop(name) for name in ASKS if name in options}
    simulates = options.pop("simulate", any(ASKS[name].simulated for name in own))
    aim: Aim = next((aim for name, aim in _AIM_OF.items() if name in own), "proportion")
    if unfit := [name for name in own if aim not in ASKS[name].aims]:
        raise InputError(
            "options-conflict", "The option {option} does not go with the others.", option=unfit[0]
        )
    chosen, given = SurveyPlan.parse(aim=aim, **own), set(own)
    if earlier is not None:
        learnt = _learnt(earlier, options, run)
        chosen = learnt.applied(chosen).changed(**own, from_earlier="design_effect" not in own)
        if "subgroup" in own:
            chosen = chosen.changed(aim=aim)
        given |= set(learnt.values)
    elif options.keys() & {keyword.name for keyword in PLAN_KEYWORDS}:
        raise InputError(
            "bad-option", "The option {option} needs an earlier round's file.", option=min(options)
        )
    else:
        refuse_unknown(options)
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
    refuse_unknown(options)
    sites: list[Earlier] = script.do(lambda _, survey: run(learning(survey, **question)))
    for site in sites:
        if wanted == site.site or not (wanted or script.study.design.site):
            return site
    names = quoted((site.site for site in sites), 20)
    raise InputError("which-site", "Name one site with the option in_site: {sites}.", sites=names)
