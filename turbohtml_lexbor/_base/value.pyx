"""Turn a collector's Values into Python objects."""

from cpython.dict cimport PyDict_GetItemWithError, PyDict_SetItem
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH

from .bounds cimport raise_limit
from .record cimport empty_record, set_field
from .span cimport Span, byte, equals, literal, same, span, to_str
from .work cimport Buffer, Work, new_buffer, push, top

from . import records

cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    #define TH_HAS_GIL 0
    #else
    #define TH_HAS_GIL 1
    #endif
    """
    const bint TH_HAS_GIL

cdef enum:
    VALUE_COST = 32  # what an object counts for in the budget, beside its text
    NAME_BITS = 11  # pages use a few hundred of schema.org's names
    LONGEST_NAME = 48  # so that the names kept come to under 250 kB

# A container or a record that is being filled. Its own container holds the reference to it.
cdef struct OpenContainer:
    PyObject* made
    const Value* source
    const Value* next  # NULL after the last child
    Py_ssize_t index  # of that child

cdef PyObject* recent_names[1 << NAME_BITS]  # all ASCII. The GIL guards them

# In the order of their kinds.
cdef tuple RECORD_CLASSES = (
    records.MicrodataItem, records.RdfaItem, records.Triple, records.Literal, records.MicroformatItem
)
cdef const char* MICROFORMAT_KEYS[7]
MICROFORMAT_KEYS[:] = [b"type", b"properties", b"children", b"id", b"value", b"html", NULL]


cdef const char** microformat_keys() noexcept nogil:
    return MICROFORMAT_KEYS


cdef inline bint is_ascii(Span text) noexcept nogil:
    cdef size_t index
    cdef byte high = 0
    for index in range(text.length):
        high |= text.data[index]
    return high < 0x80


cdef inline object text_str(Span text):
    return ascii_str(text) if is_ascii(text) else to_str(text)


cdef object shared_name(Span text):
    if not (TH_HAS_GIL and 2 <= text.length <= LONGEST_NAME):
        return text_str(text)
    cdef unsigned int sample = (
        text.data[0] | text.data[text.length // 2] << 7 | text.data[text.length - 2] << 14
        | text.data[text.length - 1] << 21
    )
    cdef PyObject** slot = &recent_names[<unsigned int>((sample * 41 + text.length) * 0x9E3779B1U) >> (32 - NAME_BITS)]
    if slot[0] != NULL and same(
        text, span(<const byte*>PyUnicode_DATA(<object>slot[0]), PyUnicode_GET_LENGTH(<object>slot[0]))
    ):
        return <object>slot[0]
    if not is_ascii(text):
        return to_str(text)
    made = ascii_str(text)
    Py_INCREF(made)
    Py_XDECREF(slot[0])
    slot[0] = <PyObject*>made
    return made


cdef size_t long_text_cost(Span text) noexcept nogil:
    """Return the larger of its sizes as a str and as JSON, roughly. The loop counts in bytes to become vector code."""
    cdef size_t index, start = 0, end, escaped = 0
    cdef byte controls, others, highest = 0
    while start < text.length:
        end = min(start + 240, text.length)
        controls = others = 0
        for index in range(start, end):
            controls += text.data[index] < 32
            others += text.data[index] >= 127
            highest = max(highest, text.data[index])
        escaped += 5 * controls + 2 * others
        start = end
    return max(text.length + escaped, 4 * text.length if highest >= 0xF0 else 0)


cdef inline size_t text_cost(Span text) noexcept nogil:
    return text.length if text.length < 64 else long_text_cost(text)  # VALUE_COST covers a short text's escapes


cdef size_t output_cost(const Value* value) noexcept nogil:
    return VALUE_COST + text_cost(value.key) + (text_cost(value.text) if value.kind <= NAME else 0)


cdef inline Py_ssize_t child_count(const Value* parent) noexcept nogil:
    cdef Py_ssize_t count = parent.first != NULL
    cdef const Value* child = parent.first
    while child != parent.last:
        child = child.next
        count += 1
    return count


cdef Py_ssize_t microformat_field(Span key) noexcept nogil:
    cdef Py_ssize_t index = 0
    while not equals(key, MICROFORMAT_KEYS[index]):
        index += 1
    return index


cdef object new_object(Work* work, const Value* value):
    """Return the object for a Value. A container or a record has yet to be filled."""
    work.output += output_cost(value)
    if work.output > work.budget:
        raise_limit(b"max_extraction", work.budget)
    if value.kind == NO_VALUE or (value.kind <= NAME and value.text.data == NULL):
        return None
    if value.kind == TEXT:
        return text_str(value.text)
    if value.kind == NAME:
        return shared_name(value.text)
    if value.kind == NUMBER:
        return value.text.length
    if value.kind == YES:
        return True
    if value.kind == LIST:
        return PyList_New(child_count(value))
    if value.kind == TUPLE:
        return PyTuple_New(child_count(value))
    if value.kind < MICRODATA_ITEM:
        return {}
    record = empty_record(<type>RECORD_CLASSES[<int>value.kind - <int>MICRODATA_ITEM])
    if value.kind == MICROFORMAT_ITEM:
        set_field(record, microformat_field(literal(b"children")), [])
    return record


cdef inline int add_member(ValueKind kind, dict members, const Value* value, object made) except -1:
    cdef PyObject* earlier = NULL
    key = shared_name(value.key)
    if value.kind == NO_VALUE:
        members.setdefault(key, [])
        return 0
    if kind == PROPERTIES or kind == BARE_PROPERTIES:
        earlier = PyDict_GetItemWithError(members, key)
    elif kind == FILLED_DICT and is_blank_text(value.text) and members.get(key, "").strip():
        return 0
    if earlier == NULL:
        return PyDict_SetItem(members, key, [made] if kind == PROPERTIES else made)
    if type(<object>earlier) is not list:
        return PyDict_SetItem(members, key, [<object>earlier, made])
    (<list>earlier).append(made)
    return 0


cdef inline int add_child(OpenContainer* container, const Value* value, object made) except -1:
    cdef ValueKind kind = container.source.kind
    if kind == LIST:
        Py_INCREF(made)
        PyList_SET_ITEM(<object>container.made, container.index, made)
    elif kind == TUPLE:
        Py_INCREF(made)
        PyTuple_SET_ITEM(<object>container.made, container.index, made)
    elif kind < MICRODATA_ITEM:
        add_member(kind, <dict>container.made, value, made)
    elif kind == MICROFORMAT_ITEM:
        set_field(<object>container.made, microformat_field(value.key), made)
    else:
        set_field(<object>container.made, container.index, made)
    container.index += 1
    container.next = value.next if value != container.source.last else NULL
    return 0


cdef int fill(Work* work, object result, const Value* root) except -1:
    cdef Buffer outer = new_buffer()  # the OpenContainers to come back to
    cdef OpenContainer container = OpenContainer(<PyObject*>result, root, root.first, 0)
    cdef const Value* value
    while container.next != NULL:
        value = container.next
        made = new_object(work, value)
        add_child(&container, value, made)
        if value.kind >= LIST and value.first != NULL:
            if container.next != NULL:
                (<OpenContainer*>push(work, &outer, sizeof(OpenContainer)))[0] = container
            container = OpenContainer(<PyObject*>made, value, value.first, 0)
        elif container.next == NULL and outer.length:
            container = (<OpenContainer*>top(&outer, sizeof(OpenContainer)))[0]
            outer.length -= sizeof(OpenContainer)
    return 0


cdef object build(Work* work, const Value* root):
    if root.first == NULL and root.kind in (LIST, DICT, FILLED_DICT, PROPERTIES):
        return [] if root.kind == LIST else {}
    result = new_object(work, root)
    cdef bint was_on = pause_gc()
    try:
        fill(work, result, root)
    finally:
        resume_gc(was_on)
    return result
