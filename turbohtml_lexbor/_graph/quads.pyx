"""Validate a store, and give it out as N-Quads or as records."""

cimport cython
from cpython.object cimport PyObject
from libc.string cimport memcpy, memset

from .._base.bounds cimport raise_limit
from .._base.ntriples cimport (
    REPAIRED, UNREPAIRABLE, WELL_FORMED, absolute_iri, append_iri, append_rdf_literal, needs_language, repair_language,
)
from .._base.record cimport new_record
from .._base.span cimport (
    Span, absent, after, before, byte, equals, find, is_digit, is_letter, literal, same, starts_with_folded, to_str,
    trim,
)
from .._base.table cimport Table, table_add, table_slot
from .._base.url cimport archived_url, scheme_length
from .._base.work cimport (
    Buffer, Work, allocate, append, append_byte, append_literal, append_number, concatenate, contents, new_buffer,
    spend,
)
from .._html.dom cimport Position, locate
from .._html.tree cimport Tree
from .store cimport (
    BLANK_TERM, FROM_JSON_LD, IRI_TERM, LITERAL_TERM, NOT_RDF, REPAIR, TERM_FAULT, Fault, Statement, Store, Term,
    fault_at, fault_count, iri_term, new_literal, report, schema_org_name, statement_at, statement_count,
)

from .._base.records import GRAPH_FORMATS, Literal, Problem, Quad

include "validate.pxi"

cdef tuple FORMAT_NAMES = GRAPH_FORMATS

cdef enum:
    QUAD_COST = 128  # what its objects count for in the budget, beside the length of its line


cdef inline int label(Work* work, Term* term, Span prefix, size_t* count) except -1 nogil:
    """Label the term if it is a blank node, and clear its note."""
    cdef Buffer text = new_buffer()
    if term == NULL:
        return 0
    term.note = NULL
    if term.datatype != NULL:
        term.datatype.note = NULL
    if term.kind == BLANK_TERM and term.text.data == NULL:
        append_literal(work, &text, b"_:")
        append(work, &text, prefix)
        append_number(work, &text, count[0], 1)
        term.text = contents(&text)
        count[0] += 1
    return 0


cdef int label_blank_nodes(Store* store, Span prefix) except -1 nogil:
    cdef size_t index, count = 0
    cdef Statement* statement
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        label(store.work, statement.subject, prefix, &count)
        label(store.work, statement.predicate, prefix, &count)
        label(store.work, statement.object, prefix, &count)
        label(store.work, statement.graph, prefix, &count)
    return 0


cdef int write_term(Work* work, Buffer* out, const Term* term) except -1 nogil:
    if term.kind == IRI_TERM:
        append_iri(work, out, term.text)
    elif term.kind == BLANK_TERM:
        append(work, out, term.text)
    else:
        append_rdf_literal(work, out, term.text, term.language, term.datatype.text if term.datatype else absent())
    return append_byte(work, out, c' ')


cdef int write_nquads(Store* store, Buffer* out) except -1 nogil:
    """The lines are output, which has a budget of its own."""
    cdef size_t index
    cdef Statement* statement
    store.work.spent = 0
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        write_term(store.work, out, statement.subject)
        write_term(store.work, out, statement.predicate)
        write_term(store.work, out, statement.object)
        if statement.graph != NULL:
            write_term(store.work, out, statement.graph)
        append_literal(store.work, out, b".\n")
    return 0


cdef object term_object(Work* work, Term* term):
    """Make a term's object once, and then borrow it from the first record. Each use is charged, as if written."""
    if term == NULL:
        return None
    work.output += term.text.length + term.language.length + (term.datatype.text.length if term.datatype else 0)
    if term.note != NULL:
        return <object>term.note
    if term.kind == LITERAL_TERM:
        language = to_str(term.language) if term.language.length else None
        made = new_record(Literal, (to_str(term.text), language, term_object(work, term.datatype)))
    else:
        made = to_str(term.text)
    term.note = <PyObject*>made
    return made


cdef list build_quads(Tree tree, Store* store):
    cdef Work* work = store.work
    cdef list quads = []
    cdef size_t index
    cdef Statement* statement
    cdef Position position
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        with cython.critical_section(tree):
            locate(&tree.work, &tree.page, &tree.lines, statement.value_offset, &position)
        quads.append(new_record(Quad, (
            term_object(work, statement.subject),
            term_object(work, statement.predicate),
            term_object(work, statement.object),
            term_object(work, statement.graph),
            FORMAT_NAMES[statement.format],
            <object>position.line if position.line else None,
            <object>position.column if position.line else None,
        )))
        work.output += QUAD_COST
        if work.output > work.budget:
            raise_limit(b"max_extraction", work.budget)
    return quads


cdef list problems_of(Tree tree, const Store* store):
    cdef const Fault* fault
    cdef size_t index
    cdef list problems = []
    for _, _, index in sorted(
        [(fault_at(store, index).format, fault_at(store, index).offset, index) for index in range(fault_count(store))]
    ):
        fault = fault_at(store, index)
        line, column = tree.locate(fault.offset)
        fields = [FORMAT_NAMES[fault.format], to_str(fault.message), fault.is_repaired, line, column]
        problems.append(new_record(Problem, fields))
    return problems
