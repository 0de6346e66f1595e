# The statements of one page, from every format. All of it lives in a Work's memory, and borrows from the page.
#
# It is read in two ways. As RDF it is `statements`, in page order, repeats included. As the page wrote it, it is a tree
# of descriptions, each with its own statements. Nothing is validated as it is added: see validate.pxi.

from .._base.span cimport Span, literal
from .._base.table cimport Table
from .._base.work cimport Buffer, Work, allocate, pointer_at, pointer_count, push_pointer
from .._html.lexbor cimport Node

# In the order of `_base.records.GRAPH_FORMATS`. A set of formats has the bit `1 << format` for each.
cdef enum Format:
    FROM_JSON_LD, FROM_MICRODATA, FROM_RDFA

# The `errors` argument.
cdef enum Mode:
    REPAIR, SKIP, STRICT

cdef struct Statement

cdef enum TermKind:
    IRI_TERM, BLANK_TERM, LITERAL_TERM

# Equal IRIs are one Term, so pointers compare them. Literals are not shared, since most are never compared.
cdef struct Term:
    TermKind kind
    unsigned int number  # of a blank node, counting from 0
    Span text  # a literal's lexical form, or an IRI, which may be relative or ill-formed. See `term_name`
    Span language  # as written, or absent
    Term* datatype  # NULL for a plain string and for one with a language
    Statement* first_about  # the first with this subject, once `link_subjects` has run
    void* note  # for whichever pass is reading the store. The formats leave it NULL

# Statement.flags
cdef enum:
    IS_TYPE = 1  # from @type, itemtype or typeof
    IS_REVERSE = 2  # from @reverse, itemprop-reverse or rev: what is described is the object, and the value the subject
    IN_LIST = 4  # the value is a member of a list
    NOT_RDF = 8  # it says what the page wrote, and is no statement of the graph: a list's member, for one
    IS_TENTATIVE = 16  # from a rel or rev that has no IRI, as rel="nofollow" has not
    IS_NUMBER = 32  # the value is a JSON number
    IS_BOOLEAN = 64  # the value is JSON's true or false

# One place where the page describes a subject: a JSON object, or an element. A subject can have any number of them.
cdef struct Description:
    Term* subject
    Term* graph  # NULL for the default graph
    Span id  # the @id, itemid, about or resource as written, or absent
    Description* parent  # the one that it is written in, or NULL
    Statement* holder  # the parent's first statement that has it as its value; NULL in a @graph or at the top
    Statement* first  # its own statements, in page order
    Statement* last
    Node* element  # for JSON-LD, the script
    size_t offset  # of the `{` or `<`
    size_t id_offset  # of the id's value, or of the element
    Format format
    bint is_reference  # it only names its subject, as {"@id": "#a"} does
    void* note  # as for a Term

cdef struct Statement:
    Term* subject
    Term* predicate  # NULL if the name has no IRI, which happens only in a store that is `as_written`
    Term* object
    Term* graph  # NULL for the default graph
    Description* description  # where it is written. NULL for what only RDF needs, such as the cells of a list
    Description* nested  # the value's description, if that is written in the value's place
    Statement* next  # in the description
    Statement* next_about  # with the same subject, once `link_subjects` has run
    Span name  # the key or the attribute's token, as written
    Span original_text  # the value before any expansion or resolution, or absent for a nested description
    Node* element  # the one that has the attribute; for JSON-LD, the script
    size_t name_offset  # in the page, or NOWHERE. Both are the element's `<` in Microdata and RDFa
    size_t value_offset
    Format format
    unsigned int flags

cdef enum FaultKind:
    JSON_FAULT  # a block that is not JSON as it is written
    SYNTAX_FAULT  # a block or a context that is JSON, but was repaired or skipped
    LOADING_FAULT  # a remote context that is not at hand, which is no fault of the page's
    TERM_FAULT  # an IRI or a language tag that RDF cannot hold as it is written
    MARKUP_FAULT  # Microdata or RDFa that makes no statement as it is written
    REFERENCE_FAULT  # an itemref that names no element

# What becomes a Problem.
cdef struct Fault:
    FaultKind kind
    Format format
    bint is_repaired
    Span message
    size_t offset
    Description* description  # for a REFERENCE_FAULT, the item

cdef struct Store:
    Work* work
    Mode mode
    # For readers of what the page says, and not of RDF: values keep their original text, names with no IRI are kept,
    # and what only RDF needs may be left out.
    bint as_written
    Format format  # of what is being added
    Buffer statements  # pointers
    Buffer descriptions  # pointers, in page order within each format, so a parent comes before what it holds
    Buffer faults  # Faults
    Table iris
    Buffer scratch
    unsigned int blank_count
    Term* rdf_type

# How much a store held at some moment.
cdef struct Checkpoint:
    size_t statements, descriptions, faults

cdef int open_store(Store* store, Work* work, Mode mode, bint as_written) except -1 nogil

# The text must last as long as the Work. That of `joined_iri`, which is `start` and then `end`, need not.
cdef Term* iri_term(Store* store, Span text) except NULL nogil
cdef Term* joined_iri(Store* store, Span start, Span end) except NULL nogil

# Return a term of the RDF or XML Schema namespace, by its local name.
cdef Term* rdf_term(Store* store, const char* name) except NULL nogil
cdef Term* xsd_term(Store* store, const char* name) except NULL nogil

