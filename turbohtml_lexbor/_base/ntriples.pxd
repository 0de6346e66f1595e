from .span cimport Span
from .work cimport Buffer, Work

# How a text stands to what RDF asks of an IRI (RFC 3987) or of a language tag (BCP 47).
cdef enum Validity:
    WELL_FORMED
    REPAIRED  # it had one reading, which the result has
    UNREPAIRABLE  # it had none

# Set `out` to a well-formed absolute IRI for any text, and return its Validity. A relative one is read against
# https://unknown.invalid/, which does not count as repairing.
cdef int absolute_iri(Work* work, Span iri, Span* out) except -1 nogil

# These two write what they are given, so IRIs and tags must be well-formed. A datatype wins over a language.
cdef int append_iri(Work* work, Buffer* out, Span iri) except -1 nogil
cdef int append_rdf_literal(Work* work, Buffer* out, Span text, Span language, Span datatype) except -1 nogil

# Do as `absolute_iri` for a language tag, such as en_US. `out` is absent for one that is UNREPAIRABLE.
cdef int repair_language(Work* work, Span tag, Span* out) except -1 nogil

# Return whether it is one of the two datatypes that only a literal with a language can have.
cdef bint needs_language(Span datatype) noexcept nogil
