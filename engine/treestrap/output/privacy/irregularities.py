"""Messages for a report's readers, who need a count where the field team needs IDs and cells."""

import re
from dataclasses import replace

from treestrap.core.messages import Message

_SENTENCES = {
    "coupon-never-issued": "{people} brought a coupon that was never issued; each starts a tree "
    "but is not counted as a seed.",
    "coupon-issued-twice": "Whoever redeemed a coupon that was issued to more than one person "
    "starts a tree but is not counted as a seed.",
    "coupon-redeemed-twice": "{people} redeemed a coupon that another also redeemed; all count as "
    "recruits of its holder.",
    "unknown-recruiter": "{people} named a recruiter who is not in the data; the recruits of each "
    "such recruiter form a tree but are not counted as seeds.",
    "seed-coupons": "Those whose coupons nobody handed out were taken as the seeds.",
    "seed-marker": "One code in the recruiter column was taken to mark the seeds.",
    "edge-list": "Recruiters with no record of their own were taken as the seeds.",
    "link-across-sites": "{people} took part at another site than their recruiter; each counts for "
    "their own site.",
    "links-without-answers": "{people} had a link but no answers, and stayed in the trees.",
    "answers-without-links": "{people} had no record of recruitment, and counted among the seeds.",
}


def for_readers(message: Message) -> Message:
    if message.code not in _SENTENCES or not (count := message.values.get("count")):
        return message
    people = f"{count} participant{'s' * (count != '1')}"
    return replace(message, template=_SENTENCES[message.code], values={"people": people})


# The values, of any message, that point to a record or quote one, and what stands in their place.
_OF_RECORDS = {
    "line": "one row",
    "lines": "some rows",
    "value": "a value",
    "values": "text",
    "levels": "other values",
    "answers": "other answers",
    "merged": "some spellings",
    "step": "in question",
    "reason": "",
    "point": "",
    "usual": "other answers",
    # A column's extremes, or estimates of trees from which a smaller one's would follow.
    **dict.fromkeys(("low", "high", "without"), "another value"),
}
# Here such a name holds something harmless: our own words, a median, or the user's choice.
_HARMLESS = {
    "assumes": "line",
    "degrees-replaced": "value",
    "options-conflict": "value",
    "option-unused": "value",
    "numbers-as-slope": "levels",
    "stale-step": "step",
}
# Phrases that read better dropped than filled in.
_ASIDES = re.compile(
    r" \((in |rows? )?{lines?}\)|; {lines}|, {line},|: {merged}| Its values are {levels}\."
    r"| such as “{value}”|,( while the rest run)? from {low} to {high}"
)


def without_records(message: Message) -> Message:
    """Without row numbers, which lead to a person as IDs do, and without what cells hold."""
    template = _ASIDES.sub("", message.template)
    for name in _OF_RECORDS.keys() - {_HARMLESS.get(message.code)}:
        slot = rf"(\b[Rr]ows? |the category |the values )?“?{{{name}}}”?"
        template = re.sub(slot, _OF_RECORDS[name], template)
    return replace(message, template=template[:1].upper() + template[1:].rstrip())
