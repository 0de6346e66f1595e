# JSON text from C values, without the GIL. It equals, byte for byte, what `frames._text.to_json` writes of their Python
# objects. Each function returns whether it could write its value: what is rare is left to that Python path.

from .span cimport Span
from .value cimport Value
from .work cimport Buffer, Work

# Write a JSON string. Return False for text that is not UTF-8, such as a lone surrogate.
cdef int append_string(Work* scratch, Buffer* out, Span text) except -1 nogil

# Charges `work.output` as `build` would. All memory comes from `scratch`, so that no limit is reached sooner.
cdef int append_value(Work* work, Work* scratch, Buffer* out, const Value* root) except -1 nogil
