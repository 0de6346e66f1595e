"""Find values that a template never filled in, and URLs on a development server."""

import re

from ._collector import Collector
from ._markup import Resource, Statement
from ._messages import quoted
from ._types import type_of

# `has_placeholder_mark` in _markup.pyx is a quick test that every match of these patterns passes.
_VARIABLE = re.compile(
    r"""
      \{\{(?=[^{}]{0,20}[a-z])[^{}]{1,200}\}\}  # Liquid, Jinja, Handlebars, Vue
    | \{%[^%]{1,200}%\}
    | %7B%7B[\w.%+|-]{1,200}?%7D%7D          # the same, in a URL that was then escaped
    | [$\#]\{\s?[a-z_][^{}]{0,100}\}(?!\$)   # JavaScript, JSP, Ruby; but not TeX
    | \{\$[a-z_][^{}]{0,100}\}               # Smarty
    | <%[=\s-][^%]{1,200}%>                  # ERB, ASP
    | <\?(?:php\s|=)[^?]{1,200}\?>
    | %%[a-z_]{3,40}%%                       # SEO plugins
    | ^%[a-z_]{4,40}%$ | ^\{[a-z_][\w.]{2,60}\}$
    | \[object\ Object\] | ^undefined$       # what JavaScript prints for a value that is not text
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LOCAL_URL = re.compile(
    r"(?:https?:)?//(?:(?:[\w-]+\.){0,4}localhost|127(?:\.\d{1,3}){3}|0\.0\.0\.0|\[::1\])(?::\d*)?(?:[/?#]|$)",
    re.IGNORECASE,
)
# The values of these are meant to be templates, or code.
_TEMPLATE_PROPERTIES = frozenset(["query", "target", "urlTemplate", "cssSelector", "xpath", "mathExpression"])
# The values of these are prose, which may quote a template.
_PROSE_PROPERTIES = frozenset(["articleBody", "reviewBody", "text", "transcript"])
_LONGEST_SEARCH = 1000  # characters


def placeholder_fault(collector: Collector, name: str, text: str) -> str | None:
    """Return a message if a property's value is a placeholder."""
    if _LOCAL_URL.match(text):
        page_url = collector.markup.tree.base_url
        # A page that is itself served from this machine is right to name it.
        is_fault = not (page_url and _LOCAL_URL.match(page_url)) and " " not in text
        return f"{name} {quoted(text)} is on a development server" if is_fault else None
    if name in _TEMPLATE_PROPERTIES:
        return None
    found = _VARIABLE.match(text) if name in _PROSE_PROPERTIES else _VARIABLE.search(text, 0, _LONGEST_SEARCH)
    if found is None:
        return None
    # Among other words, it may be TeX, or the subject of a page about programming.
    if found[0] != text and ("\\" in text or collector.has_code_sample):
        return None
    return f"{name} has {quoted(found[0])} where a template should have put a value"


def check_placeholder(collector: Collector, statement: Statement) -> None:
    if message := placeholder_fault(collector, statement.name, statement.text):
        collector.on_value(statement, "placeholder", "error", message)


def check_id(collector: Collector, node: Resource) -> None:
    """Report a placeholder in an id, unless it is also a value, which is reported itself."""
    if node.suspect_id and not node.incoming and (message := placeholder_fault(collector, "@id", node.suspect_id)):
        collector.add(node.id_offset, "placeholder", "error", message, node.format, type_of(node), "@id")
