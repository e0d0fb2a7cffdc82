"""Write a report as one HTML file that needs nothing else.

The window lays out its PDF from the same pieces, so they keep to what Qt's rich text understands.
"""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from typing import Any

from treestrap.core.sheet import Sheet
from treestrap.output.writers.direction import held_in_place, runs_leftward
from treestrap.output.writers.document import Block, ListItem, Report, Subheading
from treestrap.output.writers.journal import Panel, is_indented, panels_of

STYLE = """
body { color: #1f2328; font-size: 13px; }
h1 { font-size: 32px; color: #14425f; margin-bottom: 8px; }
h2, .contents { font-size: 20px; color: #14425f; margin-top: 22px; margin-bottom: 4px; }
h3 { font-size: 16px; color: #14425f; margin-top: 16px; margin-bottom: 4px; }
h4 { font-size: 13px; color: #14425f; margin-top: 12px; margin-bottom: 2px; }
ul { margin-top: 3px; margin-bottom: 3px; }
p { margin-top: 6px; margin-bottom: 6px; line-height: 115%; }
.contents { font-weight: bold; }
.subtitle { color: #5b6570; font-size: 15px; }
.caption { font-size: 12px; margin-top: 12px; line-height: 100%; }
.figure { line-height: 100%; }
.note { font-size: 10px; margin-top: 3px; margin-bottom: 0; line-height: 100%; }
table { border-collapse: collapse; }
th, td { font-size: 11px; padding: 3px 4px; vertical-align: top; }
.small th, .small td { font-size: 10px; }
th { vertical-align: bottom; }
.top { border-top: 1px solid black; }
.ruled { border-bottom: 1px solid black; }
.section { font-weight: bold; background-color: #eef2f5; }
.indented { padding-left: 16px; }
.entry1, .entry2 { font-size: 13px; }
.entry1 { font-weight: bold; padding-top: 7px; }
.entry2 { padding-left: 20px; }
a { color: #1f2328; font-size: 13px; text-decoration: none; }
"""
_BROWSER_STYLE = """
body { font: 15px/1.5 Arial, sans-serif; background: white; }
body { max-width: 56em; margin: 2em auto; padding: 0 1em; }
p { line-height: 1.5; }
a, h4 { font-size: inherit; }
a:hover { text-decoration: underline; }
section { overflow-x: auto; margin-bottom: 1.5em; }
img { max-width: 100%; height: auto; }
th, td, .note, .small th, .small td { font-size: 13px; font-variant-numeric: tabular-nums; }
td[align=right] { white-space: nowrap; }
.note, .caption { line-height: 1.3; }
.caption, .entry1, .entry2 { font-size: 15px; }
@media print { section, tr { break-inside: avoid; } h2, h3, h4 { break-after: avoid; } }
"""
_TEMPLATE = """
{% macro way(text) %}{% if runs_leftward(text) %} dir="rtl"{% endif %}{% endmacro %}

{% macro words(text) %}
{% for line in (text if runs_leftward(text) else held_in_place(text)).split("\\n") %}
{% if not loop.first %}<br>{% endif %}{{ line }}{% endfor %}
{% endmacro %}

{% macro side(sheet, at) %}align="{{ 'left' if sheet.worded[at] else 'right' }}"{% endmacro %}

{% macro table(panel) %}
{% set sheet = panel.sheet %}
<table width="100%" cellspacing="0"{% if panel.small %} class="small"{% endif %}><thead>
{% if sheet.spans %}<tr>{% for name, columns in sheet.spanned %}
<th scope="colgroup" class="top{{ ' ruled' if name }}" colspan="{{ columns | length }}" \
align="{{ 'center' if columns | length > 1 else 'right' }}"{{ way(name) }}>{{ words(name) }}</th>
{% endfor %}</tr>{% endif %}
<tr>{% for name in sheet.header %}
<th scope="col" class="ruled{{ ' top' if not sheet.spans }}\
{{ ' indented' if is_indented(sheet, none, loop.index0) }}" {{ side(sheet, loop.index0) }} \
width="{{ (100 * panel.widths[loop.index0] / panel.widths | sum) | round(1) }}%"{{ way(name) }}>\
{{ words(name) }}</th>
{% endfor %}</tr></thead><tbody>
{% for row in sheet.rows %}
{% set at = loop.index0 %}{% set edge = 'ruled' if loop.last else 'inner' %}
{% set alone = sheet.is_heading(at) %}
<tr>{% for cell in (row[:1] if alone else row) %}{% set text = panel.text(cell) %}
<td class="{{ edge }}{{ ' section' if at in sheet.sections }}\
{{ ' indented' if is_indented(sheet, at, loop.index0) }}" {{ side(sheet, loop.index0) }}\
{% if alone %} colspan="{{ row | length }}"{% endif %}{{ way(text) }}>{{ words(text) }}</td>\
{% endfor %}</tr>
{% endfor %}
</tbody></table>
{% endmacro %}

{% macro front(report, pages) %}
<h1{{ way(report.title) }}>{{ words(report.title) }}</h1>
{% for line in report.subtitle.split("\\n") %}
<p class="subtitle"{{ way(line) }}>{{ words(line) }}</p>
{% endfor %}
{% if report.has_contents %}
<p class="contents">{{ report.contents_heading }}</p><table width="100%" cellspacing="0">
{% for at, part in report.headings.items() %}
<tr><td class="entry{{ part.level }}" align="left"{{ way(part.heading) }}>\
<a href="#part{{ at }}">{{ words(part.heading) }}</a></td>
<td class="entry{{ part.level }}" width="9%" align="right">{{ pages.get(at, "") }}</td></tr>
{% endfor %}
</table>
{% endif %}
{% endmacro %}

{% macro section(part, at) %}
{% if part.heading %}
<h{{ part.level + 1 }} id="part{{ at }}"{{ way(part.heading) }}>{{ words(part.heading) }}\
</h{{ part.level + 1 }}>
{% endif %}
{% for text in part.paragraphs %}
{% if loop.index0 < part.users %}<p{{ way(text) }}>{{ words(text) }}</p>
{% elif isinstance(text, Subheading) %}<h4>{{ text }}</h4>
{% elif isinstance(text, ListItem) %}<ul><li>{{ held_in_place(text) }}</li></ul>
{% else %}<p>{{ held_in_place(text) }}</p>{% endif %}
{% endfor %}
{% endmacro %}

{% macro caption(block) %}
<p class="caption" align="left"><b>{{ block.label }}.</b> {{ held_in_place(block.caption) }} \
<sup>{{ block.marks }}</sup></p>
{% endmacro %}

{% macro lead(block) %}
{% for text in block.paragraphs %}<p{{ way(text) }}>{{ words(text) }}</p>{% endfor %}
{% if block.lead %}<p>{{ held_in_place(block.lead) }}</p>{% endif %}
{% endmacro %}

{% macro notes(block) %}
{% for letter, text in block.footnotes %}
<p class="note">{% if letter %}<sup>{{ letter }}</sup> {% endif %}{{ held_in_place(text) }}</p>
{% endfor %}
{% endmacro %}

{% macro figure(block, png) %}
{{ lead(block) }}
<p class="figure"><img width="{{ (block.content.width * 96) | int }}" \
height="{{ (block.content.height * 96) | int }}" alt="{{ block.caption }}" \
src="data:image/png;base64,{{ png }}"></p>
{{ caption(block) }}{{ notes(block) }}
{% endmacro %}

{% macro panel(block, own, continued, is_last) %}
{% if continued %}<p class="caption"><b>{{ continued }}</b></p>
{% else %}{{ lead(block) }}{{ caption(block) }}{% endif %}
{{ table(own) }}{% if is_last %}{{ notes(block) }}{% endif %}
{% endmacro %}

{% macro page(report, style, pieces) %}
<!DOCTYPE html>
<html lang="{{ report.style.language.code }}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ report.title }}</title><style>{{ style | safe }}</style></head><body>
{% for piece in pieces %}{{ piece | safe }}
{% endfor %}
</body></html>
{% endmacro %}
"""


