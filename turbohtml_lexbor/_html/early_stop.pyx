"""Lets a call that wants only OpenGraph or Dublin Core leave the rest of the page unparsed.

Why it is safe: a <meta> or <base> comes only from a tag spelled with those letters, since tag names have no
character references. Later markup cannot change such an element's attributes or its order among the others, and
only <frameset>, which replaces the body, can remove one. So nothing after the last of the three spellings matters.
A spelling inside a script or a comment merely makes the parser read further than it had to.
"""

from .._base.span cimport byte, span, starts_with_folded
from .shortcuts cimport SSE2, shortcuts

cdef extern from "_html/scan.h" nogil:
    const byte* th_find_head_tag(const byte* p, const byte* end, bint vector)


cdef size_t needed_for_metas(Span html) noexcept nogil:
    cdef const byte* at = html.data
    cdef const byte* end = html.data + html.length
    cdef bint vector = shortcuts() >= SSE2
    cdef size_t needed = 0
    cdef Span rest
    while True:
        at = th_find_head_tag(at, end, vector)
        if at == end:
            return needed
        at += 1
        rest = span(at, end - at)
        if starts_with_folded(rest, b"metadata"):  # common in inline SVG
            continue
        if (
            starts_with_folded(rest, b"meta") or starts_with_folded(rest, b"base")
            or starts_with_folded(rest, b"frameset")
        ):
            needed = at - html.data
