from cpython.object cimport PyObject
from cpython.ref cimport Py_DECREF, Py_INCREF

cdef extern from *:
    """
    #define th_record_fields(record) ((PyObject **)((char *)(record) + sizeof(PyObject)))
    #define th_empty_record(cls) ((cls)->tp_alloc((cls), 0))
    """
    PyObject** th_record_fields(object record)

    # Return an instance of a registered class, with None in every field.
    object empty_record "th_empty_record"(type cls)


cdef class Record:
    pass


cdef class Item(Record):
    pass


# Call this once for each extension class that derives from Record. All of its fields must be Python objects.
cdef int register_record_class(type cls) except -1

# Return an instance of such a class, made without a call into Python. `values` is a list or a tuple of every field, in
# order.
cdef object new_record(type cls, object values)


cdef inline void set_field(object record, Py_ssize_t index, object value) noexcept:
    """Set a field of a record that no one else has seen yet."""
    Py_INCREF(value)
    Py_DECREF(<object>th_record_fields(record)[index])
    th_record_fields(record)[index] = <PyObject*>value
