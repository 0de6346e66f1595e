"""Write a collector's Values as JSON."""

from libc.stdint cimport uint64_t
from libc.stdio cimport snprintf
from libc.string cimport memcpy

from .characters cimport REPLACEMENT_CHARACTER, is_control, is_surrogate, next_character
from .span cimport absent, between, equals, literal, or_empty
from .table cimport Table, new_table, table_slot
from .value cimport (
    DICT, FILLED_DICT, LIST, MICRODATA_ITEM, MICROFORMAT_ITEM, NAME, PROPERTIES, RDFA_ITEM, is_blank_text,
    microformat_keys, output_cost,
)
from .work cimport allocate, append, append_byte, append_literal, new_buffer, push, top

cdef enum:
    ORDINARY_DEPTH = 256  # deeper, it is for Python's recursion limit to say whether the value can be written

# The keys of each record's `to_dict()`, in order.
cdef const char* MICRODATA_KEYS[4]
cdef const char* RDFA_KEYS[4]
MICRODATA_KEYS[:] = [b"type", b"id", b"properties", NULL]
RDFA_KEYS[:] = [b"type", b"resource", b"properties", NULL]

# A value that waits to be written. Among PROPERTIES, only the first of each name has a key.
cdef struct Member:
    Span key
    const Value* value
    Member* next
    Member* last_of_key

# An array or an object that is being written.
cdef struct Open:
    Member* next
    const char* end
    bint has_lists  # each key has a list of values
    bint is_started


cdef int append_escape(Work* scratch, Buffer* out, unsigned int code) except -1 nogil:
    cdef const char* short_forms = b"btn.fr"
    cdef char[12] escape
    if code == c'"' or code == c'\\' or (8 <= code <= 13 and code != 11):
        append_byte(scratch, out, c'\\')
        return append_byte(scratch, out, code if code > 13 else <unsigned int>short_forms[code - 8])
    snprintf(escape, sizeof(escape), b"\\u%04x", code)
    return append_literal(scratch, out, escape)


cdef inline size_t past_plain_ascii(Span text, size_t at) noexcept nogil:
    """Skip printable ASCII other than quotes and backslashes. Eight bytes at a time save a tenth of a JSON row."""
    cdef uint64_t word, ones = 0x0101010101010101ULL
    while text.length - at >= 8:
        memcpy(&word, text.data + at, 8)
        # Each term sets the high bit of the first byte that is, in turn: below 32, above 126, a quote, a backslash.
        if ((word - ones * 32) | (word + ones) | word | ((word ^ ones * 34) - ones) | ((word ^ ones * 92) - ones)) & (
            ones * 0x80
        ):
            break
        at += 8
    while at < text.length and 32 <= text.data[at] < 0x7F and text.data[at] != c'"' and text.data[at] != c'\\':
        at += 1
    return at


cdef int append_string(Work* scratch, Buffer* out, Span text) except -1 nogil:
    cdef size_t start, at = 0, written = 0
    cdef unsigned int code
    text = or_empty(text)
    append_byte(scratch, out, c'"')
    while True:
        at = past_plain_ascii(text, at)
        if at == text.length:
            break
        start = at
        code = next_character(text, &at)
        if is_surrogate(code) or (code == REPLACEMENT_CHARACTER and at == start + 1):
            return False
        if code < 0x80 or is_control(code):
            append(scratch, out, between(text, written, start))
            append_escape(scratch, out, code)
            written = at
    append(scratch, out, between(text, written, at))
    append_byte(scratch, out, c'"')
    return True


cdef inline const Value* following(const Value* parent, const Value* child) noexcept nogil:
    return NULL if child == parent.last else child.next


cdef inline Member* insert_after(Work* scratch, Member* earlier, Span key, const Value* value) except NULL nogil:
    cdef Member* member = <Member*>allocate(scratch, sizeof(Member))
    member[0] = Member(key, value, earlier.next, member)
    earlier.next = member
    return member


cdef int list_in_order(Work* scratch, const Value* parent, const char** keys, Member* head) except -1 nogil:
    """List a list's members, or with `keys` a record's fields."""
    cdef const Value* child = parent.first
    while child != NULL:
        if keys != NULL and keys[0] == NULL:
            return False
        head = insert_after(scratch, head, absent() if keys == NULL else literal(keys[0]), child)
        if keys != NULL:
            keys += 1
        child = following(parent, child)
    return keys == NULL or keys[0] == NULL


