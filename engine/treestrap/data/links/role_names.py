"""The names that suggest a column's role, in several languages."""

import re
from collections.abc import Iterable

from treestrap.data.columns.column import Column
from treestrap.data.links.edge_list import words

_NAMES = {
    "id": r"\b(id|pid|uid|rid|ser|serial|respondent|participant|recruit|recruitee|subject|target"
    r"|to|child|code|номер|код|ід)\b",
    "recruiter": r"recruiter|recruited|reclut|recrut|рекрут|вербув|rec id|referrer|inviter"
    r"|(referred|invited) by|^(parent|source|from)( id| code)?$",
    "coupon": r"coup|voucher|cup[oó]|купон|issued|redeemed",
    "degree": r"degree|network|net ?size|\b(deg|pns|know|known)\b"
    r"|grado|réseau|мереж|сет[ьи]|ступінь",
    "date": r"date|interview|fecha|дата|^today$",
    "site": r"(^| )(site|sitio|сайт)( name| id)?$",
    "round": r"^(survey )?(round|year|ronda|année|раунд|рік|год)$",
    "is_seed": r"\b(seed|graine|semilla|semente)\b",
}


def named_like(role: str, columns: Iterable[Column]) -> list[Column]:
    return [c for c in columns if re.search(_NAMES[role], " ".join(words(c.name)))]
