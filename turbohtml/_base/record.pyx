"""What every record has in common."""

cdef extern from "Python.h":
    int Py_EnterRecursiveCall(const char* where) except *
    void Py_LeaveRecursiveCall()
    int PyGC_Disable()
    int PyGC_Enable()


cdef class Record:
    """A frozen value. A subclass lists its fields in `__match_args__`, in the order its constructor takes them."""

    cdef tuple _values(self):
        return tuple([getattr(self, name) for name in self.__match_args__])

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self._values() == (<Record>other)._values()

    def __reduce__(self):
        return type(self), self._values()

    def __repr__(self):
        from turbohtml._base.display import record_repr

        return record_repr(self)

    def _repr_html_(self):
        from turbohtml._base.display import record_html

        return record_html(self)

    def to_dict(self) -> dict[str, Any]:
        """The record as plain dicts, lists and strings, which `json.dumps` accepts."""
        return {name: plain(getattr(self, name)) for name in self.__match_args__}


cpdef object plain(object value):
    """A deep copy of `value` with each record in it replaced by its `to_dict()`."""
    if not isinstance(value, (list, dict, Record)):
        return value
    Py_EnterRecursiveCall(" while converting a record")
    cdef bint was_collecting = PyGC_Disable()  # as in value.pyx's `build`
    try:
        if isinstance(value, list):
            return [plain(member) for member in value]
        if isinstance(value, dict):
            return {key: plain(member) for key, member in value.items()}
        return value.to_dict()
    finally:
        Py_LeaveRecursiveCall()
        if was_collecting:
            PyGC_Enable()
