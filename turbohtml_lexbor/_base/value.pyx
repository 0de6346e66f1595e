"""Turn a collector's Values into Python objects."""

from cpython.dict cimport PyDict_GetItemWithError
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH

from .bounds cimport raise_limit
from .characters cimport next_character
from .record cimport new_record
from .span cimport Span, byte, same, span, to_str
from .work cimport Buffer, Work, new_buffer, pointer_at, pointer_count, push_pointer

from .records import Literal, MicrodataItem, MicroformatItem, RdfaItem, Triple

cdef extern from "Python.h":
    bint Py_UNICODE_ISSPACE(Py_UCS4 code) nogil

cdef tuple MICROFORMAT_FIELDS = MicroformatItem.__match_args__

cdef enum:
    VALUE_COST = 32  # what an object counts for in the budget, beside its text


cdef inline object text_str(Span text):
    return ascii_str(text) if is_ascii(text) else to_str(text)


cdef inline object name_str(Span text):
    return shared_name(text) if is_ascii(text) else to_str(text)


cdef inline size_t text_cost(Span text) noexcept nogil:
    """The larger of its sizes as a str and as JSON, roughly. Short text is within VALUE_COST either way."""
    cdef size_t index, escaped = 0, widest = 0
    if text.length < 64:
        return text.length
    for index in range(text.length):
        escaped += 5 * (text.data[index] < 32) + 2 * (text.data[index] >= 127)
        widest |= text.data[index] >= 0xF0
    return max(text.length + escaped, 4 * widest * text.length)


cdef size_t output_cost(const Value* value) noexcept nogil:
    return VALUE_COST + text_cost(value.key) + (text_cost(value.text) if value.kind <= NAME else 0)


cdef inline object new_container(ValueKind kind):
    return {} if kind in (DICT, FILLED_DICT, PROPERTIES, BARE_PROPERTIES, MICROFORMAT_ITEM) else []


cdef bint is_blank_text(Span text) noexcept nogil:
    cdef size_t at = 0
    cdef unsigned int code
    while at < text.length:
        code = next_character(text, &at)
        if not Py_UNICODE_ISSPACE(code):
            return False
    return True


cdef inline object finish(ValueKind kind, object container):
    if kind == TUPLE:
        return tuple(<list>container)
    if kind == MICRODATA_ITEM:
        return new_record(MicrodataItem, <list>container)
    if kind == RDFA_ITEM:
        return new_record(RdfaItem, <list>container)
    if kind == TRIPLE:
        return new_record(Triple, <list>container)
    if kind == LITERAL:
        return new_record(Literal, <list>container)
    if kind == MICROFORMAT_ITEM:
        (<dict>container).setdefault("children", [])
        return new_record(MicroformatItem, [(<dict>container).get(name) for name in MICROFORMAT_FIELDS])
    return container


cdef inline bint is_blank(str text) except -1:
    return not text or text.isspace()


cdef inline int insert(ValueKind kind, dict container, object key, object made) except -1:
    cdef PyObject* earlier = NULL
    if kind == PROPERTIES or kind == BARE_PROPERTIES:
        earlier = PyDict_GetItemWithError(container, key)
    elif kind == FILLED_DICT and is_blank(made) and not is_blank(container.get(key, "")):
        return 0
    if earlier == NULL:
        container[key] = [made] if kind == PROPERTIES else made
    elif type(<object>earlier) is list:
        (<list>earlier).append(made)
    else:
        container[key] = [<object>earlier, made]
    return 0


cdef object build(Work* work, const Value* root):
    if root.first == NULL and root.kind in (LIST, DICT, FILLED_DICT, PROPERTIES):
        return new_container(root.kind)
    cdef Buffer path = new_buffer()  # the Values that are open, each with its container in `containers`
    cdef list containers = []
    cdef const Value* value = root
    cdef const Value* parent
    while True:
        work.output += output_cost(value)
        if work.output > work.budget:
            raise_limit(b"max_extraction", work.budget)
        if value.kind <= NAME and value.text.data == NULL:
            made = None
        elif value.kind == TEXT:
            made = text_str(value.text)
        elif value.kind == NAME:
            made = name_str(value.text)
        elif value.kind == NUMBER:
            made = value.text.length
        elif value.kind == YES:
            made = True
        elif value.kind == NO_VALUE:
            made = None
        elif value.first == NULL:
            made = finish(value.kind, new_container(value.kind))
        else:
            push_pointer(work, &path, <void*>value)
            containers.append(new_container(value.kind))
            value = value.first
            continue
        while True:
            if path.length == 0:
                return made
            parent = <const Value*>pointer_at(&path, pointer_count(&path) - 1)
            container = containers[pointer_count(&path) - 1]
            if type(container) is list:
                (<list>container).append(made)
            elif value.kind == NO_VALUE:
                (<dict>container).setdefault(name_str(value.key), [])
            else:
                insert(parent.kind, <dict>container, name_str(value.key), made)
            if value != parent.last:
                break
            made = finish(parent.kind, containers.pop())
            path.length -= sizeof(void*)
            value = parent
        value = value.next


# The names that pages have in common, as Python strings.

cdef inline bint is_ascii(Span text) noexcept nogil:
    cdef size_t index
    cdef byte high = 0
    for index in range(text.length):
        high |= text.data[index]
    return high < 0x80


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
    NAME_BITS = 11  # pages use a few hundred of schema.org's names
    LONGEST_NAME = 48  # so that the names kept come to under 250 kB

cdef PyObject* names[1 << NAME_BITS]  # the GIL guards them


cdef object shared_name(Span text):
    if not (TH_HAS_GIL and 2 <= text.length <= LONGEST_NAME):
        return ascii_str(text)
    cdef unsigned int sample = (
        text.data[0] | text.data[text.length // 2] << 7 | text.data[text.length - 2] << 14
        | text.data[text.length - 1] << 21
    )
    cdef PyObject** slot = &names[<unsigned int>((sample * 41 + text.length) * 0x9E3779B1U) >> (32 - NAME_BITS)]
    if slot[0] != NULL and same(
        text, span(<const byte*>PyUnicode_DATA(<object>slot[0]), PyUnicode_GET_LENGTH(<object>slot[0]))
    ):
        return <object>slot[0]
    made = ascii_str(text)
    Py_INCREF(made)
    Py_XDECREF(slot[0])
    slot[0] = <PyObject*>made
    return made
