from .._base.span cimport Span
from .encoding cimport Encoding

# Each of these returns NULL where the bytes do not say.

# Also moves `data` past the mark.
cdef Encoding* take_byte_order_mark(Span* data) noexcept nogil

# The HTML Standard's prescan of the first 1,024 bytes, with its fallback on an XML declaration.
cdef Encoding* prescan(Span data) noexcept nogil

# What one <meta> declares, from those of its three attributes that are present.
cdef Encoding* declared_by_meta(Span charset, Span http_equiv, Span content) noexcept nogil

# The kind of file, in words, for bytes that are plainly not a page.
cdef const char* other_file_kind(Span data) noexcept nogil
