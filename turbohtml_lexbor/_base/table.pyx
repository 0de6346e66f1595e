"""An open-addressing hash table. Probes are charged to the budget, so colliding keys cannot stall it."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from .span cimport Span, absent, after, or_empty, same
from .work cimport Work, Workspace, allocate, keep_str, spend, unmetered_workspace

cdef uint64_t MULTIPLIER = 0x9E3779B97F4A7C15ULL


cdef inline size_t hash_of(Span key) noexcept nogil:
    cdef uint64_t mixed = key.length, word = 0
    cdef size_t index
    while key.length >= 8:
        memcpy(&word, key.data, 8)
        mixed = (mixed ^ word) * MULTIPLIER
        mixed ^= mixed >> 29
        key = after(key, 8)
    word = 0
    for index in range(key.length):
        word = word << 8 | key.data[index]
    mixed = (mixed ^ word) * MULTIPLIER
    mixed = (mixed ^ mixed >> 32) * MULTIPLIER
    return <size_t>(mixed ^ mixed >> 32)


cdef Entry* probe(Work* work, const Table* table, Span key, size_t hashed) except NULL nogil:
    """Return the entry that holds the key, or the free one where it belongs."""
    cdef size_t index = hashed
    cdef Entry* entry
    while True:
        entry = &table.entries[index & (table.capacity - 1)]
        if entry.key.data == NULL or (entry.hash == hashed and same(entry.key, key)):
            return entry
        spend(work, 1 + (key.length if entry.hash == hashed else 0))
        index += 1


cdef int enlarge(Work* work, Table* table) except -1 nogil:
    cdef Table old = table[0]
    cdef size_t index, capacity = max(8, 2 * old.capacity)
    cdef Entry* entry
    table.entries = <Entry*>allocate(work, capacity * sizeof(Entry))
    table.capacity = capacity
    for index in range(old.capacity):
        entry = &old.entries[index]
        if entry.key.data != NULL:
            probe(work, table, entry.key, entry.hash)[0] = entry[0]
    return 0


cdef int table_reserve(Work* work, Table* table, size_t count) except -1 nogil:
    cdef size_t capacity = 8
    while 4 * count >= 3 * capacity:
        capacity *= 2
    table.entries = <Entry*>allocate(work, capacity * sizeof(Entry))
    table.capacity = capacity
    return 0


cdef void** table_slot(Work* work, Table* table, Span key) except NULL nogil:
    spend(work, 1 + key.length // 8)
    if 4 * table.count >= 3 * table.capacity:
        enlarge(work, table)
    cdef size_t hashed = hash_of(key)
    cdef Entry* entry = probe(work, table, key, hashed)
    if entry.key.data == NULL:
        entry.key = or_empty(key)
        entry.hash = hashed
        table.count += 1
    return &entry.value


cdef void* table_get(Work* work, const Table* table, Span key) except <void*>1 nogil:
    if table.count == 0:
        return NULL
    spend(work, 1 + key.length // 8)
    return probe(work, table, key, hash_of(key)).value


# A Lookup lets a vocabulary be written as a Python dict and read without the GIL.

cdef Workspace shared = unmetered_workspace()  # lookups are made at import and last as long as the process


@cython.final
cdef class Lookup:
    def __cinit__(self, dict entries not None):
        cdef Span* value
        with cython.critical_section(shared):  # two threads can each be importing a module
            for name, text in entries.items():
                value = <Span*>allocate(&shared.work, sizeof(Span))
                value[0] = keep_str(&shared.work, text)
                table_slot(&shared.work, &self.table, keep_str(&shared.work, name))[0] = value


cdef Span look_up(const Table* table, Span key) noexcept nogil:
    cdef Work unmetered  # the keys are ours, so a page cannot make them collide
    unmetered.spent = 0
    unmetered.budget = unmetered.checkpoint = <size_t>-1
    cdef Span* value = <Span*>table_get(&unmetered, table, key)
    return value[0] if value != NULL else absent()
