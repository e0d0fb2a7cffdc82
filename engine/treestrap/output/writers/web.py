"""Write a report as one HTML file that needs nothing else.

The window lays out its PDF from the same pieces, so they keep to what Qt's rich text understands.
"""

from base64 import b64encode
from functools import cache
from typing import Any

from treestrap.output.writers.document import Picture, Report, Section
from treestrap.output.writers.journal import column_shares, in_journal_style

STYLE = """
body { color: #1f2328; font-size: 14px; }
h1 { font-size: 26px; margin-bottom: 4px; }
h2 { font-size: 17px; margin-top: 22px; margin-bottom: 4px; }
p { margin-top: 6px; margin-bottom: 6px; }
.subtitle { color: #5b6570; font-size: 13px; }
.lead { margin-top: 20px; }
.caption { font-size: 13px; margin-top: 12px; }
.note { font-size: 11px; margin-top: 4px; margin-bottom: 0; }
table { border-collapse: collapse; }
th, td { font-size: 11px; padding: 3px 4px; }
th { border-top: 1px solid black; border-bottom: 1px solid black; vertical-align: bottom; }
.last { border-bottom: 1px solid black; }
"""
_BROWSER_STYLE = """
body { font: 15px/1.5 Arial, sans-serif; background: white; }
body { max-width: 52em; margin: 2em auto; padding: 0 1em; }
section { overflow-x: auto; }
img { max-width: 100%; height: auto; margin-top: 1em; }
th, td, .note { font-size: 13px; font-variant-numeric: tabular-nums; }
.caption { font-size: 15px; }
@media print { section { break-inside: avoid; } }
"""
_TEMPLATE = """
{% macro caption(block) %}
<p class="caption"><b>{{ block.label }}.</b> {{ block.caption }} <sup>{{ block.marks }}</sup></p>
{% endmacro %}

{% macro table(sheet) %}
{% set shares = column_shares(sheet) %}
<table width="100%" cellspacing="0"><thead><tr>
{% for name in sheet.header %}
<th scope="col" width="{{ (100 * shares[loop.index0]) | round(1) }}%" \
align="{{ 'left' if sheet.worded[loop.index0] else 'right' }}">{{ name }}</th>
{% endfor %}
</tr></thead><tbody>
{% for row in sheet.rows %}{% set edge = 'last' if loop.last else 'inner' %}
<tr>{% for cell in row %}{% set side = 'left' if sheet.worded[loop.index0] else 'right' %}
<td class="{{ edge }}" align="{{ side }}">{{ sheet.text(cell) }}</td>{% endfor %}</tr>
{% endfor %}
</tbody></table>
{% endmacro %}

{% macro heading(report) %}
<h1>{{ report.title }}</h1><p class="subtitle">{{ report.subtitle }}</p>
{% endmacro %}

{% macro section(part) %}
<h2>{{ part.heading }}</h2>{% for text in part.paragraphs %}<p>{{ text }}</p>{% endfor %}
{% endmacro %}

{% macro block(block, address) %}
{% if block.lead %}<p class="lead">{{ block.lead }}</p>{% endif %}
{% if address %}
<p><img width="{{ (block.content.width * 96) | int }}" \
height="{{ (block.content.height * 96) | int }}" alt="{{ block.caption }}" src="{{ address }}"></p>
{{ caption(block) }}
{% else %}
{{ caption(block) }}{{ table(in_journal_style(block.content)) }}
{% endif %}
{% for letter, text in block.footnotes %}
<p class="note"><sup>{{ letter }}</sup> {{ text }}</p>
{% endfor %}
{% endmacro %}

{% macro page(report, style, pieces) %}
<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ report.title }}</title><style>{{ style | safe }}</style></head><body>
{% for piece in pieces %}<section>{{ piece }}</section>
{% endfor %}
</body></html>
{% endmacro %}
"""


@cache
def _macros() -> Any:
    from jinja2 import Template

    helpers = {"column_shares": column_shares, "in_journal_style": in_journal_style}
    return Template(_TEMPLATE, autoescape=True, trim_blocks=True).make_module(helpers)


def pieces(report: Report) -> list[str]:
    """The heading and each part of the report."""
    made = [_macros().heading(report)] if report.title else []
    for part in report.parts:
        if isinstance(part, Section):
            made.append(_macros().section(part))
        else:
            png = part.content.png if isinstance(part.content, Picture) else None
            address = png and f"data:image/png;base64,{b64encode(png).decode()}"
            made.append(_macros().block(part, address))
    return made


def as_web_page(report: Report) -> bytes:
    return str(_macros().page(report, STYLE + _BROWSER_STYLE, pieces(report))).encode()
