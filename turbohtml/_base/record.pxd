cdef class Record:
    cdef tuple _values(self)


cpdef object plain(object value)
