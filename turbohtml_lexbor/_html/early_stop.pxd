from .._base.span cimport Span

# How much of a page can affect its <meta> and <base> elements. Every token that starts in that much must be read.
cdef size_t needed_for_metas(Span html) noexcept nogil
