"""The escaping of text for HTML, the elements that every notebook view is made of, and the style sheet."""

from .controls import printable
from .records import LONGEST_NAME, shortened

# A view may be pasted into Markdown, where a blank line would end the HTML and make the rest of the text markup.
_ESCAPES = {ord(char): f"&#{ord(char)};" for char in "&<>\"'"} | dict.fromkeys(b"\t\n\r", " ")


def escaped(text: str, characters: int) -> str:
    """Return the start of a text, safe between tags and in a quoted attribute."""
    return printable(shortened(text, characters).translate(_ESCAPES))


def span(kind: str, markup: str) -> str:
    # The space keeps words apart where a notebook viewer strips the style sheet.
    return f'<span class="th-{kind}">{markup}</span> '


def note_row(markup: str) -> str:
    return f'<li class="th-row">{span("note", markup)}</li>'


def footer(markup: str) -> str:
    return f'<div class="th-section"><ul>{note_row(markup)}</ul></div>'


def chips(spans: list[str]) -> str:
    return f'<div class="th-chips">{"".join(spans)}</div>'


def section(summary: str, rows: str, is_open: bool) -> str:
    return f'<details class="th-section"{" open" * is_open}><summary>{summary}</summary>{rows}</details>'


def card(kind: str, heading: str, subheading: str, body: str) -> str:
    """Return a whole view. `kind` is text, and the other arguments are markup."""
    # Without the last two classes, MathJax would read the text between two prices in dollars as TeX.
    return (
        f'<div class="turbohtml tex2jax_ignore mathjax_ignore">{_STYLE}<div class="th-head">'
        f'<div class="th-title"><b>{escaped(kind, LONGEST_NAME)}</b> {heading}</div>{subheading}</div>{body}</div>'
    )


# Nothing tells a view which theme the notebook has, and the system's may differ. So text inherits its colour,
# accents are mixed with that colour, and backgrounds are translucent. `&` stands for a selector specific enough to
# beat the rules that notebooks have for lists.
_RULES = """
& {
  --th-line: rgba(128,128,128,.3); --th-wash: rgba(128,128,128,.09);
  --th-dim: color-mix(in srgb, currentColor 70%, transparent);
  --th-blue: color-mix(in srgb, currentColor 35%, #2f81f7);
  --th-green: color-mix(in srgb, currentColor 40%, #1fa55b);
  --th-amber: color-mix(in srgb, currentColor 50%, #e08600);
  --th-mono: 12px/20px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
  font: 13px/20px system-ui, "Segoe UI", Helvetica, Arial, sans-serif;
  max-width: 860px; margin: 4px 0; border: 1px solid var(--th-line); border-radius: 8px;
  overflow: hidden; text-align: left; overflow-wrap: anywhere;
}
& span { unicode-bidi: isolate; }
& ul { list-style: none; margin: 0; padding: 0; }
& li { margin: 0; padding: 0; }
& li > details > ul { margin-left: 4px; padding-left: 15px; border-left: 1px solid var(--th-line); }
& summary, & .th-row { display: flex; gap: 0 8px; align-items: baseline; padding: 1px 0 1px 16px; }
& summary { position: relative; cursor: pointer; list-style: none; border-radius: 4px; }
& summary::-webkit-details-marker { display: none; }
& summary::before {
  content: ""; position: absolute; left: 2px; top: 7px; border: 4px solid transparent;
  border-left: 6px solid var(--th-dim); border-right: 0;
}
& details[open] > summary::before { transform: rotate(90deg); }
& summary:hover { background: var(--th-wash); }
& .th-head { padding: 8px 12px; background: var(--th-wash); }
& .th-title { display: flex; gap: 8px; align-items: baseline; }
& .th-title > b, & .th-section > summary > b { flex: none; font-weight: 600; }
& .th-chips { display: flex; flex-wrap: wrap; gap: 4px 6px; margin-top: 6px; }
& .th-section { padding: 4px 12px; border-top: 1px solid var(--th-line); }
& details.th-section > ul { padding-left: 20px; }
& .th-key { flex: none; width: var(--th-keys); max-width: 45%; font: var(--th-mono); }
& .th-type { max-width: 70%; flex: none; font-weight: 600; color: var(--th-blue); }
& .th-text { min-width: 0; }
& .th-count { flex: none; color: var(--th-dim); }
& .th-scalar { font: var(--th-mono); color: var(--th-green); }
& .th-against { font: var(--th-mono); color: var(--th-amber); }
& .th-reason { display: flex; gap: 8px; align-items: baseline; }
& .th-reason > :first-child { flex: none; }
& .th-note, & .th-hint, & .th-prefix, & .th-source, & .th-absent { color: var(--th-dim); }
& .th-note { font-style: italic; }
& .th-hint { min-width: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
& details[open] > summary > .th-hint { display: none; }
& .th-source { flex: none; margin-left: auto; font-size: 11px; }
& .th-found, & .th-absent, & .th-warning, & .th-error {
  flex: none; padding: 0 8px; border: 1px solid transparent; border-radius: 11px; font-size: 12px;
}
& .th-found { color: var(--th-blue); background: rgba(47,129,247,.13); }
& .th-absent { border: 1px dashed var(--th-line); }
& .th-warning { color: var(--th-amber); background: rgba(224,134,0,.15); }
& .th-error { color: color-mix(in srgb, currentColor 35%, #e5484d); background: rgba(229,72,77,.15); }
& table { width: 100%; margin: 0; border: 0; border-collapse: collapse; table-layout: auto; }
& table { font: inherit; color: inherit; }
& table tr, & table tbody tr:hover { background: none; }
& th, & td { padding: 4px 6px 4px 12px; border: 0; border-top: 1px solid var(--th-line); }
& th, & td { max-width: none; text-align: left; vertical-align: top; white-space: nowrap; }
& td:last-child { width: 100%; white-space: normal; }
& th { font-weight: 600; }
& .th-table { overflow-x: auto; }
&:has(.th-grid) { width: max-content; max-width: calc(100% - 2px); }
& .th-grid td { width: auto; white-space: nowrap; }
& .th-excerpt { margin-top: 2px; padding: 0 6px; border-radius: 4px; background: var(--th-wash); font: var(--th-mono); }
"""
_STYLE = f"<style>{' '.join(_RULES.split()).replace('&', '.turbohtml' * 3)}</style>"
