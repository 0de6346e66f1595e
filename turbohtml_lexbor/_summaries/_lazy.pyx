"""An attribute that is computed once. Before Python 3.12, `functools.cached_property` makes threads take turns."""

cimport cython
from cpython.object cimport PyObject_GenericSetAttr


@cython.final
cdef class lazy:
    cdef object compute
    cdef str name

    def __cinit__(self, compute):
        self.compute = compute
        self.name = compute.__name__

    def __get__(self, instance, owner):
        if instance is None:
            return self
        value = self.compute(instance)
        PyObject_GenericSetAttr(instance, self.name, value)
        return value
