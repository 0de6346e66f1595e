from ..._base.work cimport Buffer, Work

# Write `StructuredData.json_ld` as `_base/json_text.pxd` writes Values, from blocks that were read with SETTLES_KEYS.
# False if a block is not plain, which leaves the page's JSON-LD to the Python path.
cdef int append_blocks(Work* scratch, Buffer* out, const Buffer* blocks) except -1 nogil
