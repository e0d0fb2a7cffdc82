"""Multiple choice whose cells list codes, and whose answers are a form's labels for them."""

from treestrap.core.arrays import Texts
from treestrap.data.columns.meaning import fold
from treestrap.data.columns.notation import Notation
from treestrap.data.columns.several import options_in


def labelled_options(
    texts: Texts, categories: Texts, levels: tuple[str, ...], notation: Notation
) -> dict[str, list[int]]:
    """Each answer that someone chose, in the form's order, and the levels that include it."""
    labels = {fold(code): label for code, label in notation.labels}
    codes = {level: code for code, level in enumerate(levels)}
    found: dict[str, list[int]] = {label: [] for label in labels.values()}
    for text, level in zip(texts, categories, strict=True):
        for option in options_in(text, notation.separator or " "):
            found.setdefault(labels.get(fold(option), option), []).append(codes[level])
    return {label: sorted(set(each)) for label, each in found.items() if each}
