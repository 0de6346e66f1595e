cdef class Record:
    pass


cdef class Item(Record):
    pass


# Call this once for each extension class that derives from Record. All of its fields must be Python objects.
cdef int register_record_class(type cls) except -1

# An instance of such a class, made without a call into Python. `values` is a list or a tuple of every field, in order.
cdef object new_record(type cls, object values)
