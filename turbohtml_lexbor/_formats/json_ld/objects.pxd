from ..._base.work cimport Work
from .reader cimport Json

# What `json.loads` gives for the value's text. Raises ValueError for an integer that is too long for Python.
cdef object to_python(Work* work, const Json* root)
