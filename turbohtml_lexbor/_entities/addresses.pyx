"""Relative URLs in a page's values."""

cimport cython

from .._base.span cimport after, borrow_str, byte, contains, span, starts_with, starts_with_folded, to_str
from .._base.url cimport resolve, scheme_length
from .._base.work cimport new_workspace
from .._html.dom cimport effective_base

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object text)


cdef bint is_finished(Span url) noexcept:
    """Whether a browser would take the URL as it is written, but for normalising it."""
    cdef size_t scheme = scheme_length(url)
    return scheme and starts_with(after(url, scheme), b"://") and not (
        contains(url, c'\\') or contains(url, c'\t') or contains(url, c'\n') or contains(url, c'\r')
    )


@cython.final
cdef class Addresses:
    cpdef str absolute(self, url):
        """A URL as read against the page's base. It stays as written if the caller gave no `base_url`."""
        if self.base.data == NULL:
            return str(url)
        cdef str written = str(url)
        cdef bytes encoded = None if PyUnicode_IS_ASCII(written) else written.encode(errors="replace")
        cdef Span text = borrow_str(written) if encoded is None else span(<const byte*>encoded, len(encoded))
        if is_finished(text):
            return written
        resolve(&self.space.work, self.base, text, &text)
        return to_str(text)


cdef Addresses addresses_in(Tree tree, Span base_url):
    cdef Addresses made = Addresses.__new__(Addresses)
    made.space = new_workspace(&tree.bounds)
    effective_base(&made.space.work, &tree.page, base_url, False, &made.base)
    # People follow these addresses, so the page may not move them to another kind of scheme.
    if not (starts_with_folded(made.base, b"http://") or starts_with_folded(made.base, b"https://")):
        made.base = base_url
    return made
