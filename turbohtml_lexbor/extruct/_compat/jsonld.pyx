"""extruct's JSON-LD, from the shared blocks and repair step."""

from ..._base.work cimport Buffer, Workspace, new_buffer, new_workspace
from ..._formats.json_ld.collect cimport REPAIRS, Block, decode_block, read_blocks
from .tree cimport Source, is_in_scope

from ..._base.errors import LimitError


def read_json_ld(Source source not None, on_failure):
    """Every value that is not empty. `on_failure` is called with the ValueError of each block that cannot be read."""
    cdef Workspace space = new_workspace(&source.tree.bounds)
    cdef Buffer blocks = new_buffer()
    cdef size_t index, max_depth = source.tree.bounds.json_depth
    cdef const Block* block
    cdef list found = []
    read_blocks(&space.work, &source.tree.page, max_depth, REPAIRS, &blocks)
    for index in range(blocks.length // sizeof(Block)):
        block = <const Block*>blocks.data + index
        if source.scope != source.tree.page.root and not is_in_scope(source, block.script):
            continue
        try:
            values = decode_block(&space.work, block, max_depth)
        except LimitError:  # which is about the page, not the block
            raise
        except ValueError as error:
            on_failure(error)
            continue
        for value in values:
            if type(value) is list:
                found.extend(filter(None, value))
            elif type(value) is dict and value:
                found.append(value)
    return found
