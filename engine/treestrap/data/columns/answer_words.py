"""Words with a known meaning in many languages. The lists are model-made.

They raise questions and suggest answers. No value is changed on the strength of a word alone.
"""

import re
import unicodedata
from functools import lru_cache


@lru_cache(10_000)
def bare(text: str) -> str:
    """Without capitals, accents, spaces or punctuation: "Don't know" and dont_know agree."""
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(bare, listed.split(",")))


YES = _words(
    "1, yes, y, true, oui, sí, sim, ja, tak, так, да, ναι, evet, نعم, بله, ہاں, हाँ, हो, হ্যাঁ, "
    "כן, ndiyo, ndio, ya, có, ใช่, 是, はい, 예, አዎ, haa, da, ano, igen, vrai, verdadero, wahr"
)
NO = _words(
    "0, no, n, false, non, não, nein, nee, nie, ні, нет, όχι, hayır, لا, خیر, نہیں, नहीं, होइन, "
    "না, לא, hapana, tidak, không, ไม่ใช่, 否, いいえ, 아니오, አይ, maya, nu, ne, nem, faux, falso, "
    "falsch"
)
POSITIVE = _words(
    "positive, pos, reactive, positif, positivo, positiva, reactivo, reagente, réactif, positiv, "
    "позитивний, положительный, إيجابي, chanya, 阳性"
)
NEGATIVE = _words(
    "negative, neg, non-reactive, not reactive, négatif, negativo, negativa, no reactivo, "
    "não reagente, non réactif, negativ, негативний, отрицательный, سلبي, hasi, 阴性"
)
MALE = _words(
    "male, males, man, men, masc, homme, masculin, hombre, homem, masculino, чоловік, чоловіча, "
    "мужской, männlich"
)
FEMALE = _words(
    "female, females, fem, woman, women, femme, féminin, mujer, mulher, femenino, feminino, жінка, "
    "жіноча, женский, weiblich"
)
SAME_MEANINGS = (YES, NO, POSITIVE, NEGATIVE, MALE, FEMALE)
# Beside one of these, "declined", "invalid" or "NR" is its opposite, and a real answer.
GRANTED = _words(
    "accepted, approved, agreed, consented, granted, valid, R, accepté, aceptó, aceptado, aceitou"
)
REGIONS = _words("EMEA, APAC, LATAM, MENA, ANZ")  # beside which NA is North America
COMPASS = _words(
    "north, south, east, west, central, upper, lower, nord, sud, est, ouest, norte, sur, este, "
    "oeste"
)

# Words that join or qualify others in a phrase, and are no answers of a multiple choice.
QUALIFIERS = _words(
    "a, all, and, at, but, for, in, less, more, most, neither, never, no, nor, not, of, only, or, "
    "some, somewhat, strongly, than, the, to, very, with, without, à, au, avec, de, des, du, en, "
    "et, la, le, moins, ni, non, ou, par, pas, peu, plus, plutôt, sans, très, con, del, el, más, "
    "menos, muy, o, poco, por, sin, y, або, без, в, дуже, з, і, на, не, ні, скоріше, та"
)