# Return the blank node that has this label among `labels`, which is the caller's scope for them and starts zeroed.
cdef Term* labelled_blank(Store* store, Table* labels, Span label) except NULL nogil

# Set `out` to a term's text. A blank node is given its label, such as `_:b0`, if it has none yet.
cdef int term_name(Store* store, Term* term, Span* out) except -1 nogil

# Report something in the format that is being added. The message is `start`, then `quoted` in quotes unless it is
# absent, then `end`. A long quotation is cut short, and its control characters are escaped.
cdef Fault* report(
    Store* store, FaultKind kind, bint is_repaired, size_t offset, const char* start, Span quoted, const char* end
) except NULL nogil

# Return the rest of an IRI in schema.org's namespace, however that is written: with http or https, www, capitals, no
# scheme, or a web archive's prefix. The result is absent for any other IRI.
cdef Span schema_org_name(Span iri) noexcept nogil


cdef inline Term* new_blank(Store* store) except NULL nogil:
    cdef Term* term = <Term*>allocate(store.work, sizeof(Term))
    term.kind = BLANK_TERM
    term.number = store.blank_count
    store.blank_count += 1
    return term


cdef inline Term* new_literal(Store* store, Span text, Span language, Term* datatype) except NULL nogil:
    cdef Term* term = <Term*>allocate(store.work, sizeof(Term))
    term.kind = LITERAL_TERM
    term.text = text
    term.language = language
    term.datatype = datatype
    return term


cdef inline Description* describe(
    Store* store, Term* subject, Description* parent, Node* element, size_t offset
) except NULL nogil:
    """Start a description, in its parent's graph."""
    cdef Description* description = <Description*>allocate(store.work, sizeof(Description))
    description.subject = subject
    description.graph = parent.graph if parent != NULL else NULL
    description.parent = parent
    description.element = element
    description.offset = description.id_offset = offset
    description.format = store.format
    push_pointer(store.work, &store.descriptions, description)
    return description


cdef inline Statement* state(
    Store* store, Term* subject, Term* predicate, Term* object, Term* graph, size_t offset
) except NULL nogil:
    """Add a statement that belongs to no description."""
    cdef Statement* statement = <Statement*>allocate(store.work, sizeof(Statement))
    statement.subject = subject
    statement.predicate = predicate
    statement.object = object
    statement.graph = graph
    statement.name_offset = statement.value_offset = offset
    statement.format = store.format
    push_pointer(store.work, &store.statements, statement)
    return statement


cdef inline Statement* state_in(
    Store* store, Description* description, Span name, Term* predicate, Term* value, unsigned int flags, size_t offset
) except NULL nogil:
    """Add a statement to a description. The caller goes on to set `original_text`, and whatever else differs."""
    cdef Statement* statement = state(store, description.subject, predicate, value, description.graph, offset)
    if flags & IS_REVERSE:
        statement.subject = value
        statement.object = description.subject
    statement.description = description
    statement.name = name
    statement.element = description.element
    statement.flags = flags
    if description.last == NULL:
        description.first = statement
    else:
        description.last.next = statement
    description.last = statement
    return statement


cdef inline void nest(Statement* statement, Description* value) noexcept nogil:
    """Note that the statement's value is described in its place."""
    statement.nested = value
    if value.holder == NULL and value.parent == statement.description:
        value.holder = statement


cdef inline Term* value_term(const Statement* statement) noexcept nogil:
    """Return what the page wrote as the value: the object, unless the statement is reversed."""
    return statement.subject if statement.flags & IS_REVERSE else statement.object


cdef inline size_t statement_count(const Store* store) noexcept nogil:
    return pointer_count(&store.statements)


cdef inline Statement* statement_at(const Store* store, size_t index) noexcept nogil:
    return <Statement*>pointer_at(&store.statements, index)


cdef inline size_t description_count(const Store* store) noexcept nogil:
    return pointer_count(&store.descriptions)


cdef inline Description* description_at(const Store* store, size_t index) noexcept nogil:
    return <Description*>pointer_at(&store.descriptions, index)


cdef inline size_t fault_count(const Store* store) noexcept nogil:
    return store.faults.length // sizeof(Fault)


cdef inline Fault* fault_at(const Store* store, size_t index) noexcept nogil:
    return <Fault*>store.faults.data + index


cdef inline Checkpoint checkpoint_of(const Store* store) noexcept nogil:
    return Checkpoint(store.statements.length, store.descriptions.length, store.faults.length)


cdef inline void roll_back(Store* store, Checkpoint checkpoint) noexcept nogil:
    """Take back what was added since the checkpoint. No description from before it may have been added to."""
    store.statements.length = checkpoint.statements
    store.descriptions.length = checkpoint.descriptions
    store.faults.length = checkpoint.faults


# Passes over the statements of a store.

# Chain the statements from index `start` on by their subjects: see `Term.first_about`. It holds until one is added.
cdef void link_subjects(Store* store, size_t start) noexcept nogil

# Of equal statements, keep only the first in `store.statements`: that of each format, unless `across_formats`.
# Descriptions keep all of theirs.
cdef int remove_repeats(Store* store, bint across_formats) except -1 nogil


# Return the IRI of the date, time or duration datatype whose lexical form the text has. Absent if there is none.
cdef Span time_datatype(Span text) noexcept nogil

# Return that of xsd:integer or xsd:double, for HTML's valid numbers, and an absent span for other text.
cdef Span number_datatype(Span text) noexcept nogil
