# Collectors describe their results as a tree of Values, without the GIL. `build` then makes the Python objects.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_New
from libc.string cimport memcpy

from .spaces cimport strip_start
from .span cimport Span, absent, literal, to_str
from .work cimport Work, allocate

cdef enum ValueKind:
    TEXT  # a str, or None if the span is absent
    NAME  # a str that is likely to recur, such as a type
    NUMBER  # an int, held in text.length
    YES  # True
    NO_VALUE  # in PROPERTIES, makes the key present but adds nothing to its list
    LIST
    TUPLE
    DICT  # children by key; the last wins
    FILLED_DICT  # the same for text, but a blank one does not replace one that is filled
    PROPERTIES  # a dict of lists: children grouped by key
    BARE_PROPERTIES  # the same, but a lone value is not put in a list
    MICRODATA_ITEM  # the rest are records. For these four, the children are the record's fields in order
    RDFA_ITEM
    TRIPLE
    LITERAL
    MICROFORMAT_ITEM  # the children are the record's fields by key

cdef struct Value:
    ValueKind kind
    Span key
    Span text
    Value* first
    Value* last
    Value* next

cdef object build(Work* work, const Value* root)

# Return what one Value, without its children, counts for in `Work.output`.
cdef size_t output_cost(const Value* value) noexcept nogil

# Return the fields of a MicroformatItem, in order, and then NULL.
cdef const char** microformat_keys() noexcept nogil

# Return a key, a type or the like as a str. Those met lately, on any page, are reused along with their hashes.
cdef object shared_name(Span text)

# Until Python 3.12, allocating containers starts the garbage collector, which visits a large result many times while
# it is being built: 100,000 Microdata items took four times as long. Run no Python code between these two.
cdef extern from *:
    """
    #if PY_VERSION_HEX < 0x030C0000
    #define th_pause_gc() PyGC_Disable()
    #define th_resume_gc(was_on) ((was_on) ? (void) PyGC_Enable() : (void) 0)
    #else
    #define th_pause_gc() 0
    #define th_resume_gc(was_on) ((void) (was_on))
    #endif
    """
    bint pause_gc "th_pause_gc"()
    void resume_gc "th_resume_gc"(bint was_on)


cdef inline bint is_blank_text(Span text) noexcept nogil:
    """Return whether the text is empty or only whitespace, as `str.isspace` sees it."""
    return strip_start(text).length == 0


cdef inline Value* new_value(Work* work, ValueKind kind) except NULL nogil:
    cdef Value* value = <Value*>allocate(work, sizeof(Value))
    value.kind = kind
    return value


cdef inline Value* new_text(Work* work, Span text) except NULL nogil:
    cdef Value* value = new_value(work, TEXT)
    value.text = text
    return value


cdef inline Value* new_name(Work* work, Span text) except NULL nogil:
    cdef Value* value = new_value(work, NAME)
    value.text = text
    return value


cdef inline Value* new_number(Work* work, size_t number) except NULL nogil:
    cdef Value* value = new_value(work, NUMBER)
    value.text.length = number
    return value


cdef inline Value* shared(Work* work, const Value* value) except NULL nogil:
    """Return a second handle on a finished value, since each Value has one parent."""
    cdef Value* copy = new_value(work, TEXT)
    copy[0] = value[0]
    copy.next = NULL
    return copy


cdef inline Value* put(Value* parent, Span key, Value* child) noexcept nogil:
    """Append `child` to `parent` and return it."""
    child.key = key
    if parent.last == NULL:
        parent.first = child
    else:
        parent.last.next = child
    parent.last = child
    return child


cdef inline Value* add(Value* parent, Value* child) noexcept nogil:
    return put(parent, absent(), child)


cdef inline Value* put_field(Value* parent, const char* key, Value* child) noexcept nogil:
    return put(parent, literal(key), child)


cdef inline int put_text(Work* work, Value* parent, const char* key, Span text) except -1 nogil:
    """Add a text field, unless the text is absent."""
    if text.data != NULL:
        put_field(parent, key, new_text(work, text))
    return 0


cdef inline object ascii_str(Span text):
    if text.length < 2:  # Python has one object for each of these
        return to_str(text)
    made = PyUnicode_New(text.length, 127)
    memcpy(PyUnicode_DATA(made), text.data, text.length)
    return made
