"""Which columns seem to hold names, phone numbers or places. The lists are model-made."""

import re

import numpy as np

from treestrap.data.columns.answer_words import bare
from treestrap.data.columns.column import Column


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(bare, listed.split()))


# These also head counts, as the French "nombre" does, so the cells must be words.
_OF_WORDS = _words(
    "name surname firstname lastname fullname nickname nom prénom surnom nombre nombres apellido "
    "apellidos nome sobrenome vorname nachname імя прізвище піб имя фамилия фио address adresse "
    "dirección domicilio endereço адреса адрес email mail courriel correo"
)
_OF_NUMBERS = _words(
    "phone telephone tel mobile cellphone phonenumber whatsapp téléphone portable teléfono celular "
    "móvil telefone телефон телефону gps geopoint latitude longitude lat lon lng latitud longitud "
    "coordinates coordonnées coordenadas широта довгота passport passeport pasaporte паспорт"
)
_CELLS = re.compile(
    r"[^@\s]+@[^@\s]+\.\w+"  # an email address
    r"|\+\d[\d ().-]{8,}"  # a phone number with its country
    r"|-?\d{1,2}\.\d{3,}[ ,]+-?\d{1,3}\.\d{3,}( .*)?"  # a place, as phone forms record it
)
_GLANCE = 200  # distinct cells
_FEWEST_DIGITS = 5
_FEWEST_UNSHARED = 5  # answers, before a column is taken for free text


def is_free_text(column: Column) -> bool:
    """Whether most of those who answered wrote something that nobody else did."""
    if column.kind not in ("category", "text") or column.notation.labels:
        return False
    if len(column.levels) < _FEWEST_UNSHARED:
        return False
    counts = np.bincount(column.codes[column.known])
    unshared = int((counts == 1).sum())
    return unshared >= _FEWEST_UNSHARED and 2 * unshared > int(counts.sum())


def looks_personal(column: Column) -> bool:
    """Values that many people share, such as a clinic's name, point to nobody."""
    if column.kind in ("date", "multiple") or column.notation.labels:
        return False
    cells = column.written
    texts = [text for text in cells.texts[:_GLANCE] if text]
    if len(texts) < 2 or 3 * len(cells.texts) < column.known.sum():
        return False
    if 2 * sum(bool(_CELLS.fullmatch(text)) for text in texts) > len(texts):
        return True
    heading = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", f"{column.name} {column.notation.label}")
    words = set(map(bare, re.findall(r"(?:[^\W\d_]|['’ʼ](?=я))+", heading)))
    if words & _OF_WORDS and column.kind != "number":
        return True
    long = sum(sum(map(str.isdecimal, text)) >= _FEWEST_DIGITS for text in texts)
    return bool(words & _OF_NUMBERS) and 2 * long > len(texts)
