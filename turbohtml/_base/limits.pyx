"""How much a page may ask of the parser and the collectors."""

cimport cython

from turbohtml._base.errors import LimitError, wrong_type

cdef unsigned long long MB = 1024 * 1024
cdef size_t UNBOUNDED = (<size_t>-1) // 4  # leaves room to add to a limit without overflow


cdef object checked(str name, object value):
    if not isinstance(value, int) or isinstance(value, bool):
        raise wrong_type(name, "an int", value)
    if value < 1:
        raise ValueError(f"{name} must be at least 1, not {value}")
    return value if value < UNBOUNDED else UNBOUNDED


cdef size_t scaled(object chosen, unsigned long long default) except? 0:
    return min(default, <unsigned long long>UNBOUNDED) if chosen is None else <size_t>chosen


@cython.final
cdef class Limits(Record):
    """Limits(*, max_input_bytes=67108864, max_depth=2048, max_attributes=4096, max_names=16384, \
max_tree_bytes=None, max_parser_work=None, max_item_depth=128, max_json_depth=256, max_extraction=None)
--

Bounds that keep a hostile page from exhausting the process. Going past one raises `LimitError`, except that
a JSON-LD block nested too deeply is skipped with a `Problem`.

Those that default to None grow with the page: tree memory is 32 MB + 64 x input (at most 2 GB), parser work is
50 million + 100 x input steps, and extraction is 16 MB + 16 x input.
"""

    __match_args__ = (
        "max_input_bytes", "max_depth", "max_attributes", "max_names", "max_tree_bytes", "max_parser_work",
        "max_item_depth", "max_json_depth", "max_extraction",
    )

    def __cinit__(
        self, *, max_input_bytes=64 * 1024 * 1024, max_depth=2048, max_attributes=4096, max_names=16384,
        max_tree_bytes=None, max_parser_work=None, max_item_depth=128, max_json_depth=256, max_extraction=None,
    ):
        self.max_input_bytes = checked("max_input_bytes", max_input_bytes)
        self.max_depth = checked("max_depth", max_depth)
        self.max_attributes = checked("max_attributes", max_attributes)
        self.max_names = checked("max_names", max_names)
        self.max_item_depth = checked("max_item_depth", max_item_depth)
        self.max_json_depth = checked("max_json_depth", max_json_depth)
        if max_tree_bytes is not None:
            self.max_tree_bytes = checked("max_tree_bytes", max_tree_bytes)
        if max_parser_work is not None:
            self.max_parser_work = checked("max_parser_work", max_parser_work)
        if max_extraction is not None:
            self.max_extraction = checked("max_extraction", max_extraction)

    def __hash__(self):
        return hash(self._values())

    def __eq__(self, other):
        return Record.__eq__(self, other)

    def __reduce__(self):
        return _restore, (self.to_dict(),)

    cdef int bound(self, size_t input_size, Bounds* bounds) except -1:
        cdef unsigned long long size = input_size
        if input_size > self.max_input_bytes:
            raise LimitError("max_input_bytes", self.max_input_bytes)
        bounds.input_bytes = self.max_input_bytes
        bounds.depth = self.max_depth
        bounds.attributes = self.max_attributes
        bounds.names = self.max_names
        bounds.tree_bytes = scaled(self.max_tree_bytes, min(32 * MB + 64 * size, 2048 * MB))
        bounds.parser_work = scaled(self.max_parser_work, 50_000_000 + 100 * size)
        bounds.item_depth = self.max_item_depth
        bounds.json_depth = self.max_json_depth
        bounds.extraction = scaled(self.max_extraction, 16 * MB + 16 * size)
        return 0


def _restore(fields):
    return Limits(**fields)


cdef Limits DEFAULT = Limits()


cpdef Limits limits_or_default(object limits):
    if limits is None:
        return DEFAULT
    if not isinstance(limits, Limits):
        raise wrong_type("limits", "a turbohtml.Limits or None", limits)
    return <Limits>limits


cdef int raise_limit(const char* name, unsigned long long value) except -1 nogil:
    with gil:
        raise LimitError(name.decode(), value)


cdef int raise_no_memory() except -1 nogil:
    with gil:
        raise MemoryError()
