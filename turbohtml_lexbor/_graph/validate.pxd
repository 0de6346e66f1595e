from .store cimport Store

# Make a filled store an RDF dataset: every IRI absolute and well-formed, and every language tag too. What is mended or
# left out gets a fault. With `unifies`, schema.org's IRIs all start with https://schema.org/. Terms' notes are used up.
cdef int validate(Store* store, bint unifies, bint has_base_url) except -1 nogil