cdef int list_microformat(Work* scratch, const Value* item, Member* head) except -1 nogil:
    """List the members as `MicroformatItem.to_dict` does, without those that the item does not have."""
    cdef const char** key = microformat_keys()
    cdef const Value* child
    while key[0] != NULL:
        child = item.first
        while child != NULL and not equals(child.key, key[0]):
            child = following(item, child)
        if child != NULL and not (
            (child.kind <= NAME and child.text.data == NULL) or (equals(child.key, b"children") and child.first == NULL)
        ):
            head = insert_after(scratch, head, child.key, child)
        key += 1
    return True


cdef int list_by_key(Work* scratch, const Value* parent, Member* head) except -1 nogil:
    """Settle repeated keys as `build` does. Each keeps its first position."""
    cdef Table firsts = new_table()
    cdef const Value* child = parent.first
    cdef Member* first
    cdef void** slot
    while child != NULL:
        slot = table_slot(scratch, &firsts, or_empty(child.key))
        first = <Member*>slot[0]
        if first == NULL:
            slot[0] = head = insert_after(scratch, head, or_empty(child.key), child)
        elif parent.kind == PROPERTIES:
            if head == first.last_of_key:
                first.last_of_key = head = insert_after(scratch, head, absent(), child)
            else:
                first.last_of_key = insert_after(scratch, first.last_of_key, absent(), child)
        elif child.kind > NAME or first.value.kind > NAME:
            return False  # `build` charges for all that is inside the one it drops
        elif parent.kind == DICT or not is_blank_text(child.text) or is_blank_text(first.value.text):
            first.value = child
        child = following(parent, child)
    return True


cdef int open_container(Work* scratch, Buffer* out, const Value* value, Open* opened) except -1 nogil:
    cdef Member head = Member(absent(), NULL, NULL, NULL)
    cdef bint is_listed = False
    if value.kind == LIST:
        is_listed = list_in_order(scratch, value, NULL, &head)
    elif value.kind == MICRODATA_ITEM:
        is_listed = list_in_order(scratch, value, MICRODATA_KEYS, &head)
    elif value.kind == RDFA_ITEM:
        is_listed = list_in_order(scratch, value, RDFA_KEYS, &head)
    elif value.kind == MICROFORMAT_ITEM:
        is_listed = list_microformat(scratch, value, &head)
    elif value.kind in (DICT, FILLED_DICT, PROPERTIES):
        is_listed = list_by_key(scratch, value, &head)
    opened[0] = Open(head.next, b"}", value.kind == PROPERTIES, False)
    if value.kind == LIST:
        opened.end = b"]"
    elif opened.has_lists and head.next != NULL:
        opened.end = b"]}"
    append_byte(scratch, out, c'[' if value.kind == LIST else c'{')
    return is_listed


cdef int begin_member(Work* scratch, Buffer* out, Open* opened) except -1 nogil:
    """Write what comes before the next value."""
    cdef Span key = opened.next.key
    if opened.is_started:
        append_literal(scratch, out, b"], " if opened.has_lists and key.data != NULL else b", ")
    opened.is_started = True
    if key.data == NULL:
        return True
    if not append_string(scratch, out, key):
        return False
    append_literal(scratch, out, b": [" if opened.has_lists else b": ")
    return True


cdef int append_value(Work* work, Work* scratch, Buffer* out, const Value* root) except -1 nogil:
    cdef Buffer path = new_buffer()  # of Opens
    cdef Open* opened
    cdef const Value* value = root
    cdef const Value* child
    cdef size_t output = work.output + (output_cost(root) if root.first != NULL else 0)
    while True:
        if value.kind <= NAME and value.text.data == NULL:
            append_literal(scratch, out, b"null")
        elif value.kind <= NAME:
            if not append_string(scratch, out, value.text):
                return False
        else:
            child = value.first
            while child != NULL and output <= work.budget:
                output += output_cost(child)
                child = following(value, child)
            if output > work.budget or path.length == ORDINARY_DEPTH * sizeof(Open):
                return False
            if not open_container(scratch, out, value, <Open*>push(scratch, &path, sizeof(Open))):
                return False
        while path.length and (<Open*>top(&path, sizeof(Open))).next == NULL:
            append_literal(scratch, out, (<Open*>top(&path, sizeof(Open))).end)
            path.length -= sizeof(Open)
        if path.length == 0:
            work.output = output
            return True
        opened = <Open*>top(&path, sizeof(Open))
        if not begin_member(scratch, out, opened):
            return False
        value, opened.next = opened.next.value, opened.next.next
