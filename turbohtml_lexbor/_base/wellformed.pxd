# What RDF asks of an IRI (RFC 3987) and of a language tag (BCP 47), and the mending of those that fall short.

from .span cimport Span
from .work cimport Work

cdef enum Verdict:
    WELL_FORMED
    MENDED  # it had one reading, which the result spells properly
    GARBLED  # it had none

# Set `out` to a well-formed IRI, for one that has a scheme, and return a Verdict. What cannot stand where it is gets
# percent-encoded. In a host or a port, that only makes it well-formed, and the verdict is GARBLED.
cdef int mend_iri(Work* work, Span iri, Span* out) except -1 nogil

# The same for a language tag, such as en_US. `out` is absent for one that is GARBLED.
cdef int mend_language(Work* work, Span tag, Span* out) except -1 nogil

# Whether it is one of the two datatypes that only a literal with a language can have.
cdef bint needs_language(Span datatype) noexcept nogil
