from .span cimport Span
from .work cimport Buffer, Work

# Set `out` to a well-formed absolute IRI for any text, and return the Verdict on it. A relative one is read against
# https://unknown.invalid/, which does not count as mending.
cdef int absolute_iri(Work* work, Span iri, Span* out) except -1 nogil

# These two write what they are given, so IRIs and tags must be well-formed. A datatype wins over a language.
cdef int append_iri(Work* work, Buffer* out, Span iri) except -1 nogil
cdef int append_rdf_literal(Work* work, Buffer* out, Span text, Span language, Span datatype) except -1 nogil
