"""Passes over the statements of a store."""

from libc.string cimport memcpy

from .._base.span cimport byte, span
from .._base.table cimport Table, new_table, table_add, table_reserve
from .._base.work cimport allocate, spend
from .store cimport LITERAL_TERM, Statement, Term, statement_at, statement_count

# What tells one statement from another. A literal's language and text follow it.
cdef struct Identity:
    Term* subject
    Term* predicate
    Term* resource
    Term* datatype
    Term* graph
    size_t format
    size_t language_length


cdef void link_subjects(Store* store, size_t start) noexcept nogil:
    cdef size_t index
    cdef Statement* statement
    for index in range(start, statement_count(store)):
        statement = statement_at(store, index)
        statement.subject.first_about = NULL
        if statement.object != NULL:
            statement.object.first_about = NULL
    for index in reversed(range(start, statement_count(store))):
        statement = statement_at(store, index)
        statement.next_about = statement.subject.first_about
        statement.subject.first_about = statement


cdef int is_new(Store* store, Table* seen, const Statement* statement, size_t format) except -1 nogil:
    cdef Term* value = statement.object
    cdef bint is_literal = value.kind == LITERAL_TERM
    cdef Term* resource = NULL if is_literal else value
    cdef size_t size = sizeof(Identity) + (value.language.length + value.text.length if is_literal else 0)
    cdef Identity* key = <Identity*>allocate(store.work, size)
    key[0] = Identity(
        statement.subject, statement.predicate, resource, value.datatype, statement.graph, format,
        value.language.length,
    )
    if value.language.length:
        memcpy(key + 1, value.language.data, value.language.length)
    if is_literal and value.text.length:
        spend(store.work, value.text.length // 2)
        memcpy(<byte*>(key + 1) + value.language.length, value.text.data, value.text.length)
    return table_add(store.work, seen, span(<const byte*>key, size))


cdef int remove_repeats(Store* store, bint across_formats) except -1 nogil:
    cdef Table seen = new_table()
    cdef size_t index, kept = 0
    cdef Statement* statement
    table_reserve(store.work, &seen, statement_count(store))
    for index in range(statement_count(store)):
        statement = statement_at(store, index)
        if is_new(store, &seen, statement, 0 if across_formats else <size_t>statement.format):
            (<Statement**>store.statements.data)[kept] = statement
            kept += 1
    store.statements.length = kept * sizeof(Statement*)
    return 0
