# An arena hands out memory that is released all at once. A zeroed Arena is empty and ready.
# One thread uses an arena at a time; any thread may release it.

cdef enum:
    ARENA_LARGE = 65536  # a larger allocation gets a block of its own

cdef struct Block:
    Block* next
    Block* previous
    size_t size
    size_t padding  # keeps what follows the header aligned to 16 bytes

cdef struct Arena:
    char* cursor
    size_t room
    Block* blocks
    size_t shared  # the size of all the blocks that small allocations have been cut from

cdef void* arena_grow(Arena* arena, size_t size) noexcept nogil

# Give up one allocation early. Only a large one is really freed.
cdef void arena_discard(Arena* arena, void* memory, size_t size) noexcept nogil

cdef void arena_release(Arena* arena) noexcept nogil


cdef inline void* arena_allocate(Arena* arena, size_t size) noexcept nogil:
    """Return uninitialised memory, or NULL when there is none."""
    cdef char* memory = arena.cursor
    if size >= arena.room or size > ARENA_LARGE:
        return arena_grow(arena, size)
    size = (size + 15) & ~(<size_t>15)
    arena.cursor += size
    arena.room -= size
    return memory