# Real answers that often stand beside a yes and a no.
ORDINARY = _words(
    "maybe, perhaps, sometimes, partly, partially, somewhat, both, other, others, none, never, "
    "neutral, it depends, peut-être, parfois, autre, aucun, partiellement, tal vez, quizás, "
    "a veces, otro, otra, ninguno, parcialmente, talvez, às vezes, outro, vielleicht, manchmal, "
    "andere, можливо, іноді, інколи, частково, інше, возможно, иногда, частично, другое, أحيانا"
)
_CONTROL = _words(
    "control, controls, ctrl, control group, control arm, placebo, témoin, témoins, groupe témoin, "
    "bras témoin, contrôle, groupe contrôle, groupe de contrôle, grupo control, grupo de control, "
    "testigo, controle, controlo, grupo controle, grupo de controle, controllo, Kontrolle, "
    "Kontrollgruppe, kontrola, kontrol, контроль, контрольна, контрольна група, контрольная, "
    "контрольная группа, плацебо, ضابطة, 对照, 对照组"
)
BELOW_DETECTION = _words(
    "TND, target not detected, not detected, non-detect, undetected, undetectable, non detectable, "
    "LDL, BDL, BLD, BLQ, BLOQ, LOD, LOQ, LLOQ, below detection, below detection limit, "
    "indétectable, non détecté, indetectable, no detectado, no detectable, indetectável, "
    "ND, não detectado, nicht nachweisbar, "
    "не виявлено, не визначається, не обнаружено, не определяется, zero, nil, none"
)
_NO_ANSWER = _words(
    "dk, dnk, ref, refuse, refused, refusal, declined, decline, nr, ns, nc, nsp, nsnr, nsnc, dkna, "
    "na, unk, unknown, not known, unsure, not sure, missing, skipped, skip, not asked, "
    "not answered, unanswered, not stated, not reported, not recorded, not applicable, pnta, "
    "inapplicable, IAP, NIU, not in universe, withheld, not collected, not disclosed, undisclosed, "
    "trifft nicht zu, undefined, NASK, ASKU, NAVU, no sample, no result, insufficient sample, "
    "not available, not done, not tested, indeterminate, inconclusive, invalid, equivocal, "
    "refus, refusé, inconnu, manquant, sans objet, indéterminé, rechazo, rechazó, rehusó, "
    "desconocido, sin dato, sin datos, no aplica, indeterminado, ignorado, recusa, recusou, "
    "não se aplica, unbekannt, verweigert, k.A., rifiuto, odmowa, brak danych, відмова, невідомо, "
    "невизначений, немає даних, отказ, неизвестно, нет данных, رفض, غير معروف, لا ينطبق, "
    "amekataa, alikataa, menolak, 拒答, 不详, 未知, 모름, 무응답, 無回答, 不明"
)
# These may begin longer phrases, such as "don't know the answer".
_NO_ANSWER_STARTS = tuple(
    _words(
        "don't know, do not know, doesn't know, does not know, didn't know, don't remember, "
        "do not remember, doesn't remember, can't remember, cannot remember, don't recall, "
        "can't say, cannot say, no answer, no response, non-response, no reply, prefer not, "
        "prefers not, preferred not, rather not, would rather not, refuse to, refused to, "
        "refuses to, decline to, declined to, declines to, did not answer, don't want to answer, "
        "do not want to answer, do not wish to, hard to say, ne sait pas, ne sais pas, sait pas, "
        "sais pas, pas de réponse, sans réponse, non-réponse, refus de, refuse de, préfère ne pas, "
        "ne se prononce pas, ne souhaite pas, ne se souvient pas, no sabe, no responde, "
        "no contesta, no respondió, no contestó, no recuerda, sin respuesta, prefiero no, "
        "prefiere no, se niega a, se negó a, no quiere responder, não sabe, não sei, não respond, "
        "não lembra, sem resposta, prefiro não, prefere não, recusou-se, recusa-se, weiß nicht, "
        "weiß es nicht, keine Angabe, keine Antwort, non sa rispondere, non risponde, weet niet, "
        "weet het niet, geen antwoord, nie wiem, trudno powiedzieć, odmowa odp, brak odpowiedzi, "
        "nu știu, nu răspund, nevím, nem tudom, не знаю, не знає, не знает, не пам'ятаю, не помню, "
        "важко сказати, важко відповісти, відмова від відповіді, відмовився, відмовилась, "
        "немає відповіді, без відповіді, затрудняюсь, отказ от ответа, отказался, нет ответа, "
        "δεν ξέρω, δεν γνωρίζω, δεν απαντώ, bilmiyor, cevap yok, reddetti, لا أعرف, لا يعرف, "
        "لا أعلم, لا أدري, رفض الإجابة, لا إجابة, نمی‌دانم, معلوم نہیں, पता नहीं, थाहा छैन, জানি "
        "না, "
        "לא יודע, sijui, hajui, hakuna jibu, tidak tahu, tidak menjawab, không biết, "
        "không trả lời, từ chối, ไม่ทราบ, ไม่ตอบ, 不知道, 拒绝回答, わからない, አላውቅም, ma garanayo, "
        "hindi alam, hindi ko alam, vet inte, vet ikke, ved ikke, en osaa sanoa, can't choose, "
        "doesn't want to, don't want to say, ne veut pas répondre, ne veux pas répondre, "
        "no desea responder, no desea contestar, не хочу відповідати, не хочу отвечать"
    )
)
# Written as one plain word, these are something else: "nose", or SO for Somalia.
_ONLY_WITH_SIGNS = _words(
    "no sé, no lo sé, non so, non sa, non lo so, (blank), (empty), (vide), (en blanco), (vacío), "
    "(пусто), (null)"
)
_SIGNS = frozenset(
    ["?", "??", "???", "-", "--", "—", "–", "\\n", "s/o", "s/d", "s/i", "n/d", "н/д"]
)
_PRONOUN = re.compile(r"^(i|je|я|ich|yo|eu) ", re.IGNORECASE)
_CODE = re.compile(r"^\W*\d+[\s.:)=_-]+|(?<=\S)\s*[(\[].*[)\]]$")  # "98 - Refused (do not read)"
_ALTERNATIVES = re.compile(r"[/,;|_]| or | - ")

TOTAL = _words(
    "total, totals, subtotal, sum, grand total, overall, all, average, mean, median, count, sd, "
    "stdev, min, max, totaal, totale, totaux, somme, moyenne, ensemble, suma, soma, promedio, "
    "media, summe, gesamt, insgesamt, mittelwert, razem, ogółem, średnia, celkem, összesen, разом, "
    "всього, усього, підсумок, середнє, итого, всего, сумма, среднее, toplam, σύνολο, المجموع, "
    "yhteensä, summa, keskiarvo, "
    "الإجمالي, jumla, jumlah, tổng, tổng cộng, รวม, 合计, 总计, 合計, 합계, कुल"
)


def is_no_answer(text: str) -> bool:
    """Whether the text is a refusal, a "don't know" or the like."""
    phrase = _PRONOUN.sub("", _CODE.sub("", text))
    if text.casefold() in _SIGNS:
        return True
    parts = [part for part in _ALTERNATIVES.split(phrase) if part.strip()]
    if phrase.upper().startswith(("N/A ", "N/A,", "N/A:")):
        return True
    return _is_phrase(phrase) or (len(parts) > 1 and all(map(_is_phrase, parts)))


def _is_phrase(text: str) -> bool:
    if text.strip().casefold() in _SIGNS:
        return True
    word = bare(text)
    if word in _ONLY_WITH_SIGNS:
        return not text.isalpha()
    return word in _NO_ANSWER or word.startswith(_NO_ANSWER_STARTS)


def _is_among(text: str, words: frozenset[str]) -> bool:
    # Without its sign or its point, -1 or 0.1 would pass for another number.
    return bare(text) in words and (text in ("0", "1") or not bare(text).isdecimal())


def is_control(text: str) -> bool:
    return bare(_CODE.sub("", text)) in _CONTROL


def is_yes(text: str) -> bool:
    return _is_among(text, YES | POSITIVE)


def is_no(text: str) -> bool:
    return _is_among(text, NO | NEGATIVE)
