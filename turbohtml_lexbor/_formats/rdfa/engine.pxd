# RDFa Core's processing sequence. What a host language adds to it or changes in it is a `Host`.

from libc.stdint cimport uintptr_t

from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.url cimport Resolver
from ..._base.work cimport Buffer, Work
from ..._graph.store cimport Store, Term
from ..._html.lexbor cimport Node
from ..._html.page cimport Page

# Prefix mappings, and the expansion of terms and CURIEs (RDFa Core, section 7.4).

cdef struct Mapping:
    Span prefix
    Span iri
    bint is_xmlns
    Mapping* shadowed

cdef struct Names:
    Work* work
    const Table* initial_prefixes  # the tables of two Lookups
    const Table* terms
    Table mappings  # each prefix's innermost Mapping
    Buffer declared  # the Mappings in scope, outermost first
    Buffer* record  # if not NULL, gets the prefix and IRI Spans of each declaration and each use

cdef int declare(Names* names, Span prefix, Span iri, bint is_xmlns) except -1 nogil

cdef bint is_name(Span text, bint allows_slash) noexcept nogil


# An element's attributes, absent where it has none.
cdef struct Attributes:
    Span about, resource, href, src, typeof_, property, rel, rev, content, datatype, datetime, inlist
    Span vocab, prefix, role, lang, xml_lang, xml_base

# The evaluation context that an element gives its children.
cdef struct Context:
    Node* element
    Term* parent_subject
    Term* parent_object
    Buffer incomplete_triples
    size_t list_mapping  # a number that the lists of the parent object share
    Span base
    Span language
    Span vocabulary
    size_t outer_mappings  # how much of Names.declared outlives the element

# The local values of the element in hand.
cdef struct Local:
    Node* element
    size_t offset
    Attributes at
    Context context
    Term* new_subject
    Term* current_object
    Term* typed_resource
    Term* linked  # what resource, href or src gave, and as which text
    Span link
    size_t list_mapping
    bint stands_for_parent  # it is about its parent's object unless it names another, and typeof makes no blank node
    bint skip_element

cdef enum Expansion:
    IGNORED
    EXPANDED
    AS_WRITTEN  # it has no IRI, and the store wants it all the same

cdef struct Engine

cdef struct Host:
    const Table* initial_prefixes
    const Table* terms
    uintptr_t wanted  # the walk's flags for the elements that can make a statement, and for their ancestors
    Resolver resolve
    int (*declare)(Names* names, Span prefix, Span iri, bint is_xmlns) except -1 nogil
    # Before step 2: set the base and the language, and change the attributes as the host reads them.
    int (*prepare)(Engine* engine, Local* local) except -1 nogil
    # Steps 5 and 6.
    int (*establish_subject)(Engine* engine, Local* local) except -1 nogil
    # Expand a TERMorCURIEorAbsIRI in place and return an Expansion.
    int (*expand)(Engine* engine, Local* local, Span* name) except -1 nogil
    # Step 11's current property value.
    Term* (*property_value)(Engine* engine, Local* local) except NULL nogil
    int (*markup_literal)(Names* names, Node* element, bint as_xml, Span* out) except -1 nogil

cdef struct Options:
    const Host* host
    Span base
    Span document_url  # for what a relative prefix expands to, which <base> does not affect
    bint reports  # add a fault for each property or type that has no IRI
    Buffer* prefix_record  # see Names.record

cdef struct Engine:
    Work* work
    Store* store
    const Page* page
    const Host* host
    const Options* options
    Names names
    Table blank_nodes
    Table collections
    Buffer collections_in_order
    size_t list_mapping_count
    Table reported

# Run the processing sequence on the page. The statements belong to no description.
cdef int process_page(Store* store, const Page* page, const Options* options) except -1 nogil

# Core's own steps, for a Host to use as they are or to build on.
cdef int establish_subject(Engine* engine, Local* local) except -1 nogil
cdef int expand(Engine* engine, Local* local, Span* name) except -1 nogil

# These are the two halves of step 11. The first gives NULL if the value is a literal. The second takes the element's
# text if `text` is absent, and `datatype` unless the element names one.
cdef Term* resource_value(Engine* engine, Local* local) except <Term*>1 nogil
cdef Term* literal_value(Engine* engine, Local* local, Span text, Span datatype) except NULL nogil

cdef Term* named_resource(Store* store, Span iri) except NULL nogil

# Return the resource for an IRI, as in href, and for a SafeCURIEorCURIEorIRI, as in about. NULL if the value is absent,
# or is a safe CURIE that has no expansion.
cdef Term* iri_resource(Engine* engine, Local* local, Span value) except <Term*>1 nogil
cdef Term* curie_or_iri_resource(Engine* engine, Local* local, Span value) except <Term*>1 nogil

# Set `iri` to a CURIE's expansion and return True, if it has one.
cdef int absolute_curie(Engine* engine, Span curie, Span* iri) except -1 nogil


cdef inline bint present(Span value) noexcept nogil:
    return value.data != NULL


cdef inline bint has_links(const Local* local) noexcept nogil:
    return present(local.at.rel) or present(local.at.rev)
