# The contexts that a page names by URL: the caller's, and schema.org's. Nothing is fetched.

from ...._base.span cimport Span
from ..processor cimport Processor
from ..reader cimport Json
from .active cimport Context

cdef struct Remote:
    Span url
    Json* context  # what the document has under "@context"; NULL if it cannot be had
    const char* code  # then, why not
    bint is_misgiven  # the caller has a text for it, which is not JSON
    const Context* ready  # for schema.org's, the result of processing it

# The context that a string names, or NULL after refusing it.
cdef const Remote* load_context(Processor* processor, const Json* name, Span base_url) except <Remote*>1 nogil

# schema.org's context, which is processed when it is first wanted and then shared by all pages and threads.
cdef const Remote* schema_org() except NULL nogil

# The `contexts` argument of a public function, checked.
cdef dict checked_contexts(object contexts)
