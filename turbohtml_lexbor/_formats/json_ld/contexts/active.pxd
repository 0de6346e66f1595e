# The active context, and IRI expansion. Sections and steps are those of the JSON-LD 1.1 API.
#
# A context is a layer of terms over the one that it was made from, so making one copies no terms. Once another
# context or a frame of the expansion refers to it, it no longer changes.

from ...._base.span cimport Span, absent, starts_with
from ...._base.table cimport Table, new_table, table_get
from ...._base.work cimport Work, allocate, visit
from ..keywords cimport NO_KEYWORD, Keyword
from ..processor cimport Processor
from ..reader cimport Json

# What a string expands to: a keyword, or else an IRI or a blank node's label, or else null, for which `iri` is absent.
cdef struct Name:
    Keyword keyword
    Span iri

# Definition.flags
cdef enum:
    IS_PREFIX = 1
    IS_PROTECTED = 2
    IS_REVERSE_PROPERTY = 4
    HAS_LANGUAGE = 8  # which may be null
    IS_REMOVED = 16  # it only hides the definition in a lower layer
    IS_BUILT_IN = 32  # from schema.org's context

cdef struct Definition:
    Name mapping
    Name type
    Span language
    Span direction  # as written. It makes no difference to RDF, and is kept only to compare protected terms
    Span index
    Span nest
    Json* context  # the scoped one, or NULL
    Span base_url  # of the document that has the scoped context
    unsigned int container  # a set of keywords
    unsigned int flags

cdef struct Context:
    Table terms
    const Context* below  # the next layer that has terms
    const Context* previous  # what to go back to in a nested node, after a context that does not propagate
    Span base
    Span vocabulary
    Span language
    size_t protected_count
    bint has_scoped_contexts
    bint is_blank  # nothing has given it terms or a vocabulary, or tried to
    bint is_incomplete  # a remote context that went into it could not be had

# How to expand, as bits.
cdef enum:
    VOCABULARY = 1
    DOCUMENT_RELATIVE = 2

# Section 5.2. It is `expand_unmapped` for a value that is no keyword and no term: steps 6 to 9.
cdef int expand_iri(Processor* processor, const Context* active, Span value, int how, Name* out) except -1 nogil
cdef int expand_unmapped(Processor* processor, const Context* active, Span value, int how, Span* out) except -1 nogil

cdef int resolve_reference(Processor* processor, Span base, Span reference, Span* out) except -1 nogil

# The prefix of what could be a compact IRI, or absent.
cdef Span prefix_of(Span value) noexcept nogil

# Whether the text has a scheme, and none of the ASCII characters that an IRI cannot have.
cdef bint is_iri(Span text) noexcept nogil


cdef inline bint is_null(Name name) noexcept nogil:
    return name.keyword == NO_KEYWORD and name.iri.data == NULL


cdef inline bint is_blank_label(Span text) noexcept nogil:
    return starts_with(text, b"_:")


cdef inline const Context* top_layer(const Context* context) noexcept nogil:
    return context if context.terms.count else context.below


cdef inline Context* derive(Work* work, const Context* context) except NULL nogil:
    cdef Context* made = <Context*>allocate(work, sizeof(Context))
    made[0] = context[0]
    made.terms = new_table()
    made.below = top_layer(context)
    return made


cdef inline Context* initial_context(Work* work, Span base) except NULL nogil:
    cdef Context* made = <Context*>allocate(work, sizeof(Context))
    made.base = base
    made.is_blank = True
    return made


cdef inline const Definition* definition_of(Work* work, const Context* context, Span term) except <Definition*>1 nogil:
    cdef const Definition* found
    while context != NULL:
        found = <const Definition*>table_get(work, &context.terms, term)
        if found != NULL:
            return found if not found.flags & IS_REMOVED else NULL
        visit(work)
        context = context.below
    return NULL
