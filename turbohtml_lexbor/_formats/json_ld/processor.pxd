# What the steps from one page's JSON to its statements share, and how they deal with a fault.
#
# No step stops at a fault. It tells `refuse`, leaves out the entry at fault, and goes on. When repairing, that is a
# Problem and no more. Otherwise the first fault fails the block, which the outer loops notice.

from cpython.object cimport PyObject

from ..._base.span cimport Span
from ..._base.table cimport Table
from ..._base.work cimport Work
from ..._graph.store cimport Store
from .collect cimport Block
from .reader cimport Json

cdef struct Processor:
    Work* work
    Store* store
    bint repairs
    size_t max_depth
    Span base  # the document's, or absent
    PyObject* given_contexts  # the caller's dict, or NULL
    Table documents  # the remote contexts that were asked for, by URL
    Table misgiven  # those for which the caller's text is not JSON, as the page names them
    Table processed  # the contexts that came of applying a remote or a scoped one to another
    Table validated  # the URLs of the remote contexts whose scoped contexts were checked

    Block* block
    size_t number  # the block's, from 1
    const Json* near  # the last context met in the page, where the faults of remote contexts are placed
    bint is_validating  # a scoped context, so that any fault is an "invalid scoped context"
    bint assumed_schema_org  # in this block

    const char* code  # of the fault that failed the block, or NULL
    Span quoted
    size_t offset

# A fault with one of the API's error codes, at a value or at its key. They return 0.
cdef int refuse(Processor* processor, const char* code, const Json* value) except -1 nogil
cdef int refuse_key(Processor* processor, const char* code, const Json* value) except -1 nogil

# A Problem at a value or at its key, which the specification does not take for a fault. `quoted` comes between `start`
# and `end`, unless it is absent.
cdef int remark(
    Processor* processor, bint is_repaired, const Json* value, bint at_key, const char* start, Span quoted,
    const char* end
) except -1 nogil

# The Problem for a block that failed.
cdef int report_failure(Processor* processor) except -1 nogil
