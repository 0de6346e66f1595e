from .._base.span cimport Span

# The IRI of the date, time or duration datatype whose lexical form the text has. Absent if there is none.
cdef Span time_datatype(Span text) noexcept nogil

# That of xsd:integer or xsd:double, for HTML's valid integers and floating-point numbers. Absent for other text.
cdef Span number_datatype(Span text) noexcept nogil
