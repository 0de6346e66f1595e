from .._base.span cimport Span

# What of a page will be read. Each includes the next.
cdef enum Wanted:
    WHOLE_PAGE
    METAS_AND_JSON_LD
    METAS  # <meta> and <base>

# How many of the page's bytes can start a token that matters.
cdef size_t needed_bytes(Span html, Wanted wanted) noexcept nogil
