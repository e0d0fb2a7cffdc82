"""Messages for a report's readers, who need a count where the field team needs IDs and cells."""

from dataclasses import replace

from treestrap.core.messages import Message
from treestrap.core.text import Style, later, tr_count, worded

_SENTENCES = {
    "coupon-never-issued": later(
        "{people} brought a coupon that was never issued; each starts a tree "
        "but is not counted as a seed."
    ),
    "coupon-issued-twice": later(
        "Whoever redeemed a coupon that was issued to more than one person "
        "starts a tree but is not counted as a seed."
    ),
    "coupon-redeemed-twice": later(
        "{people} redeemed a coupon that another also redeemed; all count as "
        "recruits of its holder."
    ),
    "unknown-recruiter": later(
        "{people} named a recruiter who is not in the data; the recruits of each "
        "such recruiter form a tree but are not counted as seeds."
    ),
    "seed-coupons": later("Those whose coupons nobody handed out were taken as the seeds."),
    "seed-marker": later("One code in the recruiter column was taken to mark the seeds."),
    "edge-list": later("Recruiters with no record of their own were taken as the seeds."),
    "link-across-sites": later(
        "{people} took part at another site than their recruiter; each counts for their own site."
    ),
    "links-without-answers": later("{people} had a link but no answers, and stayed in the trees."),
    "answers-without-links": later(
        "{people} had no record of recruitment, and counted among the seeds."
    ),
}


def for_readers(message: Message) -> Message:
    if message.code not in _SENTENCES or not (count := message.values.get("count")):
        return message
    number = int(worded(count, Style.of("en")).replace(",", ""))
    people = tr_count("{count} participant", "{count} participants", number)
    return replace(message, template=_SENTENCES[message.code], values={"people": people})
