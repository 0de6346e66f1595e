# JSON as C values, each of which knows where it was written.

from ..._base.span cimport Span, equals
from ..._base.work cimport Buffer, Work

cdef enum JsonKind:
    JSON_NULL, JSON_FALSE, JSON_TRUE, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT

# Json.flags
cdef enum:
    TEXT_IS_ASCII = 1
    KEY_IS_ASCII = 2
    IS_INTEGER = 4  # a number written with no point and no exponent
    IS_REPEATED = 8  # its object had this key more than once
    IS_EXTERNAL = 16  # it is from a remote context or an earlier block, and so has no position in this one

cdef struct Json:
    # A string's UTF-8, unescaped, with a lone surrogate in its three-byte form. A number or a constant as written.
    # For an array or an object, only the length counts, which is that of its members.
    Span text
    Span key  # in an object
    Json* first  # of its members
    Json* next
    unsigned int at  # the offset of its first byte in what was read. It stops growing at 4 GB
    unsigned int key_at  # that of the key's quote; outside an object, the same as `at`
    JsonKind kind
    unsigned int flags

# ParsedJson.oddities: what `json.loads` takes, but other readers or writers may not.
cdef enum:
    HAS_NON_FINITE = 1  # NaN or Infinity
    HAS_LONE_SURROGATE = 2
    HAS_HUGE_INTEGER = 4  # of so many digits that Python may be set to refuse it

cdef struct ParsedJson:
    Json* root  # NULL if the text is not JSON
    size_t stop  # then, the offset of the fault
    size_t depth  # the deepest nesting met, which is past the limit if that was the fault
    size_t non_finite_at  # the offset of the first NaN or Infinity
    int oddities

# Read exactly the texts that `json.loads` accepts. The values borrow from `text`. With `settles_keys`, a repeated key
# keeps its first position and its last value, as in a dict; without, every member stays.
cdef int read_json(Work* work, Span text, size_t max_depth, bint settles_keys, ParsedJson* out) except -1 nogil


cdef inline bint is_scalar(const Json* value) noexcept nogil:
    return JSON_FALSE <= value.kind <= JSON_STRING


cdef inline bint is_boolean(const Json* value) noexcept nogil:
    return value.kind == JSON_TRUE or value.kind == JSON_FALSE


cdef inline bint is_string(const Json* value, const char* expected) noexcept nogil:
    return value.kind == JSON_STRING and equals(value.text, expected)


cdef inline Json* member(const Json* container, const char* key) noexcept nogil:
    """Return the value of a key, or NULL."""
    cdef Json* found = container.first if container.kind == JSON_OBJECT else NULL
    while found != NULL and not equals(found.key, key):
        found = found.next
    return found


cdef inline Json* first_of(Json* values) noexcept nogil:
    """With `next_of`, goes through an array's members, or through any other value as if it were alone in one."""
    return values.first if values.kind == JSON_ARRAY else values


cdef inline Json* next_of(const Json* values, const Json* value) noexcept nogil:
    return value.next if value != values else NULL


# Return what `json.loads` gives for the value's text. An integer that is too long for Python is a ValueError.
cdef object to_python(Work* work, const Json* root)


# These convert a JSON number to a double, or to one of its text forms. Nothing here depends on the locale.

# Set `out` to the nearest double, which may be infinite.
cdef int number_value(Work* work, const Json* number, double* out) except -1 nogil

# Write a number as `json.dumps` writes what `json.loads` read.
cdef int append_python_number(Work* work, Buffer* out, const Json* number) except -1 nogil

# Write a number as RFC 8785 has it, which is as JavaScript does. What is not finite is `null`.
cdef int append_canonical_number(Work* work, Buffer* out, const Json* number) except -1 nogil

# Write the canonical xsd:integer or xsd:double of JSON-LD API 8.6. Return whether it is a double, which it is
# if it has a fraction, is 10^21 or more, or `as_double` is set.
cdef int append_xsd_number(Work* work, Buffer* out, const Json* number, bint as_double) except -1 nogil
