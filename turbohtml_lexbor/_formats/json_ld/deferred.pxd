from ..._base.work cimport Buffer, Work
from ..._html.page cimport Page

# Append a Block for each JSON-LD script that Next.js would add to the page in a browser. Each is placed at its string.
cdef int read_deferred_blocks(
    Work* work, const Page* page, size_t max_depth, int options, Buffer* blocks
) except -1 nogil
