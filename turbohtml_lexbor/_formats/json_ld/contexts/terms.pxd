from ...._base.span cimport Span
from ...._base.work cimport Buffer, Work
from ..processor cimport Processor
from ..reader cimport Json
from .active cimport Context

# One object of a local context, with what it imports.
cdef struct LocalContext:
    const Json* own
    const Json* imported  # or NULL
    Span base_url
    bint is_protected
    bint overrides_protected

# Define its terms in `result`, and append a pointer to each Definition that has a scoped context to `scoped`.
cdef int define_terms(Processor* processor, Context* result, const LocalContext* local, Buffer* scoped) except -1 nogil

# Charge for going through a context or a definition, which can be applied any number of times.
cdef int spend_on_members(Work* work, const Json* value) except -1 nogil

# A namespace as it was meant, when repairing: one that ends with its host lacks a slash.
cdef int mend_namespace(Processor* processor, const Json* written, Span* namespace) except -1 nogil
