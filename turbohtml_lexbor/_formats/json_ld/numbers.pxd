# JSON numbers, to doubles and to each spelling that is wanted of them. Nothing here depends on the locale.

from ..._base.work cimport Buffer, Work
from .reader cimport Json

# The nearest double, which may be infinite.
cdef int number_value(Work* work, const Json* number, double* out) except -1 nogil

# As `json.dumps` writes what `json.loads` read.
cdef int append_python_number(Work* work, Buffer* out, const Json* number) except -1 nogil

# As RFC 8785 has it, which is as JavaScript does. What is not finite is `null`.
cdef int append_canonical_number(Work* work, Buffer* out, const Json* number) except -1 nogil

# The canonical form of an xsd:integer or an xsd:double: JSON-LD API 8.6. Returns whether it is a double, which it is
# if it has a fraction, is 10^21 or more, or `as_double` is set.
cdef int append_xsd_number(Work* work, Buffer* out, const Json* number, bint as_double) except -1 nogil
