"""Keep the credentials in a URL out of results and messages."""

import re

# It is compiled on first use, since few programs have any.
_CREDENTIALS = r"""(?ix)
    (?<![^\s'":])  # a URL starts the text, a quotation or a link of an fsspec chain: not one in another's path or query
    (?:
        (?P<scheme>[a-z][a-z0-9+.-]{0,30}:/+) [^\s/?\#:\[]* : (?![\s:])
        (?: [^/?\#\n]*@ | (?!\d*(?:[/?\#\s:]|$)) \S{0,999}@ )  # it may have / ? or #, if it cannot be a port
      | (?P<web>https?:/+) [^\s/?\#]*@  # a user name alone is often a token
      | ^ (?!mailto:) [^\s/\\@:]+ : [^\s/\\@:]+ @  # typed without a scheme
    )
"""


def without_passwords(text: str) -> str:
    """Remove the user name and password from a URL, which need not be valid, or from each URL in a message."""
    return re.sub(_CREDENTIALS, r"\g<web>\g<scheme>", text) if "@" in text else text
