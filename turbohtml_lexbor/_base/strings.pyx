"""The names that pages have in common, as Python strings."""

from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.unicode cimport PyUnicode_GET_LENGTH

from .span cimport same, span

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