@cache
def _macros() -> Any:
    from jinja2 import Template

    used = runs_leftward, held_in_place, is_indented, isinstance, ListItem, Subheading
    helpers = {each.__name__: each for each in used}
    return Template(_TEMPLATE, autoescape=True, trim_blocks=True).make_module(helpers)


def front_matter(report: Report, pages: Mapping[int, int]) -> str:
    """The title and the contents. `pages` says where each of the parts starts."""
    return str(_macros().front(report, pages))


def pieces(report: Report, at: int) -> list[tuple[str, bool]]:
    """One of the report's parts, in pieces. With each goes whether it needs a turned page."""
    part, macros = report.parts[at], _macros()
    if not isinstance(part, Block):
        return [(str(macros.section(part, at)), False)]
    if not isinstance(part.content, Sheet):
        return [(str(macros.figure(part, b64encode(part.content.png).decode())), False)]
    panels = panels_of(part.content)

    def piece(panel: Panel) -> str:
        continued = "" if panel is panels[0] else report.continued(part)
        return str(macros.panel(part, panel, continued, panel is panels[-1]))

    return [(piece(panel), panel.turned) for panel in panels]


def as_web_page(report: Report) -> bytes:
    made = [front_matter(report, {})]
    for at, part in enumerate(report.parts):
        wrapped = "<section>{}</section>" if isinstance(part, Block) else "{}"
        made += [wrapped.format(html) for html, _ in pieces(report, at)]
    return str(_macros().page(report, STYLE + _BROWSER_STYLE, made)).encode()
