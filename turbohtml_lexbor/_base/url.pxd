from .span cimport Span
from .work cimport Buffer, Work

# The five components of RFC 3986, without their delimiters. All but the path can be absent.
cdef struct URL:
    Span scheme
    Span authority
    Span path
    Span query
    Span fragment

# A way to set `out` to `reference` as read against `base`. With an absent base, that is the reference as written.
ctypedef int (*Resolver)(Work* work, Span base, Span reference, Span* out) except -1 nogil

cdef URL split(Span text) noexcept nogil
cdef size_t scheme_length(Span text) noexcept nogil
cdef bint has_broken_host(const URL* url) noexcept nogil
cdef bint is_absolute(Span text) noexcept nogil
cdef int append_url(Work* work, Buffer* out, const URL* url) except -1 nogil
cdef int remove_dot_segments(Work* work, Span path, Span* out) except -1 nogil

# This is the Resolver of RFC 3986, section 5.2. It trims the reference, and leaves one with a broken host as written.
cdef int resolve_iri(Work* work, Span base, Span reference, Span* out) except -1 nogil

# Do the same for a URL in HTML, which is first read as a browser does: see `read_as_browsers_do`.
cdef int resolve(Work* work, Span base, Span reference, Span* out) except -1 nogil

# Return the `base_url` argument of a public function, checked. The span borrows from the string.
cdef Span checked_base_url(object base_url) except *

cdef int percent_decode(Work* work, Span text, Span* out) except -1 nogil

# Return the URL of which this is a web archive's copy, or an absent span. Archives rewrite the URLs in the pages that
# they serve, also those that only name a vocabulary: https://web.archive.org/web/20200808063632/http://schema.org.
cdef Span archived_url(Span url) noexcept nogil
