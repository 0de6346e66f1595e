"""Lets a call that wants only OpenGraph, Dublin Core or JSON-LD leave the rest of the page unparsed.

Why it is safe: a <meta>, <base> or <script> comes only from a tag spelled with those letters, since tag names have no
character references. Later markup cannot change such an element's attributes or its order among the others, and
only <frameset>, which replaces the body, can remove one. So nothing after the last of these spellings matters, once
any script there has ended. A spelling inside a script or a comment merely makes the parser read further than it had to.
"""

from .._base.span cimport after, between, byte, starts_with_folded
from .parser cimport Scans, scans
from .positions cimport past_tag
from .shortcuts cimport PLAIN, shortcuts


cdef bint may_be_json_ld(Span tag) noexcept nogil:
    """The type has `+json`. A letter has no named reference, so it is either written or given by number."""
    cdef size_t index
    for index in range(tag.length):
        if tag.data[index] in b"+&" and (
            starts_with_folded(after(tag, index), b"+json") or starts_with_folded(after(tag, index), b"&#")
            or starts_with_folded(after(tag, index), b"&plus;")
        ):
            return True
    return False


cdef size_t needed_bytes(Span html, Wanted wanted) noexcept nogil:
    cdef const Scans* vectors = scans()
    cdef const byte* end = html.data + html.length
    cdef size_t at = 0, needed = 0, script_end = 0
    cdef Span rest
    if wanted == WHOLE_PAGE or shortcuts() == PLAIN:
        return html.length
    while True:
        at = vectors.find_head_tag(html.data + at, end) - html.data + 1
        if at > html.length:
            return needed
        rest = after(html, at)
        if starts_with_folded(rest, b"meta"):
            needed = needed if starts_with_folded(rest, b"metadata") else at  # which is common in inline SVG
        elif starts_with_folded(rest, b"base") or starts_with_folded(rest, b"frameset"):
            needed = at
        elif wanted == METAS_AND_JSON_LD and starts_with_folded(rest, b"script"):
            if at < script_end:  # one spelling within another, which would take quadratic time to follow
                needed = at
            else:
                script_end = past_tag(html, at)
                needed = at if may_be_json_ld(between(html, at, script_end)) else needed
