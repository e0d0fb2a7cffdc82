"""The system's fonts, for scripts that matplotlib's own font lacks."""

from contextlib import suppress

from treestrap.core.figure import (
    Figure,
    Texts,
)

_FALLBACK_FONTS = (
    "Segoe UI", "Nirmala UI", "Ebrima", "Leelawadee UI", "Myanmar Text", "Microsoft YaHei",
    "Malgun Gothic", "Arial Unicode MS", "Noto Sans Arabic", "Noto Sans Hebrew",
    "Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Bengali",
    "Noto Sans Thai", "Noto Sans Khmer", "Noto Sans Myanmar", "Noto Sans Ethiopic",
)  # fmt: skip


def needs_other_fonts(figure: Figure) -> bool:
    """Whether it has letters beyond Latin, Greek and Cyrillic."""
    words = [figure.title, figure.x.label, figure.y.label]
    words += [text for _, text in (*(figure.x.ticks or ()), *(figure.y.ticks or ()))]
    for layer in figure.layers:
        words += [layer.label or "", *(layer.texts if isinstance(layer, Texts) else ())]
    return any(each.isalpha() and each > "\u052f" for each in set("".join(words)))


def fallback_fonts() -> list[str]:
    """Those that this system has."""
    present = _system_fonts()
    return [name for name in _FALLBACK_FONTS if name in present]


def _system_fonts() -> set[str]:
    """matplotlib lists them once, and so misses those that were installed later."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError):  # a font that it cannot read
            fontManager.addfont(path)
    return set(fontManager.get_font_names())
