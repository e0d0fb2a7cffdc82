"""The study's own estimates of a site's size, as its consensus draws on them."""

from dataclasses import replace
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from pydantic import PlainSerializer, PlainValidator

from treestrap.analyses.base import Result
from treestrap.analyses.multiplier import Multiplier
from treestrap.analyses.size.base import SizeMethod
from treestrap.analyses.size.recapture import Recapture
from treestrap.analyses.size.ss_pse import GUESS_DECIDES, SsPse
from treestrap.core.messages import InputError, Message, warning
from treestrap.core.text import joined
from treestrap.core.work import Work, stage
from treestrap.data.columns.doubts import Unsettled
from treestrap.data.survey import Survey
from treestrap.methods.bootstrap.row import Row

SIZE_METHODS: dict[str, type[SizeMethod]] = {
    kind.statistic: kind for kind in (SsPse, Multiplier, Recapture)
}
# The reasons to doubt an estimate that its interval does not show.
_CARRIED = (GUESS_DECIDES, "size-impossible", "models-disagree", "few-recaptures", "on-no-list")
_MOST_REMEMBERED = 40
# So that a change of one confidence does not work every estimate out again.
_remembered: WeakKeyDictionary[Survey, dict[SizeMethod, Result]] = WeakKeyDictionary()


def _restored(saved: Any) -> SizeMethod:
    if isinstance(saved, SizeMethod):
        return saved
    options = dict(saved)
    return SIZE_METHODS[options.pop("statistic")](**options)


AnyMethod = Annotated[
    SizeMethod, PlainValidator(_restored), PlainSerializer(lambda method: method.saved())
]


def drawing_on(method: SizeMethod, survey: Survey) -> Work[tuple[Row | None, list[Message]]]:
    """The method's row, under its own name, or else why the consensus goes without it."""
    name = method.short_name()
    try:
        result = yield from _result(method.changed(trust=1), survey)
    except Unsettled:
        raise
    except InputError as problem:
        said = warning("source-lost", "It is left out. {why}", why=problem.message.text)
        return None, [said.at(name)]
    row = method.main_row(result)
    if not row or not row.estimate or not row.low or not row.high or row.low == row.high:
        said = warning("source-lost", "It is left out, as it gives no size with two limits.")
        return None, [said.at(name)]
    if isinstance(method, Recapture):
        name = joined(", ", [method.label, method.topic_words(), row.term])
    kept = Row(
        about=replace(row.about, name=name),
        estimate=row.estimate,
        low=row.low,
        high=row.high,
        n=row.n,
        fewest=row.fewest,
        trust=method.trust,
    )
    carried = (each for each in result.messages if each.code in _CARRIED)
    # They are about the consensus, so that they are withheld when it is.
    return kept, [replace(each, about=(0,)).at(name) for each in carried]


def _result(method: SizeMethod, survey: Survey) -> Work[Result]:
    known = _remembered.setdefault(survey, {})
    if result := known.get(method):
        return result
    result = yield from stage(method.analysing(survey), 0, 100)  # without its previews
    if len(known) >= _MOST_REMEMBERED:
        known.clear()
    known[method] = result
    return result
